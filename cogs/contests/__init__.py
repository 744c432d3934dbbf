"""What dailies, duels and tournaments share: entering one, its standings and its proof."""
