"""Work that falls due, and delivering the outbox."""
