"""Leaderboards, statistics, history, verification and moderation."""

import pytest

from bot.engine.records import replay
from bot.services.results.audit import audit_directory
from cogs.results.leaderboard import TITLES
from tests.cases import RECORDS
from tests.strategies import best, casual


async def score(person, cards, command="daily"):
    """Give a game up at that many discards."""
    board = await person.slash(command)
    moves = casual(board.seed)
    enough = next(n for n in range(len(moves)) if replay(board.seed, moves[:n]).score == cards)
    return await person.give_up(await person.make(board, moves[:enough]))


def lines(seen):
    return seen.stored.embeds[0]["description"].split("\n")


@pytest.mark.parametrize("board", TITLES)
async def test_an_empty_board_invites_play(ann, board):
    shown = await ann.slash("leaderboard", board=board)
    assert "`/" in shown.text or "Play" in shown.labels


async def test_pages_turn_ties_share_a_place_and_the_caller_always_shows(world):
    people = [world.person(f"P{n}") for n in range(13)]
    for person, cards in zip(people, [5, 5, 4, 3, 3, 3, 2, 2, 2, 2, 2, 1, 0], strict=True):
        await score(person, cards)
    page = await people[12].slash("leaderboard")
    assert [line.split()[0].strip("*.") for line in lines(page)] == [*"🥇🥇🥉4447777⋯", "13"]
    assert lines(page)[-1] == "**13.** P12 · **0** ◂ you"
    await people[12].press(page, "Next")
    assert lines(page) == ["**7.** P10 · **2**", "**12.** P11 · **1**", "**13.** P12 · **0** ◂ you"]

    own = await people[11].press(page, "‹ Previous")
    assert own.private
    assert "P11 · **1** ◂ you" in own.text
    assert "Page 2 of 2" in page.text
    assert "**5** in 1 day" in (await people[12].pick(page, "week")).text


async def test_servers_never_see_each_others_data(world, ann):
    game = await score(ann, 3, "play")
    await score(ann, 3)
    other = world.add_server()
    there, stranger = world.person("Ann", other, ann.actor.user), world.person("Cy", other)
    for board in TITLES:
        assert "Ann" not in (await stranger.slash("leaderboard", board=board)).text
    assert "No finished games" in (await stranger.slash("stats", player=there)).text
    assert "no game" in (await stranger.slash("verify", game=game.game_id)).text
    assert "no finished games" in (await there.slash("history")).text


async def test_classic_boards_count_wins_and_need_ten_games_for_an_average(ann):
    scores = []
    for games in range(1, 11):
        board = await ann.slash("play")
        assert "Ann ·" not in (await ann.slash("leaderboard", board="average")).text
        moves = best(board.seed) if games < 5 else casual(board.seed)
        await ann.make(board, moves)
        scores.append(replay(board.seed, moves).score)
    await ann.give_up(await ann.slash("play", deal="1"))
    wins, average = scores.count(48), sum(scores) / 10
    assert f"**{wins}** in 10 games" in (await ann.slash("leaderboard", board="wins")).text
    assert f"**{average:.2f}** over 10" in (await ann.slash("leaderboard", board="average")).text

    ranked, practice = (f["value"] for f in (await ann.slash("stats")).stored.embeds[0]["fields"])
    assert ranked.startswith(f"**10 games** · {wins} win")
    assert f"Best 48 · average {average:.1f}" in ranked
    assert sum(int(line.split()[-1]) for line in ranked.split("\n")[2:]) == 10
    assert practice.startswith("**1 game** · 0 wins")

    history = await ann.slash("history")
    assert [line.split()[0] for line in lines(history)] == [f"`{n}`" for n in range(11, 1, -1)]
    await ann.press(history, "Next")
    assert {"Review", "Replay"} <= set((await ann.pick(history, 1)).labels)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("__ann__", r"\_\_ann\_\_"),
        ("**bold** ||x|| [a](https://b.c)", "`**bold** ||x|| [a](https://b.c)`"),
        ("@everyone <@1> <t:1>", "`@\u200beveryone <\u200b@\u200b1> <\u200bt:1>`"),
        ("a``b`", "`` a`\u200b`b` ``"),
        ("\u202eשלום", "\u2068שלום\u2069"),
        ("🎉" * 32, f"`{'🎉' * 32}`"),
        ("x'); DROP TABLE games;--\n# y", "`x'); DROP TABLE games;-- # y`"),
        ("\u200b\u2060", "`(no name)`"),
    ],
)
async def test_names_stay_plain_text(world, ann, name, shown):
    await score(world.person(name), 1)
    assert lines(await ann.slash("leaderboard"))[0] == f"🥇 {shown} · **1**"
    assert world.sql("SELECT name FROM members") == [(name,)]


async def test_a_member_who_left_keeps_their_name_until_a_moderator_hides_them(world, ann, bob):
    moderator = world.person("Mod", moderate_members=True)
    await score(ann, 5)
    await score(bob, 2)
    world.channel.guild.remove_member(ann.actor)
    assert lines(await bob.slash("leaderboard"))[0] == "🥇 Ann · **5**"
    assert "Timeout Members" in (await bob.slash("server hide", player=ann.actor.user)).text
    await moderator.slash("server hide", player=ann.actor.user)
    assert lines(await bob.slash("leaderboard")) == ["🥇 Bob · **2** ◂ you"]
    assert "hidden" in (await bob.slash("stats", player=ann.actor.user)).text
    await moderator.slash("server unhide", player=ann.actor.user)
    assert lines(await bob.slash("leaderboard", board="all"))[0].startswith("🥇 Ann · **5**")


@pytest.mark.parametrize(
    ("options", "answer"),
    [
        ({"record": f"```{RECORDS['a win, one ace in each column'].upper()}```"}, "✅ Won"),
        ({"record": RECORDS["a secret seed"]}, "score of **36**"),
        ({"record": "1 2 2"}, "Move **2** is illegal. Column 2 has no card."),
        ({"record": "@everyone"}, "starts with its seed"),
        ({"record": "1" + " d" * 1001}, "at most 1,000 moves"),
        ({"game": 2**53 - 1}, "no game"),
        ({}, "either"),
    ],
)
async def test_verify_answers_for_what_is_pasted(ann, options, answer):
    assert answer in (await ann.slash("verify", **options)).text


async def test_verify_refuses_an_open_game(ann):
    board = await ann.slash("play")
    assert "still being played" in (await ann.slash("verify", game=board.game_id)).text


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


async def test_verify_shows_a_tampered_game_for_what_it_is(world, ann):
    board = await score(ann, 3, "play")
    world.sql("UPDATE games SET score = 48, outcome = 'won'")
    assert "does not verify" in (await ann.slash("verify", game=board.game_id)).text
