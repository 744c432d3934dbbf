"""/server export, read as a spreadsheet would read it."""

import csv
import io
import random
import zipfile

import pytest

from bot.engine.records import replay
from bot.engine.reference import reference_scores
from tests.habits import DAY, erase, finish_daily
from tests.strategies import casual


@pytest.fixture
def host(world):
    return world.person("Host", manage_guild=True, manage_events=True, moderate_members=True)


async def download(person, **options):
    answer = await person.slash("server export", **options)
    assert answer.private
    (file,) = answer.handle.attachments
    return await file.read()


def read(data, delimiter=","):
    assert data.startswith(b"\xef\xbb\xbf"), "without its mark, Excel does not read UTF-8"
    text = io.StringIO(data.decode("utf-8-sig"), newline="")
    return list(csv.DictReader(text) if delimiter == "," else csv.reader(text, delimiter=delimiter))


async def test_it_has_the_closed_results_of_this_server_alone(world, host, ann, bob):
    board = await finish_daily(ann)
    await bob.give_up(await bob.slash("daily"))
    await finish_daily(world.person("Far", world.add_server()))
    await ann.give_up(await ann.slash("play"))
    assert read(await download(host)) == []
    await world.wait(DAY)
    await finish_daily(ann)
    first, second = read(await download(host))
    score = replay(board.seed, casual(board.seed)).score
    others = [0, *reference_scores(board.seed)]
    points = 100 * sum((other < score) + (other == score) / 2 for other in others) / len(others)
    assert float(first["season_points"]) == pytest.approx(points, abs=0.051)
    columns = ["date", "kind", "user_id", "name", "place", "score", "games"]
    assert [[row[column] for column in columns] for row in (first, second)] == [
        ["2026-01-01", "daily", f"<@{ann.id}>", "Ann", "1", str(score), "1"],
        ["2026-01-01", "daily", f"<@{bob.id}>", "Bob", "2", "0", "1"],
    ]


async def test_one_season_or_tournament_can_be_chosen_and_a_cancelled_one_is_left_out(
    world, host, ann
):
    await world.wait(until="2026-01-31 12:00")
    for name in ("Cup", "Off"):
        news = await host.slash("tournament create", name=name, deals=1)
        await ann.give_up(await ann.press(news, "@enter"))
    await host.press(await host.slash("tournament cancel", name="Off"), "@stop")
    for name in ("Cup", "Off"):
        assert "has closed" in (await host.slash("server export", tournament=name)).text
    for _ in range(2):
        await finish_daily(ann)
        await world.wait(DAY)

    async def contests(**options):
        return [(row["kind"], row["date"]) for row in read(await download(host, **options))]

    cup, january = ("tournament", "2026-02-01"), ("daily", "2026-01-31")
    assert await contests() == [cup, january, ("daily", "2026-02-01")]
    assert await contests(season="january") == [january]
    assert await contests(tournament="cup") == [cup]
    assert "Pick one" in (await host.slash("server export", season="2026")).text
    both = await host.slash("server export", season="2026-01", tournament="Cup")
    assert "not both" in both.text
    await host.slash("preferences", language="fr")
    for typed in ("février 2026", "fevrier", "February"):
        assert list((await host.suggestions("server export", "season", typed)).values()) == [
            "2026-02"
        ]


async def test_names_stay_text(world, host):
    risky = ["=1+1", "+1", "-2", "@SUM(A1)", "007", "1/2", "TRUE", "Mar 5", " =1", "＝1+1"]
    plain = ["Zoë", "李", 'a,"b"']
    news = await host.slash("tournament create", name="=2+2", deals=1)
    for name in (*risky, *plain, "a;=1+1"):
        await world.person(name).press(news, "@enter")
    await world.wait(DAY)
    data = await download(host)
    rows = read(data)
    assert [row["name"] for row in rows[:-1]] == [f"'{name.strip()}" for name in risky] + plain
    assert {row["contest"] for row in rows} == {"'=2+2"}
    cells = [cell for row in read(data, ";") for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


async def test_a_name_like_a_date_or_a_truth_in_any_language_stays_text(world, host):
    risky = ["Dez 12", "März 5", "déc. 12", "dic-12", "out 3", "maio de 2020", "Mar 5, 20", "WAHR"]
    plain = ["Dezi 12", "Agent 7", "Maia", "שלום"]
    news = await host.slash("tournament create", name="גביע", deals=1)
    for name in (*risky, *plain):
        await world.person(name).press(news, "@enter")
    await world.wait(DAY)
    rows = read(await download(host, tournament="גביע"))
    assert [row["name"] for row in rows] == [f"'{name}" for name in risky] + plain
    assert {row["contest"] for row in rows} == {"גביע"}


async def test_a_reader_with_a_decimal_comma_also_gets_a_file_with_semicolons(world, host):
    for name in ("Dr. A;B", "a,=1+1"):
        await finish_daily(world.person(name))
    await world.wait(DAY)
    released = read(await download(host))
    for language in ("de", "es", "fr", "pt-BR"):
        await host.slash("preferences", language=language)
        answer = await host.slash("server export")
        commas, semicolons = [await file.read() for file in answer.handle.attachments]
        assert "`results-semicolons.csv`" in answer.text
        assert [it | {"contest": ""} for it in read(commas)] == [
            it | {"contest": ""} for it in released
        ]
        header, *lines = read(semicolons, ";")
        assert header == list(released[0])
        rows = [dict(zip(header, line, strict=True)) for line in lines]
        assert [row["name"] for row in rows] == ["Dr. A;B", "a,'=1+1"]
        for row, other in zip(rows, released, strict=True):
            assert "." in other["season_points"]
            assert row["season_points"] == other["season_points"].replace(".", ",")
        await world.wait(600)


async def test_a_hidden_player_is_marked_and_a_deleted_one_is_gone(world, host, ann, bob):
    for person in (ann, bob):
        await finish_daily(person)
    await world.wait(DAY)
    await host.slash("server hide", player=ann)
    await erase(bob)
    assert [(row["name"], row["hidden"]) for row in read(await download(host))] == [("Ann", "1")]


async def test_the_rules_of_a_contest_are_named(world, host, ann):
    news = await host.slash("tournament create", name="Cup", deals=1, rules="firing-squad")
    await ann.press(news, "@enter")
    await world.wait(DAY)
    (row,) = read(await download(host))
    assert "squad" in " ".join(row.values()).lower()


async def test_it_is_for_managers(ann):
    refusal = await ann.slash("server export")
    assert "Manage Server" in refusal.text
    assert not refusal.handle.attachments


@pytest.mark.sweep
async def test_100_000_results_fit_one_upload(world, host):
    world.alter_interactions(lambda payload: payload.update(attachment_size_limit=10 * 2**20))
    await host.slash("server settings", hour=1)
    chance, server_id = random.Random(1), world.channel.guild.id
    world.sql("BEGIN")
    for day in range(1, 5):
        world.sql(
            """INSERT INTO contests (server_id, kind, name, deals, seeds, state, starts_at, ends_at,
            day_number, scored) VALUES (?, 'daily', ?, 1, '1', 'closed', 0, 86400, ?, 1)""",
            *(server_id, f"2025-12-{day:02}", day),
        )
    for _ in range(25_000):
        name = "".join(chr(chance.randrange(0x4E00, 0x9FFF)) for _ in range(32))
        sql = "INSERT INTO members (server_id, player_id, name) VALUES (?, ?, ?)"
        world.sql(sql, server_id, chance.randrange(10**18, 2 * 10**18), name)
    world.sql(
        """INSERT INTO entries (contest_id, player_id, score, finished, place, points)
        SELECT id, player_id, (player_id + id) % 49, 1, player_id / id % 25000 + 1,
        player_id / id % 1001 FROM contests, members"""
    )
    world.sql("COMMIT")
    data = await download(host)
    assert len(data) <= 10 * 2**20
    rows = read(zipfile.ZipFile(io.BytesIO(data)).read("results.csv"))
    assert len({(row["date"], row["user_id"]) for row in rows}) == len(rows) == 100_000
