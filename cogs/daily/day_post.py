"""The morning post: a headline, yesterday's winners, the season's leaders, and today's daily."""

from datetime import date
from itertools import groupby

import discord

from bot.client import AcesUp
from bot.engine.rules import WINNING_SCORE
from bot.sentences import moment
from bot.services import calendar
from bot.services.daily import dailies, news
from bot.services.daily.news import DayNews
from bot.services.scheduler.deliveries import tell_managers
from bot.storage import daily_puzzles, servers
from bot.storage.contests import Contest
from bot.storage.database import Connection
from bot.storage.sending.messages import Message
from bot.storage.servers import IDLE_DAYS_TO_REST, Problem
from bot.ui import ranked_lists, text
from bot.ui.screen import FELT, SLATE, Component, Screen, button, one_row
from bot.ui.wording import titles
from bot.ui.words import day_name, decimal, grade_name, say, say_count
from cogs import live, routes, shortcuts
from cogs.contests import standings
from cogs.contests.posts import mentioning_role
from cogs.daily import headline, reminder, turning_point
from cogs.puzzles.today import who_solved

# In characters, so that the fullest post fits a phone's screen.
WINNERS_ROOM, SPARE_ROOM, NAMES_ROOM, EVENT_ROOM = 30, 36, 24, 18
NO_BREAK = "\N{NO-BREAK SPACE}"


async def _prepare(bot: AcesUp, message: Message) -> live.Decision:
    ctx, today = bot.ctx, await live.contest_of(bot, message)
    if today.ends_at <= ctx.now():
        await dailies.queue_post(ctx, message.server_id)  # the next day's, which takes its news
        return "drop"
    if not await news.is_ready(ctx, today):
        return "wait"
    await news.compose(ctx, today, message.detail)
    return "send"


async def _on_sent(tx: Connection, message: Message, _now: float) -> None:
    await servers.clear_problem(tx, message.server_id)


async def _on_failed(tx: Connection, message: Message, problem: Problem, now: float) -> None:
    server = await servers.find(tx, message.server_id)
    await servers.save(tx, server._replace(posted_date=message.detail))  # the next takes its news
    await tell_managers(tx, message, problem, now)


@live.kind("day", prepare=_prepare, on_sent=_on_sent, on_failed=_on_failed)
async def draw(bot: AcesUp, message: Message) -> Screen:
    """A daily's post. The message's detail is the date of the server's previous post."""
    ctx, today = bot.ctx, await live.contest_of(bot, message)
    found = await news.day_news(ctx, today, message.detail)
    running = today.is_live_at(ctx.now())
    past_id = (
        found.previous.id
        if found.previous
        else await daily_puzzles.previous_id(ctx.db.reader, today)
    )
    solved = await who_solved(ctx, today.server_id, past_id, room=NAMES_ROOM)
    events = await news.running_events(ctx, today.server_id) if running else []
    rows = _rows(found, past_id if solved else None, events[0] if events else None)
    # There is room for one of these: the countdown, par, a long tie, or the puzzle's solvers.
    countdown = _countdown(found)
    par = [] if countdown else _par(today)
    winners = _winners(found, WINNERS_ROOM if countdown or par else WINNERS_ROOM + SPARE_ROOM)
    if countdown or par or winners != _winners(found, WINNERS_ROOM):
        solved = []
    leaders = _leaders(found)
    if rows[2] and (countdown or par or solved):
        leaders = leaders[:1]
    sections = {
        _earlier_name(found): winners + solved,
        say("Season points"): [" ".join(leaders), *countdown] if leaders else countdown,
    }
    embed = discord.Embed(title=titles.of_contest(today), colour=FELT if running else SLATE)
    state = par + _state(found, ctx.now(), running)
    if found.bulletin.headline:
        name = next((it.name for it in found.named if it.reason == "headline"), None)
        embed.description = f"**{headline.of(found.bulletin, name)}**"
        sections[_today_in_brief(today)] = state
    else:
        terms = [standings.terms(today)] if running else []
        rules = [f"**{it}**" for it in titles.unusual_rules(today.variant)]
        embed.description = "\n".join([*rules, *terms, *state])
    for name, lines in sections.items():
        if lines:
            embed.add_field(name=name, value="\n".join(lines), inline=False)
    return await mentioning_role(
        bot, today, Screen([standings.add_fingerprint(embed, today)], rows)
    )


@live.kind("resting", on_failed=tell_managers)
async def resting(_bot: AcesUp, _message: Message) -> Screen:
    """The notice that the daily posts have stopped until somebody plays."""
    content = say(
        "💤 Nobody has played for {days} days, so my posts are resting. The daily is still there: "
        "play it, and they are back the next day.",
        days=IDLE_DAYS_TO_REST,
    )
    return Screen(rows=[[shortcuts.play_daily()]], content=content)


def _rows(found: DayNews, puzzle_day: int | None, event: Contest | None) -> list[list[Component]]:
    """Today's buttons, then the others in pairs. Each has a short label to fall back on."""
    play, remind = (shortcuts.play_daily(), say("Play")), (reminder.post_button(), "🔔")
    puzzle = (shortcuts.todays_puzzle(say("🧩 Puzzle")), "🧩")
    reported = found.previous or found.today
    others = [(button(say("Results"), routes.see_contest.id(reported.id)), "📊")]
    if found.previous and found.bulletin.turning_point:
        ask = turning_point.choose.id(found.today.id, None)
        others.append((button(say("🔀 Turning point"), ask), "🔀"))
    if puzzle_day:
        others.append((shortcuts.puzzle_solution(puzzle_day, say("🧩 Solution")), "🧩"))
    if event:
        name = say("League") if event.traits.is_league else titles.of_contest(event, markdown=False)
        label = f"🏟️ {text.clip(name, EVENT_ROOM)}"
        others.append((button(label, routes.see_contest.id(event.id)), "🏟️"))
    return [one_row(play, remind, puzzle), one_row(*others[:2]), one_row(*others[2:])]


def _earlier_name(found: DayNews) -> str:
    """What to call the daily that is reported, which after downtime is not yesterday's."""
    if found.previous:
        day = date.fromisoformat(found.previous.name)
        if str(day + calendar.ONE_DAY) != found.today.name:
            return day_name(day)
    return say("Yesterday")


def _winners(found: DayNews, room: int) -> list[str]:
    if not (first := found.winners):
        return []
    line = ranked_lists.podium([first], room)
    return [f"{line} 🏆" if first.score == WINNING_SCORE and first.uses is None else line]


def _leaders(found: DayNews) -> list[str]:
    """The season's leaders as they stood that morning, a place at a time."""
    leaders = (it for it in found.named if it.reason == "leader")
    places = []
    for (place, tenths), tied in groupby(leaders, lambda it: (it.place, it.figure)):
        names = [it.name for it in tied]
        who = ranked_lists.names(names, len(names), NAMES_ROOM, len(names))
        medal, points = ranked_lists.MEDALS[place], decimal(tenths / 10, places=0)
        places.append(f"{medal}\N{WORD JOINER}{NO_BREAK}{who}{NO_BREAK}(**{points}**)")
    return places


def _countdown(found: DayNews) -> list[str]:
    """In a season's last days, how many are left and who can still win."""
    left, count = news.days_left(found.today), found.bulletin.contenders
    has_leaders = any(it.reason == "leader" for it in found.named)
    if left > news.COUNTDOWN_DAYS or not (count or has_leaders):
        return []
    days = say("**Last day!**") if left == 1 else say("**{days} days left.**", days=left)
    names = [it.name for it in found.named if it.reason == "contender"]
    if not count:
        return [f"⏳ {days} {say('The title is wide open.')}"]
    if not names:
        return [f"⏳ {days}"]
    if count == 1:
        return [f"⏳ {days} {say('Nobody can catch {name}.', name=text.plain(names[0]))}"]
    who = ranked_lists.names(names, count, NAMES_ROOM, news.MOST_NAMED)
    return [f"⏳ {days} {say('{names} can still win.', names=who)}"]


def _today_in_brief(today: Contest) -> str:
    if rules := titles.unusual_rules(today.variant):
        return say("Today: {rules}", rules=rules[0])
    return say("Today's shuffle is {grade}", grade=grade_name(today.difficulty or ""))


def _par(today: Contest) -> list[str]:
    if today.par is None:
        return []
    return [
        say_count(
            "🎯 Par {count}: the coach won with {count} move to the reserve",
            "🎯 Par {count}: the coach won with {count} moves to the reserve",
            today.par,
        )
    ]


def _state(found: DayNews, now: float, running: bool) -> list[str]:
    """Today's closing time and turnout."""
    today, (played, won) = found.today, found.turnout
    lines = [f"⏳ {standings.status(today, now)}"]
    if running:
        lines = [say("⏳ Closes {when}", when=moment(today.ends_at))]
    if played:
        counts = say_count("{count} played", "{count} played", played)
        lines.append(f"👥 {counts} · {say_count('{count} won', '{count} won', won)}")
    return lines
