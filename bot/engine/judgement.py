"""How promising a table looks to a player who cannot see the stock."""

from bot.engine.table import RANK, Table, cards_in


def promise(table: Table, unseen: int) -> float:
    """Higher is better. `unseen` has a bit set for each card still in the stock."""
    total = 0.0
    for column in table:
        if cards := cards_in(column):
            total += (cards[-1] & RANK) ** 3 / 1500 - len(cards)
    return total
