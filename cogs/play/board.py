"""The board of a game in progress."""

from collections.abc import Sequence

import discord

from bot.engine.cards import face
from bot.engine.rules import COLUMNS, WINNING_SCORE, Deal, Discard, Move, Position, Shift
from bot.engine.seeds import fingerprint, is_secret
from bot.services.play.presses import GameState, column_move
from bot.storage.games import Game
from bot.ui import text
from bot.ui.grid import Grid
from bot.ui.screen import BLUE, FELT, GREEN, GREY, RED, Component, Screen, button

NO_GAP = "-"


def board(state: GameState, grid: Grid, *, note: str = "", gap: int | None = None) -> Screen:
    """`gap` is one that the player has chosen as the next move's destination."""
    game, position = state.game, state.position
    if gap is not None:
        note = f"🎯 Press the card to move into column {gap + 1}, or the gap again to cancel."
    elif position.is_flash and position.stock:
        note = f"{note}\n⚡ **Flash!** Four suits on top: only a deal helps.".lstrip()
    at = (game.id, game.turn)
    can_discard = bool(position.discards)
    can_dig = bool(position.gaps) and any(len(column) > 1 for column in position.columns)
    stock = button("Deal", "deal", *at, style=GREY if can_discard or can_dig else BLUE)
    second = [
        button("Discard all", "all", *at, style=GREEN if can_discard else GREY),
        button("Undo", "undo", *at),
        *([] if game.contest_id else [button("Hint", "hint", *at)]),
        button(
            f"Auto: {'on' if game.auto_discard else 'off'}", "auto", *at, int(not game.auto_discard)
        ),
        button("Give up", "quit?", *at),
    ]
    first = [*(_column_button(position, column, gap, at) for column in COLUMNS), stock]
    return Screen([embed(state, grid, note, gap)], [first, second])


def with_fingerprint(screen: Screen, game: Game) -> Screen:
    """For a board as it is first shown. In full, it is too long to keep on a phone."""
    if game.sealed and is_secret(game.seed):
        embed = screen.embeds[0].set_footer(text=f"Game {game.id}")
        embed.add_field(name=text.FINGERPRINT, value=f"`{fingerprint(game.seed)}`", inline=False)
    return screen


def question(state: GameState, grid: Grid, asked: str, yes: str, action: str) -> Screen:
    """The board, with a yes and a no in place of its buttons."""
    at = (state.game.id, state.game.turn)
    row = [button(yes, action, *at, style=RED), button("Keep playing", "look", *at, style=BLUE)]
    return Screen([embed(state, grid, asked)], [row])


def embed(state: GameState, grid: Grid, note: str, gap: int | None = None) -> discord.Embed:
    game = state.game
    lines = [picture(state.position, grid, gap), text.suits(last_press(state)), text.suits(note)]
    if game.deadline and not game.outcome:
        lines.append(f"⏳ Closes {text.moment(game.deadline)}")
    footer = f"Game {game.id}"
    if is_secret(game.seed):
        footer += f" · Fingerprint {fingerprint(game.seed)[:16]}…"
    return (
        discord.Embed(title=title(game), description="\n".join(filter(None, lines)), colour=FELT)
        .set_author(name=text.tidy(game.player_name))
        .set_footer(text=footer)
    )


def picture(position: Position, grid: Grid, gap: int | None = None) -> str:
    """The columns, then the stock and the foundation."""
    foundation = grid.covered[position.foundation[-1]] if position.foundation else grid.gap
    deals = f"**{text.count(position.deals_left, 'deal')}** left"
    return (
        f"{grid.draw(position.columns, gap)}\n{text.SPACER}\n"
        f"{grid.stock} {deals if position.stock else 'No deals left'}\n"
        f"{foundation} **{position.score}** of {WINNING_SCORE} discarded"
    )


def title(game: Game) -> str:
    grade = f" · {game.difficulty}" if game.difficulty else ""
    match game.kind:
        case "classic":
            return "Aces Up"
        case "practice":
            return f"Practice{grade}" if is_secret(game.seed) else f"Practice · deal {game.seed}"
        case "daily":
            return f"Daily · {text.day_name(game.contest_name)}{grade}"
    which = f" · game {game.deal} of {game.contest_deals}" if game.contest_deals > 1 else ""
    return f"{text.plain(game.contest_name)}{which}"


def last_press(state: GameState) -> str:
    if state.last:
        return narrate(state.last)
    if state.game.outcome:
        return ""
    return "Discard the lower of two top cards in one suit. New here? `/help`"


def narrate(steps: Sequence[tuple[Position, Move]]) -> str:
    """What a press did: at most one deal or move, then every card that it discarded."""
    position, first = steps[0]
    taken = [face(p.columns[move.column][-1]) for p, move in steps if isinstance(move, Discard)]
    if isinstance(first, Discard):
        return f"Discarded {text.listed(taken)}."
    if isinstance(first, Shift):
        did = f"Moved {face(position.columns[first.column][-1])} to column {first.gap + 1}."
    else:
        did = f"Dealt {' '.join(map(face, position.stock[:4]))}."
    return f"{did} Auto-discarded {text.listed(taken)}." if taken else did


def advise(position: Position, move: Move) -> str:
    """The move as an instruction, in lower case."""
    if isinstance(move, Deal):
        return "deal"
    card = face(position.columns[move.column][-1])
    return f"move {card} to column {move.gap + 1}" if isinstance(move, Shift) else f"discard {card}"


def _column_button(
    position: Position, column: int, gap: int | None, at: tuple[int, int]
) -> Component:
    cards = position.columns[column]
    if not cards:
        if column == gap:
            return button("🎯", "look", *at, style=BLUE)
        return button("Gap", "gap", *at, column)
    label, style = text.suits(face(cards[-1])), GREY
    move = column_move(position, column, gap)
    if isinstance(move, Discard):
        label, style = f"✕{label}", GREEN
    elif isinstance(move, Shift):
        label = f"←{label}" if move.gap < column else f"{label}→"
        style = BLUE if len(cards) > 1 else GREY  # moving a lone card uncovers nothing
    return button(label, "col", *at, column, NO_GAP if gap is None else gap, style=style)
