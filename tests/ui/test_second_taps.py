"""A second tap, landing on whatever has just appeared, does nothing that cannot be undone."""

import sqlite3
from contextlib import closing

import pytest

from bot.engine.records import parse_moves, replay
from bot.engine.rules import DEAL
from bot.runtime.player_requests import SECOND_TAP_SECONDS
from bot.services.play.presses import useful_moves
from bot.storage.directory import database_path
from bot.ui.screen import GREEN
from tests.play.scenes import before_a_discard
from tests.tour import Tour
from tests.world import Seen, route_of

MOVES = {"col", "store", "release", "release+deal", "deal", "all", "undo"}
MOVES |= {f"{kind}-{name}" for kind in "pt" for name in MOVES}
# A result that is shown is rightly noted as seen.
COLUMNS = "SELECT name FROM pragma_table_info(?) WHERE name != 'unseen'"
CACHES = {"accounts", "analyses", "reviews", "pool", "puzzle_library", "sqlite_sequence"}


async def test_a_double_tap_on_give_up_keeps_the_game_even_across_a_restart(world, ann):
    board = await ann.slash("play", private=True)
    await ann.press(board, "Give up")
    await world.restart()
    assert not await ann.tap_again(board, "Yes, give up")
    assert world.sql("SELECT outcome FROM games") == [(None,)]

    await world.env.advance_time(SECOND_TAP_SECONDS)
    assert "Given up" in (await ann.tap_again(board, "Yes, give up")).text


@pytest.mark.parametrize("private", [True, False])
@pytest.mark.parametrize("stamp", [None, "2025-12-31T00:00:00+00:00"])
async def test_a_second_tap_is_ignored_whatever_discord_says_of_edits(world, ann, private, stamp):
    board = await ann.slash("play", private=private)
    world.alter_interactions(lambda payload: payload["message"].update(edited_timestamp=stamp))
    await world.env.advance_time(60)
    await ann.press(board, "Give up")
    for _ in range(2):
        await world.env.advance_time(0.45)
        assert not await ann.tap_again(board, "Yes, give up")
    await world.env.advance_time(0.2)  # ignored taps do not start the second again
    assert "Given up" in (await ann.tap_again(board, "Yes, give up")).text


async def test_a_double_tap_on_deal_does_not_answer_its_own_question(ann):
    board = await ann.slash("play")
    await before_a_discard(ann, board)
    moves = board.moves
    await ann.press(board, "Deal")
    assert not await ann.tap_again(board, "Deal")
    assert board.moves == moves
    assert (await ann.press(board, "Deal")).moves.split() == [*moves.split(), "d"]


async def test_moves_can_be_made_as_fast_as_one_likes(ann):
    board = await ann.slash("play", deal="1")
    for _ in range(3):
        await ann.tap_again(board, "Deal")
    assert board.moves == "d d d"


class RewindableTour(Tour):
    """Keeps the database and the time of each screen, so that every button can be tried on it."""

    def __init__(self, world):
        super().__init__(world)
        self.moments, self._messages = [], {}

    def keep(self, name, seen):
        saved = sqlite3.connect(":memory:")
        with self._live() as live:
            live.backup(saved)
        super().keep(name, seen)
        self._messages[seen.id] = seen.stored
        self.moments.append((self.shots[-1], seen, saved, self.world.now()))
        return seen

    def rewind(self, shot, seen, saved, now):
        """The message is as it was then, and has just changed."""
        with self._live() as live:
            saved.backup(live)
        self.world.jump_to(now)
        stored = self._messages[seen.id]
        self.world.env.backend.messages[seen.channel_id][seen.id] = stored  # if since deleted
        stored.content, stored.embeds, stored.components = shot[1:4]
        stored.edited_timestamp = self.world.env.backend.now_iso()

    def pressers(self, seen):
        """Whom the message answers and, if it is public, someone else."""
        is_in_circle = seen.channel_id == self.friends[0].channel.id
        people = [*self.friends] if is_in_circle else [self.ann, self.bob, *self.others]
        asker = (seen.stored.interaction_metadata or {}).get("user", {}).get("id")
        people.sort(key=lambda person: str(person.id) != asker)
        if seen.channel_id != self.world.channel.id and not is_in_circle:
            return [self.world.in_dm(people[0])]
        return people[: 1 if seen.private else 2]

    def _live(self):
        return closing(sqlite3.connect(database_path(self.world.settings.data_dir)))


def stored(world):
    """Every row of every table, with its columns' names."""
    rows = set()
    for (table,) in world.sql("SELECT name FROM sqlite_master WHERE type = 'table'"):
        if table not in CACHES:
            names = [it for (it,) in world.sql(COLUMNS, table)]
            found = world.sql(f"SELECT {', '.join(names)} FROM {table}")
            rows |= {(table, tuple(zip(names, row, strict=True))) for row in found}
    return rows


def lasting_facts(world):
    """What no quick move may change: how each game and puzzle stands."""
    queries = (
        "SELECT 'game', id, outcome, helped FROM games",
        "SELECT 'puzzle', id, outcome, helped, iif(helped, '', presses) FROM puzzles",
    )
    return {row for query in queries for row in world.sql(query)}


def costly_deals(world):
    """In open games where Undo takes no deal back for free, the deals that passed something up."""
    found = set()
    games = (
        "SELECT id, seed, moves, variant FROM games WHERE outcome IS NULL AND kind != 'practice'"
    )
    for game_id, seed, words, variant in world.sql(games):
        moves = parse_moves(words)
        for made in (n for n, move in enumerate(moves) if move == DEAL):
            if useful_moves(replay(seed, moves[:made], variant)) != [DEAL]:
                found.add((game_id, made))
    return found


def public_messages(world):
    return {
        (channel_id, message_id)
        for channel_id, messages in world.env.backend.messages.items()
        for message_id in messages
        if not Seen(world, channel_id, message_id).private
    }


@pytest.mark.sweep
async def test_no_button_of_the_tour_does_lasting_harm_as_it_appears(world):
    """If this names your route, it is not `harmless`."""
    tour = RewindableTour(world)
    await tour.take()

    async def second_tap(person, seen, index):
        now = world.env.now().timestamp() - 0.25
        world.env.bot.ctx.requests.note_answer(person.id, now, now)
        return await person.tap_again(seen, index)

    def state(name):
        at_stake = (lasting_facts(world), costly_deals(world)) if name in MOVES else stored(world)
        return at_stake, public_messages(world)

    harmful, made, ignored = set(), set(), set()
    for moment in tour.moments:
        shot, seen, saved, _ = moment
        tour.rewind(*moment)
        controls = [control for row in shot.components for control in row["components"]]
        for index, control in enumerate(controls):
            name = route_of(control)
            if control["type"] != 2 or control.get("disabled") or not name:
                continue
            for person in tour.pressers(seen):
                before = state(name)
                is_discard = control["style"] == GREEN and name in MOVES and name[:2] != "p-"
                is_made = await second_tap(person, seen, index)
                (made if is_made else ignored).add(name)
                if state(name) != before and not is_discard:  # which may end a game
                    harmful.add((name, shot.name))
                if is_made:
                    tour.rewind(*moment)
        saved.close()
    assert harmful == set()
    assert made >= {"col", "all", "deal", "undo", "t-col", "p-col", "lesson", "extras"}
    assert ignored >= {"quit", "practise", "swap", "beat", "share", "p-show", "stop", "erase"}
    assert ignored >= {"deal", "col", "p-col", "q-col", "hint", "daily", "principle-next"}
