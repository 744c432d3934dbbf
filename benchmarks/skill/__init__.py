"""Luck and skill: the expected score, accuracy, hindsight and seasons."""
