"""Exporting and deleting a player's data."""

import gzip
import json

import pytest

from bot.services.results.audit import audit_directory
from bot.services.turns import GAME_GONE
from tests.contests.steps import (
    DAY,
    duel_to,
    erase,
    score,
    tables_holding,
    turn_on,
)
from tests.world import World


def links(screen):
    buttons = [each for row in screen.handle.components for each in row["components"]]
    return {each["label"]: each["url"] for each in buttons if "url" in each}


async def test_with_no_settings_it_names_the_owner_and_uses_the_portals_links(world, ann):
    app = world.env.bot.application
    screen = await ann.slash("privacy")
    assert links(screen) == {}
    assert "Whoever runs this bot can read" in screen.text
    contact = await ann.press(screen, "Report a problem")
    assert contact.private
    assert f"run by <@{app.owner.id}>" in contact.text

    app.privacy_policy_url, app.terms_of_service_url = "https://a.invalid/p", "https://a.invalid/t"
    screen = await ann.slash("privacy")
    assert links(screen) == {"Privacy policy": "https://a.invalid/p"}
    details = await ann.press(screen, "Details")
    assert links(details) == {"Terms of service": "https://a.invalid/t"}
    assert "30 days after it removed me" in details.text


async def test_the_hosts_addresses_come_first(tmp_path, errors):
    addresses = {"privacy_url": "https://a.invalid/own", "support_url": "https://a.invalid/help"}
    async with World(tmp_path, **addresses).running() as world:
        world.env.bot.application.privacy_policy_url = "https://a.invalid/portal"
        screen = await world.person("Ann").slash("privacy")
        assert list(links(screen).values()) == list(addresses.values())


async def test_an_export_holds_the_players_own_games_and_no_open_seed(world, bob):
    ann = world.person('=A1 "Ann"')
    await ann.slash("preferences", auto_discard=True)
    done = await ann.give_up(await ann.slash("play", deal="1"))
    await ann.slash("play")
    await bob.give_up(await bob.slash("play"))
    export = await ann.press(await ann.slash("privacy"), "Export")
    data = json.loads(await export.handle.attachments[0].read())
    assert export.private
    assert {game["id"]: game["record"] for game in data["games"]} == {done.game_id: "1 2", 2: None}
    assert data["members"][0]["name"] == '=A1 "Ann"'
    assert data["preferences"]["auto_discard"] is True


async def test_deleting_asks_first_and_gives_no_second_attempt(world, ann, bob):
    await ann.slash("preferences", auto_discard=True)
    classic = await ann.give_up(await ann.slash("play"))
    await ann.press(await ann.press(classic, "Review"), "Could it be won?")
    board = await ann.slash("daily")
    await bob.play_out(await bob.slash("daily"))
    screen = await ann.slash("privacy")
    await ann.press(screen, "Delete my data")
    await ann.press(screen, "Keep my data")
    assert "games" in tables_holding(world, ann.id)

    await erase(ann)
    assert tables_holding(world, ann.id) == ["spent_entries"]
    assert world.sql("SELECT * FROM reviews") == []
    assert "only one attempt" in (await ann.slash("daily")).text
    assert "no longer stored" in (await ann.press(board, "Deal")).text
    await world.wait(DAY)
    assert tables_holding(world, ann.id) == []
    assert "Deal" in (await ann.slash("daily")).labels
    assert await audit_directory(world.settings.data_dir) == (1, [])


async def test_deleting_and_hiding_leave_other_places_medals_and_duels_alone(
    world, ann, bob, admin
):
    news = await admin.slash("tournament create", name="Cup", deals=1, length="1h")
    duel = await ann.slash("duel", opponent=bob)
    for board in (await bob.press(duel, "Accept"), await bob.press(news, "Play")):
        await bob.give_up(await bob.make(board, "d d"))
    for message in (duel, news):
        await ann.play_out(await ann.press(message, "Play"))
    await admin.play_out(await admin.press(news, "Play"), style=3)
    await world.wait(3600)
    others = "SELECT * FROM entries JOIN members USING (player_id) WHERE player_id != ?"
    before = world.sql(others, ann.id)
    assert "Ann" in news.text

    await admin.slash("server hide", player=ann)
    assert "Ann" not in news.text + duel.text
    for board in ("medals", "fame"):
        assert "Ann" not in (await bob.slash("leaderboard", board=board)).text
    await admin.slash("server unhide", player=ann)
    assert "Ann" in news.text

    await erase(ann)
    assert world.sql(others, ann.id) == before
    assert "Ann" not in news.text + duel.text
    assert tables_holding(world, ann.id) == []
    assert "Rematch" not in duel.labels
    duel_id = duel.control("@games")["custom_id"].split(":")[1]
    assert "deleted their data" in (await bob.press_id(duel, f"rematch:{duel_id}")).text
    assert await world.audit() == []


async def test_deleting_in_mid_duel_lets_the_other_finish(world, ann, bob):
    duel = await ann.slash("duel")
    board = await bob.press(duel, "Accept")
    await erase(ann)
    await bob.play_out(board)
    assert "🏆 Bob" in duel.text


async def test_an_export_too_large_for_a_plain_file_is_compressed_and_whole(world, ann):
    board = await ann.play_out(await ann.slash("play"))
    columns = "server_id, player_id, kind, seed, private, moves, marks, outcome, score, started_at"
    world.sql(
        f"""WITH RECURSIVE copies (n) AS (
            SELECT 2 UNION ALL SELECT n + 1 FROM copies WHERE n < 12000)
        INSERT INTO games ({columns}) SELECT {columns} FROM games, copies"""
    )
    export = await ann.press(await ann.slash("privacy"), "Export")
    (file,) = export.handle.attachments
    assert file.filename == "aces-up.json.gz"
    games = json.loads(gzip.decompress(await file.read()))["games"]
    assert sorted(game["id"] for game in games) == list(range(1, 12001))
    assert {game["record"] for game in games} == {f"{board.seed} {board.moves}"}


async def test_a_deleted_name_leaves_the_posts_that_were_sent(world, ann, bob):
    await turn_on(world)
    await duel_to(ann, bob, 2, 1)
    await score(ann, 3)
    await world.wait(DAY)
    assert sum("Ann" in post.text for post in world.posts()) >= 2
    await erase(ann)
    assert not any("Ann" in post.text or str(ann.id) in post.text for post in world.posts())


@pytest.mark.parametrize("hidden", [False, True])
async def test_a_deleted_games_board_says_that_it_is_gone(ann, bob, admin, hidden):
    board = await ann.slash("play", deal="11")
    if hidden:
        await admin.slash("server hide", player=ann)
        board = await ann.press(board, "Deal")
        await admin.slash("server unhide", player=ann)
    await erase(ann)
    await bob.slash("play")
    assert GAME_GONE in (await ann.press(board, "Discard all")).text
