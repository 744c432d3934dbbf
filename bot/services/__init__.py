"""The use cases. They know the rules and the database, and nothing of Discord."""
