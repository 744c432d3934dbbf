"""One board for a whole channel."""
