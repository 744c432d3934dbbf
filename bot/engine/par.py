"""How results compare under rules with a par: by cards, then wins, then fewest uses."""

USUAL_PAR = 5
"""The par of a shuffle that the coach loses: its mean in wins, rounded up.

A player is not told which shuffles these are. Stored sums rest on this and on `LOSS_OVER_PAR`.
"""
LOSS_OVER_PAR = 10
USES_IN_A_CARD = 1000


def over_par(*, won: bool, uses: int, par: int | None) -> int:
    """What a finished game counts on a leaderboard. No win counts worse than a loss."""
    return min(uses - (USUAL_PAR if par is None else par), LOSS_OVER_PAR) if won else LOSS_OVER_PAR


def merit(score: int, uses: int) -> int:
    """A score and its uses as one number, higher for the better result."""
    return USES_IN_A_CARD * score - min(uses, USES_IN_A_CARD - 1)
