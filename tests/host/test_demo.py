"""The demo, in a real browser."""

import re

import pytest

from tests.browser import demo
from tests.phone import needs_chromium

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


def test_the_demo_opens_on_a_welcome_and_can_skip_to_tomorrows_post(home):
    with demo(home, width=360, height=1400) as shown:
        channel = shown.page.locator("#channel-message-list")
        assert "Welcome to Aces Up" in shown.last.inner_text()
        assert "Discard all" not in channel.inner_text(), "nothing is in progress"
        assert "Sample player" in channel.inner_text()

        shown.view_as("Player Two")
        shown.slash("daily")
        assert "Only you can see this" in shown.last.inner_text()
        assert "Player Two" in shown.last.inner_text()

        today = re.search(r"Daily · \w+ \d+ \w+", shown.last.inner_text())[0]
        assert "My yesterday" not in shown.last.inner_text()
        shown.press("Skip to tomorrow")
        shown.last.get_by_role("button", name="My yesterday").wait_for()
        assert today not in shown.last.locator(".embed-title").inner_text()
        shown.press("My yesterday")
        assert "Your score: 0 " in shown.last.inner_text(), "the game left open has been closed"
    assert list(home.iterdir()) == [], "the live data directory is not touched"
