"""/play together: one board on which a whole channel presses."""
