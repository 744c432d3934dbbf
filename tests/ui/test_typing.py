"""What people type, through the real commands, and how autocomplete shows its reading."""

import pytest

from tests.cases import rows

CREATE, SETTINGS = "tournament create", "server settings"


def cases(field):
    return [(typed, right) for name, typed, _, right in rows("typed") if name == field]


@pytest.fixture
async def paris(world, admin):
    """A manager of a server in Paris, at 14:00 there on Friday 25 December 2026."""
    world.jump_to("2026-12-25 13:00")
    await admin.slash(SETTINGS, timezone="Paris")
    return admin


async def test_every_way_of_typing_a_deal_starts_that_deal(ann):
    for typed, right in cases("deal"):
        board = await ann.slash("play", deal=typed)
        assert board.seed == right, typed
        await ann.give_up(board)


async def test_every_way_of_pasting_a_record_verifies_it_or_asks(ann):
    for typed, right in cases("record"):
        answer = await ann.slash("verify", record=typed)
        if right == "ask":
            assert not answer.stored.embeds, typed
            assert "99" in answer.text
        else:
            assert f"unfinished, with a score of **{right.split()[1]}**" in answer.text, typed
            assert answer.text.endswith("Record\n1 2 d 4 3 2 1-2")


async def test_a_start_is_shown_as_it_is_read(paris):
    for typed, shown in {
        "tomorrow 6pm": "Sat 26 Dec 2026, 18:00",
        "1800 hrs": "Fri 25 Dec 2026, 18:00",
        "in five minutes": "Fri 25 Dec 2026, 14:05",
        "22/1/27 4pm": "Fri 22 Jan 2027, 16:00",
    }.items():
        assert list(await paris.suggestions(CREATE, "start", typed)) == [f"{shown} (Europe/Paris)"]
    assert await paris.suggestions(CREATE, "start", "now") == {"Now": "now"}


async def test_a_length_is_shown_as_it_is_read(paris):
    for typed, shown in {
        "90m": "1 hour and 30 minutes",
        "two hours": "2 hours",
        ".5h": "30 minutes",
        "1d12h": "1 day and 12 hours",
    }.items():
        assert list(await paris.suggestions(CREATE, "length", typed)) == [shown]


async def test_a_zone_is_shown_with_the_time_there(paris):
    for typed, zone, clock in (
        ("New York City", "America/New_York", "08:00"),
        ("UTC+05:30", "Asia/Kolkata", "18:30"),
        ("London, Ontario", "America/Toronto", "08:00"),
        ("Germany", "Europe/Berlin", "14:00"),
    ):
        shown, value = next(iter((await paris.suggestions(SETTINGS, "timezone", typed)).items()))
        assert value == zone
        assert shown.endswith(f" · {clock} now")


@pytest.mark.parametrize("part", [0, 1], ids=["what is shown", "what is sent"])
async def test_a_suggestion_gives_the_tournament_that_it_showed(world, paris, part):
    """Discord sends a suggestion's name in place of its value if the field is touched again."""
    (start,) = (await paris.suggestions(CREATE, "start", "tomorrow 6pm")).items()
    (length,) = (await paris.suggestions(CREATE, "length", "90m")).items()
    answer = await paris.slash(CREATE, name="Cup", start=start[part], length=length[part])
    begins = 1798304400  # 17:00 UTC on 26 December 2026
    found = world.sql("SELECT starts_at, ends_at FROM contests WHERE kind = 'tournament'")
    assert found == [(begins, begins + 5400)], answer.text


async def test_a_zone_is_accepted_as_its_suggestion_shows_it(paris):
    shown = next(iter(await paris.suggestions(SETTINGS, "timezone", "Tokyo")))
    answer = await paris.slash(SETTINGS, timezone=shown)
    assert "**Time zone:** `Asia/Tokyo`" in answer.text


async def test_what_cannot_be_read_is_flagged_and_never_replaced_by_a_guess(paris):
    for command, option, typed in (
        (CREATE, "start", "Friday 5 Jan 6pm"),
        (CREATE, "start", "🎲" * 50),
        (CREATE, "length", "a while"),
        (SETTINGS, "timezone", "qqqzzz"),
    ):
        shown, value = next(iter((await paris.suggestions(command, option, typed)).items()))
        assert shown.startswith("⚠️ "), typed
        assert value == typed


async def test_a_question_is_followed_only_by_what_the_text_could_mean(paris):
    for option, typed, meanings in (
        ("start", "20:15 Uhr", []),
        ("start", "tomorrow", []),
        ("start", "tomorrow 6:30", ["Sat 26 Dec 2026, 06:30", "Sat 26 Dec 2026, 18:30"]),
        ("start", "18h30", ["Fri 25 Dec 2026, 18:30", "Sat 26 Dec 2026, 08:30"]),
        ("length", "a while", []),
        ("length", "90", ["1 hour and 30 minutes", "3 days and 18 hours"]),
        ("length", "2", ["2 hours", "2 days"]),
    ):
        warning, *rest = await paris.suggestions(CREATE, option, typed)
        assert warning.startswith("⚠️ "), typed
        assert [name.removesuffix(" (Europe/Paris)") for name in rest] == meanings


async def test_the_day_offered_first_is_the_day_that_sending_opens(world, paris):
    for _ in range(4):
        await paris.slash("daily")
        await world.wait(86400)
    for typed, day in (("2 days ago", "Sun 27 Dec 2026"), ("sat", "Sat 26 Dec 2026")):
        assert next(iter(await paris.suggestions("daily", "day", typed))).startswith(day)
        assert day in (await paris.slash("daily", day=typed)).text
    warning, *past = await paris.suggestions("daily", "day", "blorp")
    assert warning.startswith("⚠️ ")
    assert len(past) == 4


async def test_an_empty_field_suggests_the_usual_choices(paris):
    assert "1 day" in await paris.suggestions(CREATE, "length", "")
    first = next(iter(await paris.suggestions(CREATE, "start", "")))
    assert first == "Fri 25 Dec 2026, 18:00 (Europe/Paris)"
