"""Between equal totals, more games won decides. Wins are written in, as real ones take long."""

from tests.contests.steps import DAY, crowd, lines, stop_at


async def test_more_wins_rank_higher_in_a_tournament(world, ann, bob, admin):
    cup = await admin.slash("tournament create", name="Cup", deals=1)
    for person in (ann, bob):
        await stop_at(person, await person.press(cup, "Play"), 2)
    world.sql("UPDATE entries SET wins = 1 WHERE player_id = ?", bob.id)
    shown = lines(await ann.slash("tournament show", name="Cup"))
    first, second = (line for line in shown if line.startswith(("🥇", "🥈")))
    assert first.startswith("🥇 Bob")
    assert second.startswith("🥈") and "Ann" in second
    await world.wait(DAY)
    assert dict(world.sql("SELECT player_id, place FROM entries")) == {bob.id: 1, ann.id: 2}


async def test_more_wins_take_a_duel(world, ann, bob):
    duel = await ann.slash("duel", opponent=bob)
    await stop_at(bob, await bob.press(duel, "Accept"), 2)
    world.sql("UPDATE entries SET wins = 1 WHERE player_id = ?", bob.id)
    await stop_at(ann, await ann.press(duel, "Play"), 2)
    results = dict(world.sql("SELECT player_id, result FROM entries"))
    assert results == {bob.id: "won", ann.id: "lost"}


async def test_a_podium_shows_the_wins_that_decided_it(world, admin):
    await admin.slash("tournament create", name="Cup", deals=5)
    crowd(world, 1, ["Ann", "Bob", "Cy"], 226, 0, 5)
    world.sql("UPDATE entries SET wins = 2 WHERE player_id = 1")
    world.sql("UPDATE entries SET score = 200, wins = 1 WHERE player_id = 3")
    await world.wait(DAY)
    assert lines(world.posts()[-1]) == [
        "🥇 Ann · **226** · 2 wins",
        "🥈 Bob · **226** · 0 wins",
        "🥉 Cy · **200**",
    ]


async def test_averages_that_look_equal_share_a_place(world, ann):
    await ann.slash("play")
    for number, (games, total) in enumerate([(300, 12001), (400, 16001)], start=1):
        key = world.channel.guild.id, number
        world.sql("INSERT INTO members (server_id, player_id, name) VALUES (?, ?, 'P')", *key)
        world.sql(
            """INSERT INTO tallies (server_id, player_id, board, games, total, wins)
            VALUES (?, ?, 'classic', ?, ?, 0)""",
            *(*key, games, total),
        )
    shown = lines(await ann.slash("leaderboard", board="average"))
    assert [line.partition(" over")[0] for line in shown[:2]] == ["🥇 P · **40**"] * 2
