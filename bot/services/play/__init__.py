"""Starting, playing, finishing and analysing a game."""
