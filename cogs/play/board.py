"""The board of a game in progress."""

import discord

from bot.engine.rules import COLUMNS, WINNING_SCORE, Discard, Position, Shift
from bot.engine.seeds import fingerprint, is_secret
from bot.kinds import Aid
from bot.services.play.presses import GameState, column_move
from bot.storage.games import Game
from bot.ui import text, titles
from bot.ui.grid import Grid
from bot.ui.screen import BLUE, FELT, GREEN, GREY, RED, Action, Component, Screen, button
from bot.ui.words import FACES, moment, say, say_count
from cogs.play import moves
from cogs.play.narration import narrate


def board(state: GameState, grid: Grid, *, note: str = "", gap: int | None = None) -> Screen:
    """`gap` is one that the player has chosen as the next move's destination."""
    game, position = state.game, state.position
    if gap is not None:
        note = say(
            "🎯 Press the card to move into column {gap}, or the gap again to cancel.", gap=gap + 1
        )
    elif position.is_flash and position.stock:
        note = f"{note}\n{say('⚡ **Flash!** Four suits on top: only a deal helps.')}".lstrip()
    at = (game.id, game.turn)
    can_discard = bool(position.discards)
    can_dig = bool(position.gaps) and any(len(column) > 1 for column in position.columns)
    stock = button(say("Deal"), moves.deal.id(*at), style=GREY if can_discard or can_dig else BLUE)
    auto = say("Auto: on") if game.auto_discard else say("Auto: off")
    second = [
        button(say("Discard all"), moves.discard_all.id(*at), style=GREEN if can_discard else GREY),
        button(say("Undo"), moves.undo.id(*at)),
        *([] if game.traits.hints is Aid.NEVER else [button(say("Hint"), moves.hint.id(*at))]),
        button(auto, moves.set_auto.id(*at, not game.auto_discard)),
        button(say("Give up"), moves.ask_to_give_up.id(*at)),
    ]
    first = [*(_column_button(position, column, gap, at) for column in COLUMNS), stock]
    return Screen([embed(state, grid, note, gap)], [first, second])


def with_fingerprint(screen: Screen, game: Game) -> Screen:
    """For a board as it is first shown. In full, it is too long to keep on a phone."""
    if game.sealed and is_secret(game.seed):
        embed = screen.embeds[0].set_footer(text=say("Game {game}", game=str(game.id)))
        name = say("Fingerprint, to prove the deal is fixed")
        embed.add_field(name=name, value=f"`{fingerprint(game.seed)}`", inline=False)
    return screen


def question(state: GameState, grid: Grid, asked: str, yes: str, action: Action) -> Screen:
    """The board, with a yes and a no in place of its buttons."""
    back = moves.look.id(state.game.id, state.game.turn)
    row = [button(yes, action, style=RED), button(say("Keep playing"), back, style=BLUE)]
    return Screen([embed(state, grid, asked)], [row])


def embed(state: GameState, grid: Grid, note: str, gap: int | None = None) -> discord.Embed:
    game = state.game
    lines = [picture(state.position, grid, gap), _last_press(state), note]
    if game.deadline and not game.outcome:
        lines.append(say("⏳ Closes {when}", when=moment(game.deadline)))
    footer = say("Game {game}", game=str(game.id))
    if is_secret(game.seed):
        footer += f" · {say('Fingerprint {digits}…', digits=fingerprint(game.seed)[:16])}"
    description = "\n".join(filter(None, lines))
    return (
        discord.Embed(title=titles.of_game(game), description=description, colour=FELT)
        .set_author(name=text.tidy(game.player_name))
        .set_footer(text=footer)
    )


def picture(position: Position, grid: Grid, gap: int | None = None) -> str:
    """The columns, then the stock and the foundation."""
    foundation = grid.covered[position.foundation[-1]] if position.foundation else grid.gap
    deals = say("No deals left")
    if position.stock:
        deals = say_count("**{count} deal** left", "**{count} deals** left", position.deals_left)
    score = say("**{score}** of {all} discarded", score=position.score, all=WINNING_SCORE)
    return (
        f"{grid.draw(position.columns, gap)}\n{text.SPACER}\n"
        f"{grid.stock} {deals}\n{foundation} {score}"
    )


def _last_press(state: GameState) -> str:
    if state.last:
        return narrate(state.last)
    if state.game.outcome:
        return ""
    return say("Discard the lower of two top cards in one suit. New here? `/help`")


def _column_button(
    position: Position, column: int, gap: int | None, at: tuple[int, int]
) -> Component:
    cards = position.columns[column]
    if not cards:
        if column == gap:
            return button("🎯", moves.look.id(*at), style=BLUE)
        return button(say("Gap"), moves.choose_gap.id(*at, column))
    label, style = FACES[cards[-1]], GREY
    move = column_move(position, column, gap)
    if isinstance(move, Discard):
        label, style = f"✕{label}", GREEN
    elif isinstance(move, Shift):
        label = f"←{label}" if move.gap < column else f"{label}→"
        style = BLUE if len(cards) > 1 else GREY  # moving a lone card uncovers nothing
    return button(label, moves.press_column.id(*at, column, gap), style=style)
