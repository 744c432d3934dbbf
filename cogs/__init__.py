"""Slash commands and the scheduler: thin, one file to a feature."""
