"""Exporting and deleting a player's data, and a server's."""

import json

from bot.services.results.audit import audit_directory

DAY = 86400


async def erase(person):
    screen = await person.slash("privacy")
    await person.press(screen, "Delete my data")
    return await person.press(screen, "Yes")


def tables_holding(world, number):
    tables = [name for (name,) in world.sql("SELECT name FROM sqlite_master WHERE type = 'table'")]
    return [t for t in tables if any(number in row for row in world.sql(f"SELECT * FROM {t}"))]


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
    await ann.press(classic, "Review")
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
    assert "deleted their data" in (await bob.press(duel, "Rematch")).text


async def test_deleting_in_mid_duel_lets_the_other_finish(world, ann, bob):
    duel = await ann.slash("duel")
    board = await bob.press(duel, "Accept")
    await erase(ann)
    await bob.play_out(board)
    assert "🏆 Bob" in duel.text


async def test_a_servers_data_goes_30_days_after_removal_and_not_for_an_outage(world, ann):
    left, stayed = world.channel.guild.id, world.add_server()
    for person in (ann, world.person("Bob", stayed), world.in_dm(ann)):
        await person.give_up(await person.slash("play"))
    await ann.give_up(await ann.slash("daily"))
    world.env.backend.remove_guild(left)
    world.env.backend.emit("GUILD_DELETE", {"id": str(stayed.guild.id), "unavailable": True})
    await world.env.settle()
    for days, kept in ((29, True), (2, False)):
        await world.wait(days * DAY)
        await world.env.advance_time(600)
        assert bool(tables_holding(world, left)) == kept
    assert world.sql("SELECT server_id FROM games ORDER BY id") == [(stayed.guild.id,), (0,)]


async def test_a_removal_while_offline_is_noticed_and_coming_back_undoes_it(world, ann):
    await ann.give_up(await ann.slash("play"))
    guilds = world.env.backend.guilds
    away = guilds.pop(world.channel.guild.id)
    await world.restart()
    assert world.sql("SELECT removed_at IS NOT NULL FROM servers") == [(1,)]
    guilds[away.id] = away
    await world.restart(at=world.now() + 40 * DAY)
    assert "**1 game**" in (await ann.slash("stats")).text
