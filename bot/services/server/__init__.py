"""A server's settings, moderation and departure."""
