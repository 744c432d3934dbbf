"""Between equal totals, more games won decides. Wins are written in, as real ones take long."""

from tests.contests.steps import DAY, lines, stop_at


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
