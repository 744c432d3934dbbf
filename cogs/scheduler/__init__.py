"""What the bot does unasked: its rounds, the outbox, commands and emoji."""
