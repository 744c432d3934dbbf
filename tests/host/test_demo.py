"""The demo, in a real browser."""

import os

import pytest

from tests.browser import CHROMIUM, demo

# The number of distinct places, left to right, at which the board's emoji are drawn.
COLUMN_EDGES = """board => new Set([...board.querySelectorAll('.embed-description img')]
    .map(image => Math.round(image.getBoundingClientRect().left / 2))).size"""


@pytest.mark.skipif(not CHROMIUM and not os.getenv("CI"), reason="no Chromium or Chrome on PATH")
def test_two_players_play_the_demo_on_a_phone_sized_screen(home):
    with demo(home, width=360, height=1400) as shown:
        channel = shown.page.locator("#channel-message-list")
        assert "Sample player" in channel.inner_text()
        assert "Daily points of all time" in channel.inner_text()
        shown.slash("play")
        for _ in range(12):
            shown.press("Deal")
        cards = shown.last.locator(".embed-description img")
        assert cards.count() == 13 * 8 + 4
        assert cards.evaluate_all("images => images.every(image => image.naturalWidth > 0)")
        assert shown.last.evaluate(COLUMN_EDGES) == 8
        shown.play_out()
        assert "Play again" in shown.last.inner_text()

        shown.view_as("Player Two")
        shown.slash("daily")
        assert "Only you can see this" in shown.last.inner_text()
        assert "Player Two" in shown.last.inner_text()
    assert list(home.iterdir()) == [], "the live data directory is not touched"
