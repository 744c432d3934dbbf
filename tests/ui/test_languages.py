"""Who is answered in which language. Expected sentences come from the catalogues."""

from datetime import UTC, date, datetime, timedelta

import pytest

from bot import locales
from bot.ui.words import day_name, say, speaking
from cogs.play import luck
from scripts import words
from tests.contests.steps import DAY, HOUR, housekeeping, score, stop_at, titles, turn_on
from tests.limits import utf16_length
from tests.storage.released import Released
from tests.world import READING_SECONDS, stock_pool

LOCALES = {"de": "de", "es-ES": "es", "es-419": "es", "fr": "fr", "pt-BR": "pt-BR"}
LANGUAGES = sorted(set(LOCALES.values()))
each_language = pytest.mark.parametrize("language", LANGUAGES)
CREATE, SETTINGS = "tournament create", "server settings"
UNKNOWN_BUTTON = (
    "That button no longer works, but nothing is lost: `/play`, `/daily` or `/puzzle` "
    "brings back a game in progress. `/help` lists the commands."
)
AUTO_IS_OFF = "**Auto-discard is off.**"


def said(language, message, /, **facts):
    with speaking(language):
        translated = say(message, **facts)
    assert (translated == say(message, **facts)) == (language == "en"), message
    return translated


def shows(seen, language, message):
    return any(said(language, message) in part for part in (seen.text, *seen.labels))


def named(language, day):
    with speaking(language):
        return day_name(day)


@pytest.fixture
def discord_locales(world):
    return set_locales(world)


def set_locales(world):
    """By the id of a person or a server. A language will do for its first locale."""
    chosen = {}

    def locale_of(number):
        name = chosen.get(int(number), "en-US")
        return "es-ES" if name == "es" else name

    def change(payload):
        payload["locale"] = locale_of(payload.get("member", payload)["user"]["id"])
        if payload.get("guild_id"):
            payload["guild_locale"] = locale_of(payload["guild_id"])

    world.alter_interactions(change)
    return chosen


# A player's own screens


async def test_own_screens_follow_the_discord_locale(world, discord_locales):
    discord_locales[world.channel.guild.id] = "fr"
    for locale, language in {**LOCALES, "en-GB": "en", "ja": "en", "tlh": "en"}.items():
        person = world.person("Ann")
        discord_locales[person.id] = locale
        for where in (person, world.in_dm(person)):
            board = await where.slash("play", deal="1")
            assert shows(board, language, "Discard all"), locale
            assert shows(await where.press(board, "@more"), language, "Give up"), locale
            assert shows(await where.press_id(board, "nonsense"), language, UNKNOWN_BUTTON), locale


async def test_a_board_changes_language_with_discord_in_the_middle_of_a_game(ann, discord_locales):
    board = await ann.slash("play", deal="1")
    discord_locales[ann.id] = "de"
    assert shows(await ann.make(board, "2"), "de", "Discard all")


async def test_a_preference_beats_discord_everywhere_until_it_is_dropped(
    world, ann, discord_locales
):
    discord_locales[ann.id] = "de"
    assert shows(await ann.slash("preferences", language="fr"), "fr", AUTO_IS_OFF)
    await ann.slash("preferences", text_board=True)
    await world.restart()
    assert shows(await world.in_dm(ann).slash("play"), "fr", "Discard all")
    page = await ann.slash("preferences")
    assert shows(await ann.pick(page, "en"), "en", AUTO_IS_OFF)
    assert shows(await ann.slash("play"), "en", "Discard all")
    assert shows(await ann.pick(page, "auto"), "de", AUTO_IS_OFF)
    await world.restart()
    assert shows(await ann.slash("play"), "de", "Discard all")


async def test_a_preference_is_deleted_with_the_rest(ann):
    await ann.slash("preferences", language="fr")
    page = await ann.slash("privacy")
    await ann.press(await ann.press(page, "@erase?"), "@erase")
    assert shows(await ann.slash("preferences"), "en", AUTO_IS_OFF)


async def test_players_at_the_same_moment_each_keep_their_language(world, discord_locales):
    people = {language: world.person("Ann") for language in ("en", *LANGUAGES)}
    discord_locales.update({it.id: "ja" if key == "en" else key for key, it in people.items()})

    backend, heard, boards = world.env.backend, [], {}
    world.alter_interactions(heard.append)
    for language, person in people.items():
        boards[language] = await person.slash("play", deal="1")
        await person.press(boards[language], "@deal")
    presses = heard[1::2]

    # SimCord's people act one at a time, so these presses are fed to the bot directly.
    for route in ("@deal", "@hint", "@undo", "@all"):
        await world.env.advance_time(READING_SECONDS)
        before = [(board.text, board.labels) for board in boards.values()]
        for person, board, old in zip(people.values(), boards.values(), presses, strict=True):
            new = backend.new_interaction(3, world.channel.id, person.id, world.channel.guild.id)
            new.source_message_id = board.id
            data = {**old["data"], "custom_id": board.control(route)["custom_id"]}
            payload = {**old, "id": str(new.id), "token": new.token, "data": data}
            backend.emit("INTERACTION_CREATE", payload)
        await world.env.settle()
        for (language, board), earlier in zip(boards.items(), before, strict=True):
            assert (board.text, board.labels) != earlier, route
            assert shows(board, language, "Discard all"), route
            assert said(language, "Game {game}", game=str(board.game_id)) in board.text, route


async def test_a_bystander_is_refused_in_their_own_language(ann, bob, discord_locales):
    discord_locales.update({ann.id: "de", bob.id: "fr"})
    board = await ann.slash("play", deal="1")
    before = board.text
    french = (await bob.press(board, 1)).text
    discord_locales[bob.id] = "en-US"
    english = (await bob.press(board, 1)).text
    discord_locales[bob.id] = "de"
    assert len({french, english, (await bob.press(board, 1)).text}) == 3
    assert board.text == before


@pytest.fixture
def german_with_holes(tmp_path_factory, monkeypatch):
    catalogue, folder = words.updated("de", words.extract()), tmp_path_factory.mktemp("locales")
    catalogue.delete("Discard all")
    catalogue.get("💡 Hint").string = ""
    catalogue.get("**{count} deal** left").string = ("", "")
    (folder / "de.mo").write_bytes(words.written(catalogue)[1])
    monkeypatch.setattr(locales, "FOLDER", folder)
    locales.catalogue.cache_clear()
    yield
    locales.catalogue.cache_clear()


async def test_a_missing_entry_or_file_falls_back_to_english(
    german_with_holes, ann, bob, discord_locales
):
    discord_locales.update({ann.id: "de", bob.id: "fr"})
    board = await ann.slash("play", deal="1")
    assert {said("de", "Deal"), "Discard all", "Hint"} <= set(board.labels)
    assert "**12 deals** left" in board.text
    assert "Deal" in (await bob.slash("play", deal="1")).labels


async def test_a_catalogue_is_loaded_only_when_it_is_used(world, ann, bob, discord_locales):
    await world.env.settle()
    await ann.press(await ann.slash("play", deal="1"), "@hint")
    await ann.slash("help")
    assert locales.catalogue.cache_info().currsize == 1  # English, which is empty
    discord_locales[bob.id] = "de"
    await bob.slash("play")
    assert locales.catalogue.cache_info().currsize == 2


# What everyone sees


@pytest.mark.parametrize(("locale", "language"), [*LOCALES.items(), ("ja", "en")])
async def test_a_new_server_starts_in_its_discord_locale_and_keeps_it(
    world, discord_locales, locale, language
):
    discord_locales[world.channel.guild.id] = locale
    await turn_on(world)
    assert shows(world.posts()[-1], language, "Results")
    await housekeeping(world)
    discord_locales[world.channel.guild.id] = "en-US" if language != "en" else "de"
    await world.restart()
    await turn_on(world)
    await world.wait(DAY)
    assert named(language, date(2026, 1, 2)) in titles(world.posts())[-1]


async def test_a_new_servers_language_survives_a_restart_just_after_its_setup(
    world, discord_locales
):
    discord_locales[world.channel.guild.id] = "de"
    await turn_on(world)
    await world.restart()
    await world.wait(DAY)
    assert named("de", date(2026, 1, 2)) in titles(world.posts())[-1]


async def test_a_server_stored_in_format_1_stays_english(tmp_path, errors):
    stock_pool(tmp_path)
    async with Released(tmp_path).running() as world:
        world.populate()
        ann = world.people[0]
        set_locales(world).update({world.channel.guild.id: "de", ann.id: "de"})
        await world.upgrade()
        board = await ann.slash("daily")
        assert shows(board, "de", "Discard all")
        await ann.play_out(board)
        assert shows(await ann.press(board, "@share"), "en", "Play today's daily")
        await world.wait(DAY)
        assert "Daily · Fri 2 Jan 2026" in titles(world.posts())


@pytest.fixture
async def french_server(world, discord_locales, ann, bob, admin):
    """Where everyone's own language is another."""
    discord_locales.update({ann.id: "de", bob.id: "es", admin.id: "pt-BR"})
    page = await admin.slash(SETTINGS, channel=world.channel, language="fr")
    assert said("pt-BR", "**Language of posts:** {language}", language="Français") in page.text
    return page


async def test_each_server_has_its_posts_in_its_own_language(world, admin, french_server):
    elsewhere = world.add_server()
    await turn_on(world, elsewhere, language="de")
    await world.wait(DAY)
    assert named("fr", date(2026, 1, 2)) in titles(world.posts())[-1]
    assert named("de", date(2026, 1, 2)) in titles(world.posts(elsewhere))[-1]
    await admin.pick(await admin.pick(french_server, "language"), "es", "language")
    await world.wait(DAY)
    assert named("es", date(2026, 1, 3)) in titles(world.posts())[-1]


async def test_a_post_opens_a_players_own_screen_and_stays_as_it_is(world, ann, french_server):
    post = world.posts()[-1]
    board = await ann.press(post, "@daily")
    assert shows(board, "de", "Discard all")
    before = post.text
    await ann.play_out(board)
    await world.wait(HOUR)
    assert post.text != before
    assert shows(post, "fr", "Results")


async def test_a_share_and_a_scorecard_are_in_the_servers_language(world, ann, bob, french_server):
    share = await ann.press(await score(ann, 3), "@share")
    assert named("fr", date(2026, 1, 1)) in share.text
    assert shows(share, "fr", "Play today's daily")

    ending = await ann.play_out(await ann.slash("play", deal="2"))
    card = await ann.press(await ann.pick(await ann.slash("history"), ending.game_id), "@beat")
    assert shows(card, "fr", "⚔️ Beat my score")
    assert shows(await bob.press(card, "@attempt"), "es", "Discard all")
    await bob.press(card, "@refresh")
    assert shows(card, "fr", "Refresh")
    await world.wait(HOUR)
    assert shows(card, "fr", "Refresh")


async def test_a_share_in_dms_is_in_the_players_language(world, ann, discord_locales):
    discord_locales[ann.id] = "de"
    alone = world.in_dm(ann)
    assert shows(await alone.press(await score(alone, 3), "@share"), "de", "Refresh")


async def test_a_duel_is_in_the_servers_language_whoever_presses(world, ann, bob, french_server):
    duel = await ann.slash("duel", opponent=bob)
    assert shows(duel, "fr", "Accept")
    board = await bob.press(duel, "@accept")
    assert shows(board, "es", "Discard all")
    assert said("fr", "Play") in duel.labels
    await stop_at(bob, board, 2)
    await stop_at(ann, await ann.press(duel, "@enter"), 3)
    await world.wait(HOUR)
    assert shows(duel, "fr", "Rematch")
    assert shows(await ann.press(duel, "@rematch"), "fr", "Accept")


async def test_a_tournament_is_in_the_servers_language(world, ann, french_server):
    boss = world.person("Boss", manage_events=True)
    news = await boss.slash(CREATE, name="Cup", deals=1, start="in 1 hour", length="2h")
    await world.wait(HOUR)
    assert said("fr", "Play") in news.labels
    assert said("fr", "Play") in world.posts()[-1].labels
    assert shows(await ann.press(news, "@enter"), "de", "Discard all")


# Commands


def parts_of(command, path=""):
    path = f"{path} {command['name']}"
    yield path, command
    for option in command.get("options", ()):
        yield from parts_of(option, path)


@pytest.fixture
async def synced(world):
    """Every command, group and option, as Discord was told of it."""
    await world.env.settle()
    *_, sent = (r.json for r in world.env.http_requests if r.method == "PUT")
    return dict(part for command in sent for part in parts_of(command))


async def test_commands_keep_their_names_and_have_their_descriptions_translated(synced):
    assert " tournament create start" in synced
    for path, part in synced.items():
        assert not part.get("name_localizations"), path
        descriptions = part.get("description_localizations", {})
        assert set(LOCALES) <= set(descriptions), path
        assert not any(locale.startswith("en") for locale in descriptions), path
        for locale, language in LOCALES.items():
            assert descriptions[locale] == said(language, part["description"]), path
        assert [it for it in descriptions.values() if not 0 < utf16_length(it) <= 100] == []


async def test_choices_are_translated_but_for_numbers_and_the_names_of_languages(synced):
    source, checked = words.extract(), 0
    for path, part in synced.items():
        choices = part.get("choices", ())
        for choice in choices:
            if choice["name"].isdigit() or choice["value"] in locales.LANGUAGES:
                assert not choice.get("name_localizations"), path
            else:
                assert source.get(choice["name"]), f"{path}: {choice['name']} is in no catalogue"
                checked += 1
        for locale, language in LOCALES.items():
            names = [it.get("name_localizations", {}).get(locale, it["name"]) for it in choices]
            with speaking(language):
                assert names == [say(it["name"]) for it in choices], path
            assert len(set(names)) == len(names), path
            assert all(0 < utf16_length(name) <= 100 for name in names), path
    assert checked > 25
    easy = synced[" play difficulty"]["choices"][0]
    assert easy["name_localizations"]["de"] == said("de", "easy")


async def test_no_command_is_too_long_for_discord_in_its_longest_translations(synced):
    def longest(part, key):
        return max(map(len, [part.get(key, ""), *part.get(f"{key}_localizations", {}).values()]))

    def size(part):
        inner = [*part.get("options", ()), *part.get("choices", ())]
        own = longest(part, "name") + longest(part, "description") + len(str(part.get("value", "")))
        return own + sum(map(size, inner))

    assert max(map(size, synced.values())) <= 8000


# Days and starts

FRIDAY = date(2026, 12, 25)
TOMORROW_AT_SIX = 1798304400  # 18:00 in Paris on 26 December 2026
WORDS = {
    "de": ("morgen 18 Uhr", "gestern", "3 Tage", "Vereinigtes Königreich", "Blatt 617"),
    "es": ("mañana a las 18:00", "ayer", "3 días", "Reino Unido", "mano 617"),
    "fr": ("demain à 18h", "hier", "3 jours", "Londres", "donne 617"),
    "pt-BR": ("amanhã às 18h", "ontem", "3 dias", "Londres", "mão 617"),
}


@pytest.fixture
async def manager(world, admin, discord_locales, language):
    """Of a server in Paris, at 14:00 there on Friday 25 December 2026."""
    world.jump_to("2026-12-25 13:00")
    discord_locales[admin.id] = language
    await admin.slash(SETTINGS, timezone="Paris")
    return admin


def tournaments(world):
    return world.sql("SELECT starts_at, ends_at FROM contests WHERE kind = 'tournament'")


@each_language
@pytest.mark.parametrize("part", [0, 1], ids=["what is shown", "what is sent"])
async def test_a_start_can_be_picked_after_typing_in_ones_own_words(world, manager, language, part):
    """Discord sends a suggestion's name in place of its value if the field is touched again."""
    offered = await manager.suggestions(CREATE, "start", WORDS[language][0])
    shown = f"{named(language, FRIDAY + timedelta(1))}, 18:00 (Europe/Paris)"
    answer = await manager.slash(CREATE, name="Cup", start=(shown, offered[shown])[part])
    assert [start for start, _ in tournaments(world)] == [TOMORROW_AT_SIX], answer.text


@each_language
@pytest.mark.parametrize("part", [0, 1], ids=["what is shown", "what is sent"])
async def test_a_length_can_be_picked(world, manager, part):
    offered = await manager.suggestions(CREATE, "length", "")
    assert "3 days" not in offered
    (picked,) = (pair for pair in offered.items() if pair[1] == f"{3 * DAY}s")
    answer = await manager.slash(CREATE, name="Cup", length=picked[part])
    assert [round(end - start) for start, end in tournaments(world)] == [3 * DAY], answer.text


@each_language
@pytest.mark.parametrize("part", [0, 1], ids=["what is shown", "what is sent"])
async def test_a_zone_can_be_picked(world, manager, part):
    picked = next(iter((await manager.suggestions(SETTINGS, "timezone", "Tokyo")).items()))
    await manager.slash(SETTINGS, timezone=picked[part])
    assert world.sql("SELECT zone FROM servers WHERE id > 0") == [("Asia/Tokyo",)]


@each_language
async def test_a_start_a_length_and_a_zone_are_sent_in_ones_own_words(world, manager, language):
    start, _, length, place, deal = WORDS[language]
    answer = await manager.slash(CREATE, name="Cup", start=start, length=length)
    assert tournaments(world) == [(TOMORROW_AT_SIX, TOMORROW_AT_SIX + 3 * DAY)], answer.text
    await manager.slash(SETTINGS, timezone=place)
    assert world.sql("SELECT zone FROM servers WHERE id > 0") == [("Europe/London",)]
    assert (await manager.slash("play", deal=deal)).seed == "617"


@each_language
async def test_a_past_day_can_be_picked(world, manager, language):
    days = [FRIDAY + timedelta(ahead) for ahead in range(6)]
    for _ in days:
        await manager.slash("daily")
        await world.wait(DAY)
    yesterday = await manager.suggestions("daily", "day", WORDS[language][1])
    assert list(yesterday.values()) == [str(days[-1])]
    assert named(language, days[-1]) in (await manager.slash("daily", day=WORDS[language][1])).text
    offered = await manager.suggestions("daily", "day", "")
    assert list(offered.values()) == [str(day) for day in reversed(days)]
    for day, pair in zip(reversed(days), offered.items(), strict=True):
        name = named(language, day)
        assert pair[0].startswith(name)
        assert list((await manager.suggestions("daily", "day", name)).values()) == [str(day)]
        for sent in pair:
            assert name in (await manager.slash("daily", day=sent)).text


@pytest.mark.parametrize("language", ["es", "fr"])
async def test_mar_is_a_question_where_it_could_be_tuesday(world, manager, language):
    doubt = said(
        language,
        "“{word}” could be a weekday or a month. Pick from the list, or put the year first, as in "
        "`2027-01-05`.",
        word="mar",
    )
    for typed in ("mar 5 18:00", "Mar. 5, 18:00"):
        (warning,) = await manager.suggestions(CREATE, "start", typed)
        assert warning.startswith("⚠️")
        assert doubt in (await manager.slash(CREATE, name="Cup", start=typed)).text
    assert doubt in (await manager.slash("daily", day="mar 22")).text
    assert tournaments(world) == []


@pytest.mark.parametrize("language", ["en-US", *LANGUAGES])
async def test_mar_is_march_where_it_cannot_be_a_weekday(manager):
    offered = await manager.suggestions(CREATE, "start", "5 mar 18:00")
    moment = datetime(2027, 3, 5, 17, tzinfo=UTC).timestamp()
    assert list(offered.values()) == [f"<t:{moment:.0f}:f>"]


@each_language
async def test_a_date_written_as_the_bot_writes_it_is_read_rightly(world, manager, language):
    """Every month and every weekday, with the year and without."""
    for day in (FRIDAY + timedelta(1 + 15 * step) for step in range(24)):
        world.jump_to(f"{max(FRIDAY, day - timedelta(80))} 13:00")  # a start is within 90 days
        whole = named(language, day)
        right = f"{whole}, 18:00 (Europe/Paris)"
        weekday, number, month, _ = whole.split()
        for typed in (whole, f"{weekday} {number} {month}", f"{number} {month}"):
            assert list(await manager.suggestions(CREATE, "start", f"{typed} 18:00")) == [right]


@pytest.mark.parametrize(
    ("language", "forms"),
    [("en", "cards card cards cards"), ("fr", "carte carte carte cartes")],
)
def test_a_fraction_of_a_card_takes_the_form_that_its_language_gives_it(language, forms):
    with speaking(language):
        assert [luck.cost(it).split()[-1] for it in (0.4, 1.04, 1.5, 1.96)] == forms.split()
