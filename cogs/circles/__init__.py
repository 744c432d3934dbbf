"""A circle of friends in a DM: its card for the day, and its season."""
