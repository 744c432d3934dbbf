"""The game itself: no I/O, and nothing outside the standard library."""
