"""What the `aces-up` command does: running the bot, the demo, and the offline tools."""
