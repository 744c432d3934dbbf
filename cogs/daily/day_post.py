"""The morning post: a headline, yesterday, the season, today, and a position to talk about."""

from datetime import date
from itertools import groupby

import discord

from bot.engine.rules import WINNING_SCORE
from bot.sentences import marked, moment
from bot.services import calendar
from bot.services.context import Context
from bot.services.daily import news
from bot.services.daily.news import DayNews, Results
from bot.services.puzzles import solvers
from bot.services.results import leaderboards
from bot.storage.contests import Contest
from bot.storage.results.rankings import PodiumPlace
from bot.storage.servers import IDLE_DAYS_TO_REST
from bot.ui import ranked_lists, text
from bot.ui.grid import Grid
from bot.ui.screen import FELT, SLATE, Component, Screen, button, flow, one_row
from bot.ui.wording import par, titles
from bot.ui.words import day_name, decimal, grade_name, listed, month_name, say, say_count
from cogs import routes, shortcuts
from cogs.contests import standings
from cogs.daily import headline, reminder, turning_point
from cogs.puzzles.today import who_solved

MOST_NAMED = 5  # on yesterday's podium
SOLVERS_ROOM = 24  # characters, for those who solved yesterday's puzzle
NO_BREAK = "\N{NO-BREAK SPACE}"


async def draw(ctx: Context, today: Contest, posted: str | None, grid: Grid) -> Screen:
    """The day's post. To fit a phone's screen, it is brief when it has a turning point."""
    found = await news.day_news(ctx, today, posted)
    running = today.is_live and ctx.now() < today.ends_at
    earlier, split = _earlier_name(found), found.split
    embed = discord.Embed(title=titles.of_contest(today), colour=FELT if running else SLATE)
    past = found.previous.daily if found.previous else None
    past_id = past.id if past else await solvers.previous_day_id(ctx, today)
    solved = await who_solved(ctx, today.server_id, past_id, room=SOLVERS_ROOM)
    sections = [
        (earlier or say("Yesterday"), _results(found) + solved),
        (
            say("Season points · {month}", month=month_name(date.fromisoformat(today.name))),
            _season(found),
        ),
    ]
    on_par = [] if today.par is None else [say("Par: the coach's uses of the reserve")]
    extras = bool(solved) + bool(on_par) + (news.days_left(today) <= news.COUNTDOWN_DAYS)
    state = await _today(ctx, found, running, tells_of_event=not (split and extras > 1))
    terms = [*standings.rules_and_par(today), *on_par, *[standings.terms(today)] * running]
    if not found.bulletin.headline:
        embed.description = "\n".join([*terms, *state])
    else:
        name = next((it.name for it in found.named if it.reason == "headline"), None)
        embed.description = f"### {headline.of(found.bulletin, name)}"
        brief = (_today_in_brief(today), on_par + state)
        sections.append(brief if split else (say("Today"), terms + state))
    for name, lines in sections:
        if lines:
            embed.add_field(name=name, value="\n".join(lines), inline=False)
    embeds = [standings.add_fingerprint(embed, today)]
    embeds += [turning_point.question(split, grid, earlier)] if split else []
    answers = turning_point.answers(split, today.id) if split else []
    return Screen(embeds, _rows(found, answers, past_id if solved else None))


def resting() -> Screen:
    """The notice that the daily posts have stopped until somebody plays."""
    content = say(
        "💤 Nobody has played for {days} days, so my posts are resting. The daily is still there: "
        "play it, and they are back the next day.",
        days=IDLE_DAYS_TO_REST,
    )
    return Screen(rows=[[shortcuts.play_daily()]], content=content)


def _rows(
    found: DayNews, answers: list[tuple[Component, str]], puzzle_day: int | None
) -> list[list[Component]]:
    """Two rows. The answers go right under their question, with no bare icon beside them."""
    reported = found.previous.daily if found.previous else found.today
    results = button(say("Results"), routes.contests.see.id(reported.id))
    play, remind = (shortcuts.play_daily(), say("Play")), (reminder.post_button(), "🔔")
    puzzle = (shortcuts.todays_puzzle(say("🧩 Puzzle")), "🧩")
    if answers:  # today's puzzle leads to yesterday's solution
        asked = one_row(*answers)
        if len(flow(*asked, results)) == 1:
            return [[*asked, results], one_row(play, remind, puzzle)]
        return [asked, one_row(play, remind, puzzle, (results, "📊"))]
    if puzzle_day:
        solution = shortcuts.puzzle_solution(puzzle_day, say("🧩 Solution"))
        return [one_row(play, remind, puzzle), [results, solution]]
    return [one_row(play, puzzle), one_row(remind, (results, "📊"))]


def _earlier_name(found: DayNews) -> str | None:
    """The date of the daily that is reported, unless that was yesterday."""
    day = found.previous and date.fromisoformat(found.previous.daily.name)
    is_yesterday = not day or str(day + calendar.ONE_DAY) == found.today.name
    return day_name(day) if day and not is_yesterday else None


def _results(found: DayNews) -> list[str]:
    """Yesterday's podium: first place, and as many more as there is room to name."""
    if not (results := found.previous):
        return []
    lines, room = [], MOST_NAMED
    for step in results.podium[: 1 if found.split else None]:
        if (room := room - step.players) >= 0:
            trophy = " 🏆" * (step.score == WINNING_SCORE and step.uses is None)
            lines.append(ranked_lists.podium([step], 120) + trophy)
        elif not lines:
            lines.append(_crowd(step, results))
    return lines


def _crowd(step: PodiumPlace, results: Results) -> str:
    played = results.turnout.played
    if step.score == WINNING_SCORE and not results.daily.counts_uses:
        return say("🏆 **{won} of {played} won**", won=step.players, played=played)
    tied = say(
        "{tied} of {played} scored **{score}**", tied=step.players, played=played, score=step.score
    )
    uses = par.after_score(step.uses)
    return f"{ranked_lists.MEDALS[step.place]} {tied}{uses}"


def _season(found: DayNews) -> list[str]:
    """The season's leaders as they stood that morning, and its countdown."""
    leaders = (it for it in found.named if it.reason == "leader")
    lines = []
    for (place, points), tied in groupby(leaders, lambda it: (it.place, it.figure)):
        medal, score = ranked_lists.MEDALS[place], f"**{decimal(points / 10)}**"
        names = [text.plain(it.name) for it in tied]
        if found.split:  # the places share a line, which must wrap only between them
            whole = listed(name.replace(" ", NO_BREAK) for name in names)
            lines.append(f"{medal}\N{WORD JOINER}{NO_BREAK}{whole}{NO_BREAK}{score}")
        else:
            lines.append(f"{medal} {listed(names)} · {score}")
    if lines and found.split:
        lines = [" ".join(lines)]
    left = news.days_left(found.today)
    if left <= news.COUNTDOWN_DAYS and (lines or found.bulletin.contenders):
        days = say("**Last day!**") if left == 1 else say("**{days} days left.**", days=left)
        lines.append(f"⏳ {days} {_contenders(found)}".rstrip())
    return lines


def _contenders(found: DayNews) -> str:
    count, names = (
        found.bulletin.contenders,
        [it.name for it in found.named if it.reason == "contender"],
    )
    if not count:
        return say("The title is wide open.")
    if not names:
        return ""
    if count == 1:
        return say("Nobody can catch {name}.", name=text.plain(names[0]))
    who = ranked_lists.names(PodiumPlace(1, 0, count, names), 120, news.MOST_NAMED)
    return say("{names} can still win.", names=who)


def _today_in_brief(today: Contest) -> str:
    if rules := standings.rules_and_par(today):
        return say("Today: {rules}", rules=rules[0])
    return say("Today's shuffle is {grade}", grade=grade_name(today.difficulty or ""))


async def _today(ctx: Context, found: DayNews, running: bool, *, tells_of_event: bool) -> list[str]:
    today, (played, won) = found.today, found.turnout
    lines = [f"⏳ {standings.status(today, ctx.now())}"]
    if running:
        lines = [say("⏳ Closes {when}", when=moment(today.ends_at))]
    if played:
        counts = say_count("{count} played", "{count} played", played)
        lines.append(f"👥 {counts} · {say_count('{count} won', '{count} won', won)}")
    if found.streak > 1 and not (played and found.split):
        lines.append(
            say_count(
                "🔥 This server's streak: **{count} day**",
                "🔥 This server's streak: **{count} days**",
                found.streak,
            )
        )
    if running and tells_of_event and (events := await news.running_events(ctx, today.server_id)):
        lines.append(await _event(ctx, events[0]))
    return lines


async def _event(ctx: Context, event: Contest) -> str:
    leaders = [it for it in (await leaderboards.standings(ctx, event)).lines if it.place == 1]
    title = say("The league") if event.traits.is_league else titles.of_contest(event)
    message = marked("🏟️ {contest} closes {when}: see `/tournament list`")
    if len(leaders) == 1 and leaders[0].first:
        message = marked("🏟️ {contest} closes {when}. {name} leads")
    name = text.plain(leaders[0].name) if leaders else ""
    return say(message, contest=title, when=moment(event.ends_at), name=name)
