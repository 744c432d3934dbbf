"""What dailies, duels and tournaments share: entering one, closing it, and what follows."""
