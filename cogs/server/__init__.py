"""/server: settings and moderation."""
