"""A player's own game on the board, with its ⋯ menu and its questions."""

from collections.abc import Sequence
from typing import Annotated, Literal

from discord import ActionRow

from bot.engine.records import format_moves, parse_moves
from bot.engine.rules import DEAL, Discard
from bot.engine.seeds import is_secret
from bot.kinds import Aid
from bot.sentences import moment
from bot.services import turns
from bot.services.play import analysis, preferences, presses
from bot.services.play.presses import (
    RESERVE,
    GameState,
    NoChange,
    Press,
    Undoes,
    WouldForfeit,
    WouldPeek,
)
from bot.services.turns import NotYourGame
from bot.storage import games
from bot.storage.games import Game
from bot.storage.results import streak_days
from bot.storage.sending import scorecards
from bot.ui.request import Request
from bot.ui.routes import ColumnIndex, one_of, route
from bot.ui.screen import BLUE, FELT, MOST_ROWS, RED, Action, Component, Screen, Show, button, flow
from bot.ui.wording import par
from bot.ui.wording.narration import narrate, narrate_undo
from bot.ui.words import say, say_count
from cogs import routes, shortcuts
from cogs.play import board, ending, guided_game
from cogs.play.board import NO_MARKS, Marks

Wanted = Literal["hint", "undo"]
_ENDING_MOVES = [f"{source}-{place}" for source in "1234r" for place in "1234r" if source != place]
MoveWord = Annotated[str, one_of(_ENDING_MOVES)]
BUTTONS = board.ButtonRoutes(
    {
        "card": "col",
        "choose": "gap",
        "reserve": "release",
        "deal": "deal",
        "return+deal": "release+deal",
        "all": "all",
        "undo": "undo",
        "hint": "hint",
    }
)


@BUTTONS.handler
class GameBoard(board.Board[GameState]):
    """Only its player presses it, and it leads to the game's ending."""

    notice: str | None = None  # goes above the board

    @property
    def at(self) -> turns.At:
        in_public = not self.request.on_private_message
        return turns.At(self.request.player.id, self.number, self.turn, in_public)

    async def load(self) -> GameState:
        return await turns.press(self.request.ctx, self.at, lambda state: state)

    async def make(self, press: Press) -> None:
        def effect(state: GameState) -> GameState:
            return presses.check_forfeit(state, presses.apply(state, press))

        try:
            await self.show(await turns.press(self.request.ctx, self.at, effect))
        except WouldPeek:
            state = await self.load()
            if state.game.traits.aids is Aid.NEVER:
                raise NoChange("Undo stops at the last deal: you have seen those cards.") from None
            await self.offer_practice(state, "undo")
        except WouldForfeit as forfeit:
            asked = say(
                "⚠️ **That move ends the game,** and another way clears more cards. End it anyway?"
            )
            yes = end_anyway.id(self.number, self.turn, format_moves([forfeit.move]))
            await self.ask(await self.load(), asked, say("End the game"), yes)

    async def hint(self) -> None:
        state = await self.load()
        if state.game.traits.aids is Aid.AS_PRACTICE:
            await self.offer_practice(state, "hint")
        else:
            found = await analysis.hint(self.request.ctx, self.request.player.id, state)
            await self.show(
                await self.load(), board.hint_marks(state.position, found.move, found.why)
            )

    async def is_harmless(self, state: GameState, press: Press) -> bool:
        game, undoes = state.game, Undoes.MOVES
        if game.traits.aids is Aid.FREE:
            # Taking a deal back marks the game as helped, which shows on a scorecard.
            db = self.request.ctx.db.reader
            if game.helped or not (press.button == "undo" or await scorecards.shows(db, game.id)):
                undoes = Undoes.ANYTHING
        return presses.is_harmless(state.position, state.last, press, undoes, game.auto_discard)

    async def show(self, state: GameState, marks: Marks = NO_MARKS) -> None:
        request, game = self.request, state.game
        if not game.outcome:
            await request.update(self.draw(state, marks)._replace(content=self.notice))
            return
        if game.contest_id or not game.traits.ranked:  # it may be on a scorecard
            request.wake_outbox()
        # The ending is the only sight of a last deal's cards, and some may have gone at once.
        was_dealt = game.was_completed and any(move == DEAL for _, move in state.last[:-1])
        note = narrate(state.last) if was_dealt else ""
        await ending.show(request, state, request.update, note=note, just_ended=True)

    async def show_outdated(self, state: GameState) -> None:
        request, game = self.request, state.game
        if turns.is_exposed(game, self.at):
            note = say("This game is private, so that press changed nothing. It is shown here.")
            if game.hidden and not game.private:
                await request.update(Screen(content=say("This game is private now.")))
                note = say("A moderator has hidden you, so your game goes on here. Press again.")
            await show_game(request, state, request.send, note)
        elif game.outcome:
            note = say("This game was over already, so that press changed nothing.")
            note = "" if game.outcome == "damaged" else note
            await ending.show(request, state, request.update, note=note)
        else:
            await super().show_outdated(state)

    async def __aexit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        if isinstance(error, NotYourGame):
            error.buttons = (shortcuts.play_ranked(),)
        return await super().__aexit__(kind, error, trace)

    def draw(self, state: GameState, marks: Marks = NO_MARKS) -> Screen:
        """The board, keeping any lesson's button: if that went, the rows would move."""
        message = self.request.interaction.message
        lower = (
            [row for row in message.components[2:] if isinstance(row, ActionRow)] if message else []
        )
        shown = [it.custom_id for row in lower for it in row.children]
        offers = (shortcuts.learn_reserve(), shortcuts.learn()) if shown else ()
        return _draw(self.request, state, marks, [it for it in offers if it["custom_id"] in shown])

    async def ask(self, state: GameState, question: str, yes: str, action: Action) -> None:
        """Show the board with a no and a yes in place of its buttons."""
        no = button(say("Keep playing"), look.id(self.number, self.turn), style=BLUE)
        embeds = self.draw(state, Marks(question)).embeds
        await self.request.update(Screen(embeds, flow(no, button(yes, action, style=RED))))

    async def offer_practice(self, state: GameState, wanted: Wanted) -> None:
        need = say("**Undoing a deal needs a practice game.**")
        if wanted == "hint":
            need = say("**A hint needs a practice game.**")
        cost = say(
            "Switch? This ranked game then counts with a score of {score}, and you play on "
            "unranked.",
            score=state.position.score,
        )
        yes = practise_for.id(self.number, self.turn, wanted)
        await self.ask(state, f"{need} {cost}", say("Switch to practice"), yes)


async def show_game(request: Request, state: GameState, show: Show, note: str = "") -> None:
    """Show a game that was just started or brought back: its board, or its ending."""
    game, db = state.game, request.ctx.db.reader
    if game.outcome:
        await ending.show(request, state, show)
        return
    lessons, tips = [], []
    if not game.turn and not await games.has_other(db, game.player_id, game.id, game.variant):
        is_first = not await games.has_other(db, game.player_id, game.id)
        if not guided_game.was_taken(request, game.variant):
            if game.rules.has_reserve:
                lessons.append(shortcuts.learn_reserve())
                tips.append(say("-# **Par** is how many uses to aim for."))
            elif is_first:
                lessons.append(shortcuts.learn())
        if is_first and not game.plain_board:
            command = request.mention("preferences")
            tips.append(
                say("-# Using a screen reader? {command} has a text board.", command=command)
            )
    screen = _draw(request, state, Marks(note), lessons)
    await show(screen._replace(content="\n".join(tips) or None))


def _draw(request: Request, state: GameState, marks: Marks, lessons: Sequence[Component]) -> Screen:
    game, position, grid = state.game, state.position, request.art.grid(state.game.plain_board)
    at = game.id, game.turn
    holds_back = any(isinstance(move, Discard) for _, move in state.undone)

    def action(press: Press) -> Action | None:
        match press:
            case Press("card", column, target) if target == RESERVE:
                return store.id(*at, column)
            case Press("choose", _, target) if target in (None, RESERVE):
                return (look if target is None else choose_reserve).id(*at)
            case Press("deal") if game.traits.ranked and position.discards and not holds_back:
                return ask_to_deal.id(*at)
            case Press("hint") if game.traits.aids is not Aid.FREE:
                return None
        return BUTTONS.id(*at, press)

    columns, common, lower = board.buttons(position, grid, action, marks)
    rows = [columns, [*common, button(board.MORE, more.id(*at))], *flow(*lower, *lessons)]
    lines = [board.picture(position, grid, marks.target(position), par.of_game(game))]
    if marks.message:
        lines.append(board.status(marks.message))
    else:
        lines.append(board.status(_last_press(state), board.advice(state)))
    if game.deadline:
        lines.append(say("⏳ Closes {when}", when=moment(game.deadline)))
    return Screen([board.frame(game, lines, FELT)], rows[:MOST_ROWS])


def _last_press(state: GameState) -> str:
    if state.undone:
        return narrate_undo(state.undone)
    was_handed = state.game.begun_after and not state.game.turn
    return narrate(state.last) if state.last and not was_handed else ""


@route("store", harmless=True)
async def store(request: Request, game_id: int, turn: int, column: ColumnIndex) -> None:
    await BUTTONS.answer(request, game_id, turn, Press("card", column, RESERVE))


@route("reserve", harmless=True)
async def choose_reserve(request: Request, game_id: int, turn: int) -> None:
    await BUTTONS.answer(request, game_id, turn, Press("choose", target=RESERVE))


@route("look", harmless=True)
async def look(request: Request, game_id: int, turn: int) -> None:
    await BUTTONS.answer(request, game_id, turn, Press("choose"))


@route("deal?", harmless=True)
async def ask_to_deal(request: Request, game_id: int, turn: int) -> None:
    """Ask for a second press before dealing over a discard, which cannot be undone."""
    async with GameBoard(request, game_id, turn) as pressed:
        state = await pressed.load()
        note = say(
            "⚠️ You can still discard {cards}. Press **Deal** again to deal anyway.",
            cards=board.open_discards(state.position) if state.position.discards else "",
        )
        screen = pressed.draw(state, Marks(note))
        screen.rows[1][0].update(style=RED, custom_id=deal_anyway.id(game_id, turn))
        await request.update(screen)


@route("deal!")
async def deal_anyway(request: Request, game_id: int, turn: int) -> None:
    await BUTTONS.answer(request, game_id, turn, Press("deal"))


@route("end!")
async def end_anyway(request: Request, game_id: int, turn: int, word: MoveWord) -> None:
    async with GameBoard(request, game_id, turn) as pressed:
        moves = list(parse_moves(word))
        state = await turns.press(request.ctx, pressed.at, lambda it: presses.make(it, moves))
        await pressed.show(state)


@routes.undo_ending.handler
async def undo_ending(request: Request, game_id: int, turn: int) -> None:
    async with GameBoard(request, game_id, turn) as pressed:
        await pressed.show(await turns.undo_ending(request.ctx, pressed.at))


@route("more", harmless=True)
async def more(request: Request, game_id: int, turn: int) -> None:
    """Put the ⋯ menu in place of the first two rows, so that the message keeps its height."""
    async with GameBoard(request, game_id, turn) as pressed:
        state, at = await pressed.load(), (game_id, turn)
        game, screen = state.game, pressed.draw(state)
        auto = say("Auto-discard: on") if game.auto_discard else say("Auto-discard: off")
        first = [button(auto, set_auto.id(*at, not game.auto_discard))]
        if game.traits.aids is Aid.AS_PRACTICE and (hint := BUTTONS.id(*at, Press("hint"))):
            first.append(button(say("💡 Hint"), hint))
        second = [button(say("Give up"), ask_to_give_up.id(*at))]
        if is_secret(game.seed):
            second.append(button(say("Proof"), routes.game_proof.id(game_id)))
        second.append(button(board.MORE, look.id(*at), style=BLUE))
        await request.update(screen._replace(rows=[first, second, *screen.rows[2:]]))


@route("auto")
async def set_auto(request: Request, game_id: int, turn: int, wanted: bool) -> None:
    async with GameBoard(request, game_id, turn) as pressed:
        await pressed.load()
        await preferences.change(request.ctx, request.player.id, auto_discard=wanted)
        note = say("Auto-discard is off.")
        if wanted:
            note = say("Auto-discard is on: each press now also takes every discard that it opens.")
        await pressed.show(await pressed.load(), Marks(note))


@route("quit?", harmless=True)
async def ask_to_give_up(request: Request, game_id: int, turn: int) -> None:
    async with GameBoard(request, game_id, turn) as pressed:
        state = await pressed.load()
        asked = say(
            "**Give up?** The game ends with a score of {score}.", score=state.position.score
        )
        if state.game.traits.streak:
            asked += f" {await _cost_to_streak(request, state.game)}"
        await pressed.ask(state, asked, say("Yes, give up"), give_up.id(game_id, turn))


async def _cost_to_streak(request: Request, game: Game) -> str:
    db = request.ctx.db.reader
    streak = await streak_days.standing(db, game.server_id, game.player_id, game.day_number)
    if not streak.days:
        return say("There is no second attempt, and it does not count for your streak.")
    if streak.freezes:
        return say("There is no second attempt, and keeping your streak **spends a freeze**.")
    return say_count(
        "There is no second attempt, and it **ends your streak** of {count} day.",
        "There is no second attempt, and it **ends your streak** of {count} days.",
        streak.days,
    )


@route("quit")
async def give_up(request: Request, game_id: int, turn: int) -> None:
    async with GameBoard(request, game_id, turn) as pressed:
        await pressed.show(await turns.give_up(request.ctx, pressed.at))


@route("practise")
async def practise_for(request: Request, game_id: int, turn: int, wanted: Wanted) -> None:
    """Switch to practice, and then give what was asked for."""
    async with GameBoard(request, game_id, turn) as pressed:
        game = (await turns.switch_to_practice(request.ctx, pressed.at)).game
        pressed.number, pressed.turn = game.id, game.turn
        pressed.notice = say("This is practice now: hints and any undo are free.")
        await pressed.answer(Press(wanted))
