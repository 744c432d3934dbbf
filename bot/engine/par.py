"""How results compare under rules with a par: by cards, wins, games finished, fewest uses."""

USUAL_PAR = 5
"""The par of a shuffle that the coach loses: its mean in wins, rounded up.

A player is not told which shuffles these are. Stored sums rest on this and on `LOSS_OVER_PAR`.
"""
LOSS_OVER_PAR = 10
USES_IN_A_CARD = 1000


def over_par(*, won: bool, uses: int, par: int | None) -> int:
    """What a finished game counts on a leaderboard. No win counts worse than a loss."""
    return min(uses - (USUAL_PAR if par is None else par), LOSS_OVER_PAR) if won else LOSS_OVER_PAR


def merit(score: int, uses: int, *, stopped: bool = False) -> int:
    """A game's result as one number, higher for the better. Stopping saves no uses."""
    most = USES_IN_A_CARD - 1
    return USES_IN_A_CARD * score - (most if stopped else min(uses, most))
