"""Tournaments, and the weekly league."""
