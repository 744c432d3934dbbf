"""/duel, and a duel's messages."""
