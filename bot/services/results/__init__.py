"""Leaderboards, statistics, the audit and a player's own data."""
