"""Posted games that friends play from: Beat my score, and the daily in DMs."""
