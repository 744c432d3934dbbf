"""/help: a short first page, with topics behind a menu."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

import discord

from bot.engine.cards import CARDS
from bot.engine.rules import Column
from bot.engine.variants import Variant
from bot.sentences import marked
from bot.ui import permissions
from bot.ui.grid import Grid
from bot.ui.request import Request
from bot.ui.routes import one_of, route
from bot.ui.screen import FELT, GREY, Component, Screen, flow, menu
from bot.ui.words import NAMED_CARDS, say
from cogs import shortcuts
from cogs.play import strategy


class Example(NamedTuple):
    title: str
    layout: str  # four columns between bars, each from its foot to its top
    lesson: str

    @property
    def columns(self) -> tuple[Column, ...]:
        return tuple(tuple(CARDS[n] for n in cards.split()) for cards in self.layout.split("|"))


EXAMPLES = (
    Example(
        marked("1. Discard the lower card of a suit"),
        "4H | 9C | JH | 2S",
        marked("{hj} beats {h4}, so {h4} can go."),
    ),
    Example(
        marked("2. Aces are high and never leave"),
        "AS | KS | 7D | 3S",
        marked("{sa} clears both {sk} and {s3}."),
    ),
    Example(
        marked("3. Stuck? Deal"),
        "QC | 5D | 8H | TS",
        marked("Four suits are a *flash*. A deal puts a new card on every column."),
    ),
    Example(
        marked("4. Use a gap to dig"),
        "AD 6C | | KD | 9H",
        marked("Any top card can move into a gap. Moving {c6} uncovers {da}, which clears {dk}."),
    ),
)


def _in_company(request: Request) -> bool:
    return request.is_in_server or request.is_in_circle


def _holding(*flags: str) -> Callable[[Request], bool]:
    return lambda request: (
        request.is_in_server and permissions.holds(request, "manage_guild", *flags)
    )


class HelpLine(NamedTuple):
    """A line about a command, which goes before it to be tapped, for those to whom it applies."""

    command: str
    message: str
    applies: Callable[[Request], bool] = lambda _: True


class HelpTopic(NamedTuple):
    title: str
    lines: tuple[HelpLine | str, ...]


TOPICS = {
    "start": HelpTopic(
        marked("Aces Up"),
        (
            marked("Discard all 48 cards that are not aces. A game takes two minutes."),
            HelpLine("daily", marked("today's shuffle, the same for everyone")),
            HelpLine("play", marked("a game of your own, any time")),
            HelpLine("puzzle", marked("win an ending with every card in view")),
            HelpLine("stats", marked("your streak and results")),
        ),
    ),
    "rules": HelpTopic(
        marked("Rules"),
        (
            marked(
                "Only each column's *top* card, the one lowest on the screen, is in play. It "
                "can be discarded when another top card is of the same suit, and higher. The "
                "game ends when the twelve deals are out and no move is left. Your score is "
                "the cards discarded, and 48 wins."
            ),
            marked("-# In English, this solitaire is usually called Aces Up."),
        ),
    ),
    "examples": HelpTopic(marked("Examples"), ()),
    "buttons": HelpTopic(
        marked("Buttons"),
        (
            marked("🟩 A green button discards its card."),
            marked("🟦 A blue button moves its card into the leftmost gap."),
            marked("🔲 Press a gap first to choose it, or to move any top card there."),
            marked("**Deal** turns blue when nothing else helps."),
            marked("**Discard all** takes every discard, and those that they uncover."),
            marked("↩️ takes back a press. A ranked game cannot take back a deal."),
            marked("⋯ has auto-discard, proof of the shuffle, and giving up."),
        ),
    ),
    "strategy": HelpTopic(marked("Strategy"), tuple(it.advice for it in strategy.PRINCIPLES)),
    "kinds": HelpTopic(
        marked("Kinds of game"),
        (
            HelpLine(
                "play", marked("a ranked game on a random shuffle. Good play wins one in thirty")
            ),
            HelpLine("play", marked("with a `difficulty`: practice that can be won, with hints")),
            HelpLine("play", marked("with `together`: one board for everyone in the channel")),
            HelpLine("daily", marked("one attempt a day at a shuffle that can be won")),
            HelpLine(
                "puzzle", marked("endings with every card in view, and today's puzzle for all")
            ),
        ),
    ),
    "results": HelpTopic(
        marked("Results and settings"),
        (
            marked(
                "A shared result has a square for each deal, by its discards: "
                "⬛\xa00, 🟨\xa01–2, 🟩\xa03–4, 🟪\xa05+."
            ),
            marked("The **coach** is the bot's own player, who also gives the hints."),
            HelpLine("history", marked("your finished games, each with a review of your choices")),
            HelpLine("verify", marked("check any result from its record")),
            HelpLine(
                "preferences", marked("auto-discard, language, and a text board for screen readers")
            ),
            HelpLine("privacy", marked("export or delete your data")),
        ),
    ),
    "squad": HelpTopic(
        marked("Firing Squad"),
        (
            marked(
                "The same game with a **reserve**, and far more wins. Any top card can wait "
                "there, out of play, and it leaves only for a gap."
            ),
            marked(
                "Each move to it is a **use**, and fewer uses break a tie. **Par** is how many "
                "the bot needs to win with those cards, or 5 if it does not win."
            ),
            HelpLine("play", marked("choose it with `rules`")),
        ),
    ),
    "competing": HelpTopic(
        marked("Competing"),
        (
            HelpLine(
                "leaderboard",
                marked(
                    "the month's season, and more. A daily earns up to 100 points for the share "
                    "of players that you beat, five computer-run house players among them, and "
                    "your best 20 days count"
                ),
                _in_company,
            ),
            HelpLine(
                "daily",
                marked("press **Share** after it to join this chat's circle, with its own season"),
                lambda request: request.is_in_circle,
            ),
            marked(
                "🔥 Seven days of a streak earn a freeze, up to two, which covers a missed day."
            ),
            HelpLine("duel", marked("challenge someone to the same cards"), _in_company),
            HelpLine(
                "tournament list",
                marked("the tournaments that you can join"),
                lambda request: request.is_in_server,
            ),
        ),
    ),
    "admins": HelpTopic(
        marked("For admins"),
        (
            HelpLine(
                "server settings",
                marked("daily posts, rules, time zone, league and roles"),
                _holding(),
            ),
            HelpLine("server export", marked("results as a spreadsheet"), _holding()),
            HelpLine("tournament create", marked("start a tournament"), _holding("manage_events")),
            HelpLine(
                "server hide",
                marked("take a player off the leaderboards"),
                _holding("moderate_members"),
            ),
        ),
    ),
}


async def command(request: Request) -> None:
    await request.send(await _page(request, "start"))


@route("help", harmless=True)
async def turn_to(request: Request, topic: Annotated[str, one_of(TOPICS)]) -> None:
    await request.update(await _page(request, topic))


async def _page(request: Request, name: str) -> Screen:
    """A topic's page, as plain content, where every client lets a command be tapped."""
    lines = _lines(request, TOPICS[name])
    options = [
        (say(topic.title), turn_to.id(key))
        for key, topic in TOPICS.items()
        if not topic.lines or _lines(request, topic)
    ]
    chosen = None if name == "start" else turn_to.id(name)  # a menu with none shows its prompt
    rows = [[menu(say("Choose a topic"), options, chosen)], *flow(*_buttons(name))]
    if name == "start":
        rows.append(await shortcuts.offer_of_posts(request))
    if name == "examples":
        return Screen([_examples(await request.grid())], rows)
    if name == "strategy":  # which has no command, and needs the smaller type
        return Screen([discord.Embed(description="\n".join(lines), colour=FELT)], rows)
    return Screen([], rows, "\n".join([f"## {say(TOPICS[name].title)}", *lines]))


def _lines(request: Request, topic: HelpTopic) -> list[str]:
    return [
        say(it) if isinstance(it, str) else f"{request.mention(it.command)} · {say(it.message)}"
        for it in topic.lines
        if isinstance(it, str) or it.applies(request)
    ]


def _buttons(name: str) -> list[Component]:
    match name:
        case "start":
            return [shortcuts.learn(), shortcuts.easy_game(), shortcuts.play_daily(GREY)]
        case "rules":
            return [shortcuts.learn()]
        case "squad":
            return [shortcuts.learn_reserve(), shortcuts.easy_game(GREY, Variant.FIRING_SQUAD)]
        case "strategy":
            return strategy.position_buttons()
    return []


def _examples(grid: Grid) -> discord.Embed:
    embed = discord.Embed(colour=FELT)
    for example in EXAMPLES:
        value = f"{grid.draw(example.columns)}\n{say(example.lesson, **NAMED_CARDS)}"
        embed.add_field(name=say(example.title), value=value, inline=False)
    return embed
