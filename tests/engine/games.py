"""Decks and games for the engine's tests."""

from functools import cache
from random import Random

from bot.engine.cards import CARDS, DECK
from bot.engine.records import replay
from bot.engine.rules import COLUMNS, Deal, Discard, Position, Release, Store, opening, play
from bot.engine.squad_coach import hint
from bot.engine.variants import Variant
from tests.strategies import legal_moves

SQUAD = Variant.FIRING_SQUAD


def cards(text):
    return tuple(CARDS[name] for name in text.split())


def stacked(text):
    """A deck that starts with these cards, and has the rest in order."""
    first = cards(text)
    return (*first, *(card for card in DECK if card not in first))


def shuffles(count, seed=1):
    random = Random(seed)
    return [random.randbytes(16).hex() for _ in range(count)]


def reordered(deck, deals, random):
    """The same cards up to this many deals, and the rest in another order."""
    seen = 4 + 4 * deals
    return (*deck[:seen], *random.sample(deck[seen:], len(deck) - seen))


def wayward(position, random, care=0.85):
    """Moves to the end of a game: mostly any open discard, and otherwise anything legal."""
    moves = []
    while not position.is_over:
        careful = position.discards and random.random() < care
        options = list(map(Discard, position.discards)) if careful else legal_moves(position)
        moves.append(random.choice(options))
        position = play(position, moves[-1])
    return moves


def wayward_game(deck, random):
    return wayward(opening(deck), random)


def can_be_won(position, *, holding_back):
    """Try every legal move, with nothing but the rules."""

    @cache
    def from_deal(columns, stock):
        gone = 52 - len(stock) - sum(map(len, columns))
        found = [Position(columns, stock, DECK[:gone])]
        seen = {columns}
        for before in found:
            if before.is_won:
                return True
            for move in legal_moves(before):
                after = play(before, move)
                if isinstance(move, Deal):
                    if (holding_back or not before.discards) and from_deal(*after[:2]):
                        return True
                elif after.columns not in seen:
                    seen.add(after.columns)
                    found.append(after)
        return False

    return from_deal(*position[:2])


def allowed(position):
    moves = legal_moves(position)
    if not position.has_reserve or position.is_won:
        return moves
    if position.reserve:
        return [*moves, *map(Release, position.gaps)]
    return [*moves, *(Store(i) for i in COLUMNS if position.columns[i])]


def random_game(number, variant):
    random, positions, moves = Random(number), [replay(str(number), (), variant)], []
    while len(moves) < 150 and (options := allowed(positions[-1])):
        moves.append(options[0] if random.random() < 0.6 else random.choice(options))
        positions.append(play(positions[-1], moves[-1]))
    return moves, positions


def table(columns, reserve=None, score=0):
    columns = tuple(tuple(CARDS[name] for name in part.split()) for part in columns.split("|"))
    return Position(columns, (), DECK[:score], CARDS.get(reserve), has_reserve=True)


def followed(position):
    """Each position and its hint, to the end of the game."""
    seen = set()
    while not position.is_over:
        assert position not in seen
        seen.add(position)
        advice = hint(position.columns, position.reserve, frozenset(position.stock))
        yield position, advice
        position = play(position, advice.move)


def best_choices(summary):
    """How many of a `ChoiceSummary`'s choices were as good as the coach's."""
    return summary.choices - len(summary.mistakes)
