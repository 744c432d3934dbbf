"""The board of a game in progress. Its rows of buttons never change place."""

from collections.abc import Callable, Sequence

import discord

from bot.engine.rules import (
    WINNING_SCORE,
    Discard,
    Position,
)
from bot.engine.seeds import fingerprint, is_secret
from bot.engine.squad_coach import can_clear_more
from bot.kinds import Aid
from bot.sentences import moment
from bot.services.play.presses import (
    RESERVE,
    GameState,
    can_release_and_deal,
    can_store,
)
from bot.storage.games import Game
from bot.ui import text
from bot.ui.grid import Grid
from bot.ui.screen import BLUE, FELT, GREEN, GREY, RED, Action, Component, Screen, button, flow
from bot.ui.wording import par, titles
from bot.ui.wording.narration import narrate, narrate_undo
from bot.ui.words import FACES, listed, say, say_count
from cogs import routes

UNDO, MORE = "↩️", "⋯"
SHOWN_DIGITS = 16  # of a fingerprint


def board(
    state: GameState,
    grid: Grid,
    *,
    note: str = "",
    gap: int | None = None,
    shows_more: bool = False,
    deal_is_confirmed: bool = False,
) -> Screen:
    """Draw a game's board. `gap` is where a pressed card goes: the player's choice, or a hint's.

    A note takes the place of the last move and the advice. `shows_more` opens the ⋯ menu.
    """
    game, position = state.game, state.position
    at, discards = (game.id, game.turn), position.discards
    lines = [picture(position, grid, gap), par.so_far(game)]
    lines.append(with_gap_prompt(note, gap) or _status(state))
    if game.deadline:
        lines.append(say("⏳ Closes {when}", when=moment(game.deadline)))

    def press(column: int) -> Action:
        if position.columns[column] and gap == RESERVE:
            return routes.play.store.id(*at, column)
        if position.columns[column]:
            return routes.play.press_column.id(*at, column, gap)
        return routes.play.look.id(*at) if column == gap else routes.play.choose_gap.id(*at, column)

    holds_back = any(isinstance(move, Discard) for _, move in state.undone)
    asks_first = discards and game.traits.ranked and not holds_back
    stock = (routes.play.ask_to_deal if asks_first else routes.play.deal).id(*at)
    common = common_buttons(
        position, stock, routes.play.discard_all.id(*at), routes.play.undo.id(*at)
    )
    if deal_is_confirmed:
        common[0].update(style=RED, custom_id=routes.play.deal_anyway.id(*at))
    rows = [
        column_buttons(position, grid, gap, press, lone_cards_matter=position.has_reserve),
        [*common, button(MORE, routes.play.more.id(*at))],
    ]
    last = _reserve_buttons(position, grid, gap, at) if position.has_reserve else []
    if game.traits.hints is Aid.FREE:
        last.append(button(say("💡 Hint"), routes.play.hint.id(*at)))
    rows = [*(_more_menu_rows(game) if shows_more else rows), *flow(*last)]
    return Screen([frame(game, lines, FELT)], rows)


def _more_menu_rows(game: Game) -> list[list[Component]]:
    """Two rows in place of the usual two, so that the message keeps its height."""
    at = (game.id, game.turn)
    auto = say("Auto-discard: on") if game.auto_discard else say("Auto-discard: off")
    first = [button(auto, routes.play.set_auto.id(*at, not game.auto_discard))]
    if game.traits.hints is Aid.AS_PRACTICE:
        first.append(button(say("💡 Hint"), routes.play.hint.id(*at)))
    second = [button(say("Give up"), routes.play.ask_to_give_up.id(*at))]
    if is_secret(game.seed):
        second.append(button(say("Proof"), routes.play.proof.id(game.id)))
    return [first, [*second, button(MORE, routes.play.look.id(*at), style=BLUE)]]


def question(state: GameState, grid: Grid, asked: str, yes: str, action: Action) -> Screen:
    """The board, with a no and a yes in place of its buttons: no second tap can mean yes."""
    back = routes.play.look.id(state.game.id, state.game.turn)
    rows = flow(button(say("Keep playing"), back, style=BLUE), button(yes, action, style=RED))
    return Screen([frame(state.game, [picture(state.position, grid), asked], FELT)], rows)


def frame(game: Game, lines: Sequence[str], colour: int) -> discord.Embed:
    """The embed around a game's lines, with its title, player, number and fingerprint."""
    footer = say("Game {game}", game=str(game.id))
    if is_secret(game.seed):
        digits = fingerprint(game.seed)[:SHOWN_DIGITS]
        footer = f"{footer} · {say('Fingerprint {digits}', digits=digits)}"
    description = "\n".join(filter(None, lines))
    embed = discord.Embed(title=titles.of_game(game), description=description, colour=colour)
    return embed.set_author(name=titles.player_of(game)).set_footer(text=footer)


def picture(position: Position, grid: Grid, gap: int | None = None) -> str:
    """The columns, then the stock and the foundation."""
    foundation = grid.covered[position.foundation[-1]] if position.foundation else grid.gap
    stock = f"{grid.gap} {say('No deals left')}"
    if left := position.deals_left:
        stock = f"{grid.stock} {say_count('**{count} deal** left', '**{count} deals** left', left)}"
    score = say("**{score}** of {all} discarded", score=position.score, all=WINNING_SCORE)
    if position.has_reserve:
        stock = f"{grid.draw_reserve(position.reserve, gap == RESERVE)}\n{stock}"
    return f"{grid.draw(position.columns, gap)}\n{text.SPACER}\n{stock}\n{foundation} {score}"


def final_cards(position: Position, grid: Grid) -> str:
    columns = grid.draw(position.columns)
    return (
        f"{columns}\n{grid.draw_reserve(position.reserve, False)}" if position.reserve else columns
    )


def column_buttons(
    position: Position,
    grid: Grid,
    gap: int | None,
    press: Callable[[int], Action],
    *,
    lone_cards_matter: bool = False,
) -> list[Component]:
    """A button for each column: green discards, and blue moves to a gap or the reserve.

    Moving a column's only card gains nothing, and stays grey, unless there is a reserve or the
    stock is in view: then pass `lone_cards_matter`.
    """
    is_chosen = gap is not None
    discards = () if is_chosen else position.discards
    has_room = not all(position.columns) or can_store(position)
    row = []
    for column, cards in enumerate(position.columns):
        if cards:
            can_help = is_chosen or (has_room and (lone_cards_matter or len(cards) > 1))
            style = GREEN if column in discards else BLUE if can_help else GREY
            row.append(button(grid.faces[cards[-1]], press(column), style=style))
        else:
            row.append(button(grid.faces["aim" if column == gap else "gap"], press(column)))
    return row


def common_buttons(
    position: Position, deal: Action, sweep: Action, undo: Action
) -> list[Component]:
    """The row of Deal, Discard all and Undo. Deal is blue when nothing else helps."""
    can_discard = bool(position.discards)
    stuck = position.stock and not (
        can_discard or _can_dig(position) or (position.has_reserve and can_clear_more(position))
    )
    return [
        button(say("Deal"), deal, style=BLUE if stuck else GREY, disabled=not position.stock),
        button(say("Discard all"), sweep, style=GREEN if can_discard else GREY),
        button(UNDO, undo),
    ]


def open_discards(position: Position) -> str:
    """The cards that can be discarded now, as a list in words."""
    return listed(FACES[position.columns[column][-1]] for column in position.discards)


def reserve_button(position: Position, grid: Grid, gap: int | None, press: Action) -> Component:
    face = grid.faces[position.reserve or ("aim" if gap == RESERVE else "gap")]
    face = {**face, "label": f"{face.get('label', '')} {say('Reserve')}".strip()}
    return button(face, press, style=BLUE if position.reserve and position.gaps else GREY)


def _reserve_buttons(
    position: Position, grid: Grid, gap: int | None, at: tuple[int, int]
) -> list[Component]:
    """The Reserve button, which picks it or returns its card, and Return + Deal."""
    press = (routes.play.look if gap == RESERVE else routes.play.choose_reserve).id(*at)
    if position.reserve:
        press = routes.play.release.id(*at, gap)
    is_off = gap is not None or not can_release_and_deal(position)
    return [
        reserve_button(position, grid, gap, press),
        button(say("Return + Deal"), routes.play.release_and_deal.id(*at), disabled=is_off),
    ]


def _can_dig(position: Position) -> bool:
    covers = position.reserve or any(len(column) > 1 for column in position.columns)
    return bool(covers) and not all(position.columns)


def with_gap_prompt(note: str, gap: int | None) -> str:
    """The note, if any, and what to press if the player or a hint has chosen where a card goes."""
    if gap is None:
        return note
    prompt = say("Press the card to move into the marked gap, or that gap to cancel.")
    if gap == RESERVE:
        prompt = say("Press the card to move to the reserve, or the reserve to cancel.")
    return f"{note}\n{prompt}" if note else prompt


def _status(state: GameState) -> str:
    """What has just happened, and then at most one thing to do."""
    last = state.last if state.game.turn or not state.game.begun_after else ()
    happened = narrate_undo(state.undone) if state.undone else last and narrate(last)
    return "\n".join(filter(None, [happened or "", advice(state)]))


def advice(state: GameState) -> str:
    """A sentence on what to do next, or nothing."""
    position = state.position
    if not position.stock:
        return _closing_advice(position)
    if can_store(position) and not state.game.turn:
        return say(
            "Any top card can move to the empty reserve. "
            "There it neither beats nor is beaten, and it leaves only for a gap."
        )
    if can_store(position) and position.gaps and not position.discards:
        return say("To move a card to the reserve now, press **Reserve** first.")
    if position.is_flash:
        if can_store(position):
            return say("Four suits on top: deal, or press a card to move it to the reserve.")
        return say("⚡ **Flash!** Four suits on top: only a deal helps.")
    if not (state.last or state.undone) and position.discards:
        return say("Press a green button: that card has a higher one of its suit showing.")
    return ""


def _closing_advice(position: Position) -> str:
    """The advice once no deals are left. It says "to finish" only if no card can go."""
    if position.discards:
        return say("Discard {cards} to go on.", cards=open_discards(position))
    if not position.has_reserve:
        return say("Choose a card for the gap.")
    if can_clear_more(position):
        return say("More cards can still be cleared: choose your move.")
    if position.gaps:
        return say("Nothing more can be cleared. Move a card into the gap to finish.")
    return say("Nothing more can be cleared. Move a card to the reserve to finish.")
