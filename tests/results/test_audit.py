"""The audit passes what was played, and catches a forgery of any figure that follows from it."""

import asyncio
import shutil

import pytest

from bot.services.results.audit import audit_directory
from tests.contests.steps import (
    DAY,
    duel_to,
    erase,
    score,
    stop_at,
)
from tests.world import World, sql, stock_pool


def of(name):
    return f"player_id = (SELECT player_id FROM members WHERE name = '{name}')"


ANN, BOB, CY, DI = map(of, ("Ann", "Bob", "Cy", "Di"))
CUP, DUEL, NO_SHOW, DAILY = (f"contest_id = {number}" for number in (1, 2, 3, 4))


async def play_a_month(directory):
    """Di is hidden at the closes, and Ed, who came last in the season, has deleted their data."""
    stock_pool(directory)
    async with World(directory).running() as world:
        world.jump_to("2026-01-31 12:00")
        ann, bob, cy, di, ed = map(world.person, ("Ann", "Bob", "Cy", "Di", "Ed"))
        admin = world.person("Admin", manage_guild=True)
        cup = await admin.slash("tournament create", name="Cup", deals=1, length="1h")
        for person, cards in ((ann, 4), (bob, 2), (cy, 2)):
            await stop_at(person, await person.press(cup, "Play"), cards)
        await duel_to(ann, bob, 3, 1)
        await di.press(await cy.slash("duel"), "Accept")
        await ann.play_out(await ann.slash("daily"))
        for person, cards in ((bob, 3), (cy, 2), (di, 4), (ed, 1)):
            await score(person, cards)
        await admin.slash("server hide", player=di)
        await world.wait(DAY)
        await erase(ed)


@pytest.fixture(scope="module")
def month(tmp_path_factory):
    directory = tmp_path_factory.mktemp("month")
    asyncio.run(play_a_month(directory))
    return directory


async def test_an_honest_month_passes_after_a_hide_and_a_deletion(month):
    assert await audit_directory(month) == (10, [])


FORGERIES = {
    "streak": (f"UPDATE members SET streak = 9 WHERE {ANN}", "the streak"),
    "best streak": (f"UPDATE members SET best_streak = 9 WHERE {BOB}", "the streak"),
    "streak kept alive": (
        f"UPDATE members SET streak_day = streak_day + 5 WHERE {ANN}",
        "the streak",
    ),
    "medal added": (f"UPDATE members SET gold = 1 WHERE {DI}", "the medals"),
    "medal removed": (f"UPDATE members SET silver = 0 WHERE {BOB}", "the medals"),
    "duel record": (f"UPDATE members SET duels_lost = 0 WHERE {BOB}", "the duel record"),
    "duel result": (
        f"""UPDATE entries SET result = 'won' WHERE {DUEL} AND {BOB};
        UPDATE members SET duels_lost = 0, duels_won = 1 WHERE {BOB}""",
        "the duel's result",
    ),
    "win in a duel that nobody played": (
        f"""UPDATE entries SET result = 'won' WHERE {NO_SHOW} AND {CY};
        UPDATE members SET duels_won = 1 WHERE {CY}""",
        "duel",
    ),
    "duel won in a tournament": (
        f"""UPDATE entries SET result = 'won' WHERE {CUP} AND {CY};
        UPDATE members SET duels_won = 1 WHERE {CY}""",
        "duel",
    ),
    "score count": (f"UPDATE score_counts SET games = games + 1 WHERE {ANN}", "counts of scores"),
    "score count removed": (f"DELETE FROM score_counts WHERE {CY}", "counts of scores"),
    "place with its medal": (
        f"""UPDATE entries SET place = 1 WHERE {CUP} AND {BOB};
        UPDATE members SET gold = 1, silver = 0 WHERE {BOB}""",
        "the place",
    ),
    "place behind a deletion": (
        f"UPDATE entries SET place = 3 WHERE {DAILY} AND {BOB}",
        "the place",
    ),
    "analysis": ("UPDATE accounts SET luck = luck + 1, lost = lost + 1", "its analysis"),
    "game's accuracy": ("UPDATE accounts SET accuracy = 100", "its analysis"),
    "entry's accuracy": (f"UPDATE entries SET accuracy = 99.9 WHERE {BOB}", "entry's accuracy"),
    "points": (
        f"""UPDATE entries SET points = 1000 WHERE {DAILY} AND {ANN};
        UPDATE season_points SET points = 1000 WHERE {ANN}""",
        "the points",
    ),
    "points with the field removed": (
        f"""UPDATE entries SET points = 1000 WHERE {DAILY} AND {ANN};
        UPDATE season_points SET points = 1000 WHERE {ANN}; UPDATE contests SET field = NULL""",
        "contest 4",
    ),
    "points without a place": (
        f"""UPDATE entries SET points = 1000 WHERE {DAILY} AND {DI};
        INSERT INTO season_points (server_id, month, player_id, points, days)
        SELECT server_id, '2026-01', player_id, 1000, 1 FROM members WHERE {DI}""",
        "points",
    ),
    "padded field": (
        """UPDATE contests SET field = json_set(field, '$."0"', 9) WHERE id = 4""",
        "the field",
    ),
    "thinned field": (
        """UPDATE contests SET field = json_remove(field, '$."3"') WHERE id = 4""",
        "the field",
    ),
    "season sum": (f"UPDATE season_points SET points = points + 1 WHERE {ANN}", "season's points"),
    "season days": (f"UPDATE season_points SET days = 5 WHERE {ANN}", "season's points"),
    "season place": (f"UPDATE season_points SET place = 1 WHERE {CY}", "follow from the points"),
    "season lost": (f"UPDATE season_points SET place = 2 WHERE {ANN}", "follow from the points"),
}


@pytest.mark.parametrize("forgery", FORGERIES)
async def test_a_forged_figure_is_reported(month, tmp_path, forgery):
    statements, report = FORGERIES[forgery]
    copy = shutil.copytree(month, tmp_path / "copy")
    for statement in statements.split(";"):
        assert sql(copy, f"{statement} RETURNING 1")
    assert report in "\n".join((await audit_directory(copy)).problems)


@pytest.mark.parametrize(
    ("tampering", "report"),
    [
        (
            "UPDATE games SET score = 40",
            "game 1: stored as gave_up 40, but replays as unfinished 3",
        ),
        ("UPDATE games SET moves = moves || ' 1-1'", "replays as illegal"),
        ("UPDATE tallies SET total = 99 WHERE board = 'daily'", "board daily"),
        ("UPDATE entries SET score = 48", "the entry is not the sum"),
        ("UPDATE contests SET seeds = 'x'", "not the one that its contest dealt"),
    ],
)
async def test_the_audit_finds_a_tampered_row(world, ann, tampering, report):
    await score(ann, 3)
    assert await audit_directory(world.settings.data_dir) == (1, [])
    world.sql(tampering)
    assert report in (await audit_directory(world.settings.data_dir)).problems[0]
