"""/daily, /duel and /tournament, with their posts."""
