"""/puzzle: its board, its buttons and its solutions."""
