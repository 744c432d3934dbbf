"""Dailies, duels, tournaments and the league."""
