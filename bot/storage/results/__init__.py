"""Queries on what follows from finished games: sums, ranks, streaks, and their audit."""
