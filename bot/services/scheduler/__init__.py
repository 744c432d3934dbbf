"""Work that falls due, and what is owed to Discord."""
