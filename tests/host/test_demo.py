"""The demo, in a real browser."""

import re

import pytest

from bot.config import Settings
from bot.host.demo import samples, simcord_internals
from bot.services.context import Player
from bot.services.results.audit import audit_directory
from bot.ui import emoji
from tests.browser import demo
from tests.phone import needs_chromium
from tests.world import sql

pytestmark = needs_chromium

# The number of distinct places, left to right, at which the board's emoji are drawn.
COLUMN_EDGES = """board => new Set([...board.querySelectorAll('.embed-description img')]
    .map(image => Math.round(image.getBoundingClientRect().left / 2))).size"""


@pytest.mark.sweep
def test_a_whole_game_is_played_in_the_demo_on_a_phone_sized_screen(home):
    with demo(home, width=360, height=1400) as shown:
        shown.slash("play", deal="1")
        for _ in range(12):
            shown.press("Deal")
        cards = shown.last.locator(".embed-description img")
        assert cards.count() == 13 * 8 + 4
        assert cards.evaluate_all("images => images.every(image => image.naturalWidth > 0)")
        assert shown.last.evaluate(COLUMN_EDGES) == 8
        shown.play_out()
        assert "No moves left" in shown.last.inner_text()


@pytest.mark.sweep
def test_the_demo_opens_on_a_welcome_and_can_skip_to_tomorrows_post(home):
    with demo(home, width=360, height=1400) as shown:
        channel = shown.page.locator("#channel-message-list")
        assert "Welcome to Aces Up" in shown.last.inner_text()
        assert "Discard all" not in channel.inner_text(), "nothing is in progress"
        shown.press("Post the daily here")
        channel.get_by_role("button", name="Results").wait_for()
        assert "When should each day begin?" in channel.inner_text()
        assert "Sample Fox and Sample Wren" in channel.inner_text(), "they tied yesterday"

        shown.view_as("Player Two")
        shown.slash("daily")
        assert "Only you can see this" in shown.last.inner_text()
        assert "Player Two" in shown.last.inner_text()

        today = re.search(r"Daily · \w+ \d+ \w+", shown.last.inner_text())[0]
        shown.press("Skip to tomorrow")
        shown.last.get_by_role("button", name="Results").wait_for()
        assert today not in shown.last.locator(".embed-title").first.inner_text()
        assert "Sample Lynx and Sample Wren" in shown.last.inner_text()
        shown.press("Results")
        shown.press("My game")
        assert "Your score: 0 " in shown.last.inner_text(), "the game left open has been closed"
    assert list(home.iterdir()) == [], "the live data directory is not touched"


@pytest.mark.sweep
def test_the_welcome_leads_to_each_way_of_playing_and_the_evening_shows_the_reminder(home):
    with demo(home, width=360, height=740) as shown:
        welcome = shown.page.locator("[data-message-id]", has_text="Welcome to Aces Up").last
        for label, answer in {
            "Learn": "Only you can see this",
            "Classic": "Classic · ranked",
            "daily": "Daily ·",
            "Firing Squad": "You have a game in progress",
            "Puzzles": "warm-up",
            "Today's puzzle": "The next",
            "Duel": "challenges anyone",
            "Team event": "You run this event",
            "Together": "Discard all",
        }.items():
            shown.read()
            shown.act(welcome.get_by_role("button", name=label).click)
            assert answer in shown.last.inner_text()
        shown.press("Evening")
        reminder = shown.page.locator("[data-message-id]", has_text="Stop reminders").last
        assert "@Player Two" in reminder.inner_text()


@pytest.mark.sweep
def test_the_group_dm_has_a_circle_to_join_and_a_season_after_a_skip(home):
    with demo(home, width=360, height=1400, flags=["--group-dm"]) as shown:
        card = shown.page.locator("[data-message-id]", has_text="Leave circle").last
        assert "Sample Owl" in card.inner_text()
        shown.press("Play")
        assert "Player One · playing" in card.inner_text()
        shown.press("Together")
        assert "Discard all" in shown.last.inner_text()
        shown.press("Skip to tomorrow")
        shown.slash("leaderboard")
        assert "Player One · yet to play" in card.inner_text()
        shown.press("Season")
        assert re.search("in 1 day|First in", shown.last.inner_text())


@pytest.mark.sweep
def test_a_menu_opens_below_twenty_messages_of_cards(home):
    with demo(home, width=360, height=740) as shown:
        shown.view_as("Player Two")
        shown.slash("play", deal="1")
        for _ in range(5):
            shown.press("Deal")
        for _ in range(17):
            shown.slash("play")
        shown.slash("history")
        shown.choose("Open a game", "Daily")
        assert shown.last.get_by_role("button", name="Review").count() == 1


async def test_card_art_is_served_without_a_process(world, ann, monkeypatch):
    """It fails if SimCord changes the private parts that the demo uses."""
    monkeypatch.setattr("asyncio.create_subprocess_exec", None)
    preview = world.env.preview(world.channel, viewers=[ann.actor])
    assert preview._media_worker is None
    simcord_internals.serve_card_art_directly(preview)
    picture = emoji.pictures().copy().popitem()[1]
    assert (await preview._media_worker.validate("key", picture)).normalized == picture


@pytest.mark.sweep
async def test_the_sample_week_has_ties_and_changes_of_leader_and_passes_the_audit(home):
    regular, *players = (
        Player(number, samples.SERVER_ID, name)
        for number, name in enumerate(["Two", *samples.SKILLS], start=1)
    )
    await samples.play_sample_week(Settings(data_dir=home), players, regular)
    assert (await audit_directory(home)).problems == []
    days = sql(
        home,
        """SELECT count(DISTINCT score), sum(place = 1) FROM entries WHERE place IS NOT NULL
        GROUP BY contest_id""",
    )
    assert len(days) == 6
    assert min(scores for scores, _ in days) >= 3
    assert {1, 2} <= {winners for _, winners in days}
    leaders = sql(
        home,
        """SELECT player_id, max(total) FROM (SELECT contest_id, player_id, sum(points) OVER
        (PARTITION BY player_id ORDER BY contest_id) AS total FROM entries WHERE points IS NOT NULL)
        GROUP BY contest_id""",
    )
    assert len({leader for leader, _ in leaders}) >= 3
