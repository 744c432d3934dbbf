"""Nobody is in two duels at once."""


async def test_a_duellist_cannot_accept_a_second_challenge(world, ann, bob):
    first = await ann.slash("duel", opponent=bob)
    second = await world.person("Cy").slash("duel")
    board = await bob.press(first, "Accept")
    assert "Finish your other duel first" in (await bob.press(second, "Accept")).text
    assert world.sql("SELECT state FROM contests ORDER BY id") == [("open",), ("invited",)]
    await bob.give_up(board)
    assert "Deal" in (await bob.press(second, "Accept")).labels
