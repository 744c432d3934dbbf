"""The scheduler's way into the analysis of games."""

from bot.services.play.analysis import compute_pending as compute_pending
