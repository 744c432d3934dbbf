"""The ways of playing, the mix of them in a load, and what a player presses in each."""

from enum import StrEnum
from random import Random

from benchmarks.rig.shapes import Json
from bot.ui.screen import BLUE, GREEN


class Way(StrEnum):
    CLASSIC = "classic"
    SQUAD = "Firing Squad"
    SHARED = "shared"
    PUZZLE = "puzzle"


# Of ten sittings, seven are a classic game, one Firing Squad, one shared and one three puzzles.
SITTINGS = 10
MIX = (
    *[Way.CLASSIC] * 3,
    Way.SQUAD,
    *[Way.CLASSIC] * 2,
    Way.SHARED,
    *[Way.CLASSIC] * 2,
    *[Way.PUZZLE] * 3,
)
COMMANDS: dict[Way, tuple[str, Json]] = {
    Way.CLASSIC: ("play", {}),
    Way.SQUAD: ("play", {"rules": "firing-squad"}),
    Way.SHARED: ("play", {"together": True}),
    Way.PUZZLE: ("puzzle", {}),
}
PUZZLE_PATIENCE = 30  # presses, before a player asks for the solution
# A board is known by a button that those further down lack.
_SIGNS = (
    (Way.SQUAD, ("release+deal", "end!")),
    (Way.CLASSIC, ("all",)),
    (Way.SHARED, ("t-all",)),
    (Way.PUZZLE, ("p-undo", "p-lesson")),
)


def first_in_mix(number: int) -> int:
    """Where in `MIX` that player of a crowd begins. Each of ten servers gets every way."""
    return (number + number // SITTINGS) % SITTINGS


def buttons(message: Json) -> list[Json]:
    return [control for row in message["components"] for control in row["components"]]


def route_of(control: Json) -> str:
    return control.get("custom_id", "").partition("|")[0].partition(":")[0]


def routed(message: Json, *routes: str) -> Json | None:
    """The first button that leads to one of these routes."""
    return next((button for button in buttons(message) if route_of(button) in routes), None)


def way_of(message: Json | None) -> Way | None:
    """None unless it is the board of a game in progress."""
    routes = set(map(route_of, buttons(message))) if message else set()
    return next((way for way, signs in _SIGNS if routes.intersection(signs)), None)


def game_and_turn(board: Json) -> tuple[int, int] | None:
    """As the board's Undo names them, if it has one."""
    if not (undo := routed(board, "undo", "t-undo", "p-undo")):
        return None
    _, game, turn, *_ = undo["custom_id"].partition("|")[0].split(":")
    return int(game), int(turn)


def plain_move(board: Json) -> Json:
    """Discard, or else fill a gap, or else deal."""
    columns, (deal, *_) = (row["components"] for row in board["components"][:2])
    return next((b for style in (GREEN, BLUE) for b in columns if b["style"] == style), deal)


def squad_move(board: Json, chance: Random) -> Json:
    """Discard, or else deal if the board advises it, or else empty the reserve, or else guess."""
    if confirm := routed(board, "end!"):
        return confirm
    deal, release = board["components"][1]["components"][0], routed(board, "release")
    advised = [it for it in (deal, release) if it and it["style"] == BLUE]
    return _guess(board, chance, advised)


def puzzle_move(board: Json, chance: Random, presses: int) -> Json:
    """Trial and error: skip any lesson, guess, and take back a move that loses."""
    if skip := routed(board, "p-look"):
        return skip
    if presses >= PUZZLE_PATIENCE and (solution := routed(board, "p-show")):
        return solution
    return _guess(board, chance, []) if routed(board, "p-all") else buttons(board)[1]


def _guess(board: Json, chance: Random, advised: list[Json]) -> Json:
    columns, (deal, *_) = (row["components"] for row in board["components"][:2])
    discards, movable = ([b for b in columns if b["style"] == style] for style in (GREEN, BLUE))
    return chance.choice(discards or advised or movable + [deal] * (not deal.get("disabled")))
