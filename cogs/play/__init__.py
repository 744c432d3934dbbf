"""/play, /help and /preferences: the board, its buttons, endings and reviews."""
