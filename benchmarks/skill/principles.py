"""What each principle of /help's strategy page is worth to a player who follows the earlier ones.

Every player gets the same shuffles and sees only the table, so the gains are paired.
"""

from collections.abc import Callable
from itertools import islice
from random import Random
from statistics import fmean, stdev

from benchmarks.shuffles import shuffles
from benchmarks.targets import Targets
from bot.engine.cards import DECK
from bot.engine.rules import WINNING_SCORE
from bot.engine.search.reachable import reachable_tables
from bot.engine.search.strategies import Strategy, gap_filler, play_out
from bot.engine.search.table import (
    ACES,
    BARE,
    RANK,
    TOP,
    Row,
    Table,
    cards_in,
    count,
    deal,
    encode,
    rows_of,
    settle,
)
from bot.engine.seeds import deck_for

GAMES = 60_000
STANDARD_ERRORS = 3
CARELESS_TURNS = 0.1


def by_lot(table: Table) -> float:
    """Breaks ties at random, but alike for every player."""
    return hash(table) % 1009 / 1009


def feet(table: Table) -> list[int]:
    return [cards_in(column)[-1] for column in table if column]


def looking_ahead(prefer: Callable[[Table], object], *, fills_gaps: bool = False) -> Strategy:
    """Leaves the fewest cards for the next deal, and among equals the table that it prefers."""

    def player(table: Table, to_come: int) -> Table:
        options = reachable_tables(table)
        if fills_gaps or not to_come:
            options = [it for it in options if 0 not in it or max(it) <= TOP]
        return max(options, key=lambda it: (-count(it), prefer(it), by_lot(it)))

    return player


def aces_then_gaps(table: Table) -> tuple[int, int]:
    return sum(card in ACES for card in feet(table)), table.count(0)


def then_by_rank(sign: int) -> Strategy:
    return looking_ahead(
        lambda it: (*aces_then_gaps(it), sign * sum(card & RANK for card in feet(it)))
    )


AT_RANDOM = gap_filler(lambda _card, after: by_lot(after))
PRINCIPLES = {
    "take every discard": AT_RANDOM,
    "dig for discards": gap_filler(lambda _card, after: by_lot(after) - count(after)),
    "look past one move": looking_ahead(lambda _table: 0, fills_gaps=True),
    "keep a gap": looking_ahead(lambda table: table.count(0)),
    "move an ace": looking_ahead(aces_then_gaps),
}
OTHERS = {"then a high card": then_by_rank(1), "then a low card": then_by_rank(-1)}


def careless_score(rows: list[Row], random: Random) -> int:
    """Fills gaps at random, and now and then deals without a look, though never at the end."""
    table = BARE
    for row in rows:
        table = deal(table, row)
        if row is rows[-1] or random.random() > CARELESS_TURNS:
            table = AT_RANDOM(settle(table), 0)
    return len(DECK) - count(table)


def gains(after: list[int], before: list[int]) -> tuple[str, bool]:
    """The gain in cards and in wins, and whether either is beyond chance."""
    cards = [a - b for a, b in zip(after, before, strict=True)]
    wins = [(a == WINNING_SCORE) - (b == WINNING_SCORE) for a, b in zip(after, before, strict=True)]
    found = [(fmean(it), stdev(it) / len(it) ** 0.5) for it in (cards, wins)]
    text = "{:+.2f} ± {:.2f} cards, {:+.2%} ± {:.2%} wins".format(*found[0], *found[1])
    return text, any(mean > STANDARD_ERRORS * error for mean, error in found)


def main() -> None:
    targets, random = Targets(), Random(1)
    games = [rows_of(encode(deck_for(seed))) for seed in islice(shuffles("principles"), GAMES)]
    before = [careless_score(rows, random) for rows in games]
    print(f"careless: {fmean(before):.2f} cards, {before.count(WINNING_SCORE) / GAMES:.2%} wins")
    for name, player in (PRINCIPLES | OTHERS).items():
        scores = [len(DECK) - count(play_out(BARE, rows, player)[-1]) for rows in games]
        gain, is_real = gains(scores, before)
        line = f"{name}: {fmean(scores):.2f}, {scores.count(WINNING_SCORE) / GAMES:.2%}; {gain}"
        if name in PRINCIPLES:
            targets.check(line, f"a gain of {STANDARD_ERRORS} standard errors", is_real)
            before = scores
        else:
            print(f"     {line}")
    targets.exit()


if __name__ == "__main__":
    main()
