"""Queries on what the bot sends to Discord by itself, and keeps up to date."""
