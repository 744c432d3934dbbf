"""Aces Up solitaire for Discord. docs/architecture.md names the public surface."""
