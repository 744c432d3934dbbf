"""Puzzles: finding them ahead of time, playing them, and runs of them."""
