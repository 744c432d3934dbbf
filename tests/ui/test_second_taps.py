"""A second tap, landing on whatever has just appeared, does nothing that cannot be undone."""

import sqlite3
from contextlib import closing

import pytest

from bot.runtime.player_requests import SECOND_TAP_SECONDS
from bot.storage.directory import database_path
from bot.ui.routes import ROUTES
from tests.play.scenes import before_a_discard
from tests.tour import Tour
from tests.world import Person, Seen, route_of

# Moves keep their places and are played quickly, though the last of them ends a game or a puzzle.
MOVES = {"col", "store", "release", "deal", "all", "p-col", "p-deal", "p-all"}
MOVES |= {"t-col", "t-release", "t-deal", "t-all"}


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


def lasting_facts(world):
    """What a slip must not take away: each row of a player's past, with how it stands."""
    queries = (
        "SELECT 'game', id, kind, outcome FROM games WHERE kind != 'practice' OR outcome IS NULL",
        "SELECT 'contest', id, state, stopped FROM contests",
        "SELECT 'puzzle', id, outcome FROM puzzles",
        "SELECT 'member', server_id, player_id FROM members",
    )
    return {row for query in queries for row in world.sql(query)}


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

    async def harms(moment, person, index, press):
        tour.rewind(*moment)
        facts, messages = lasting_facts(world), public_messages(world)
        await press(person, moment[1], index)
        return bool(facts - lasting_facts(world) or public_messages(world) - messages)

    async def second_tap(person, seen, index):
        now = world.env.now().timestamp()
        world.env.bot.ctx.requests.note_answer(person.id, now, now)
        await person.tap_again(seen, index)

    unguarded, guarded = set(), set()
    for moment in tour.moments:
        shot, seen, saved, _ = moment
        tour.rewind(*moment)
        controls = [control for row in shot.components for control in row["components"]]
        for index, control in enumerate(controls):
            name = route_of(control)
            if control["type"] != 2 or control.get("disabled") or not name or name in MOVES:
                continue
            for person in tour.pressers(seen):
                if await harms(moment, person, index, second_tap):
                    unguarded.add((name, shot.name))
                if not ROUTES[name].harmless and await harms(moment, person, index, Person.press):
                    guarded.add(name)
        saved.close()
    assert unguarded == set()
    assert guarded >= {"quit", "practise", "swap", "beat", "share", "p-show", "stop", "erase"}
