"""/stats."""

from calendar import Calendar
from collections import Counter

import discord

from bot.engine.grading import Grade
from bot.engine.par import LOSS_OVER_PAR
from bot.engine.variants import DEFAULT, VARIANTS, Variant
from bot.sentences import marked
from bot.services import streaks
from bot.services.results import statistics
from bot.services.results.daily_month import DayResult
from bot.services.results.statistics import Accuracy, Scores, Stats
from bot.storage.games import LATEST_GRADED
from bot.ui import charts, text
from bot.ui.request import Request
from bot.ui.screen import BLUE, FELT, GREY, Screen, flow
from bot.ui.wording import par
from bot.ui.words import (
    decimal,
    grade_name,
    month_name,
    ordinal,
    percent,
    say,
    say_count,
    season_name,
)
from cogs import shortcuts
from cogs.daily import daily
from cogs.play import luck, quiz
from cogs.results import leaderboard

_BADGES = {"gold": "🥇", "silver": "🥈", "bronze": "🥉"}
_DAYS = {
    DayResult.WON: ("🏆", marked("won")),
    DayResult.PLAYED: ("🟩", marked("played")),
    DayResult.UNFINISHED: ("🟨", marked("unfinished")),
    DayResult.MISSED: ("⬜", marked("missed")),
    DayResult.FROZEN: ("🧊", marked("covered by a freeze")),
    DayResult.SKIPPED: ("➖", marked("skipped or excused")),
}
SEASONS_SHOWN = 3
STEADY = 1  # points of accuracy


async def command(request: Request, user: discord.abc.User | None) -> None:
    user = user or request.interaction.user
    stats = await statistics.stats(request.ctx, request.player, user.id)
    lines = _headlines(stats)
    embed = discord.Embed(title=say("Statistics"), colour=FELT)
    embed.set_author(name=text.tidy(user.display_name))
    for name, value in _sections(stats):
        embed.add_field(name=name, value=value, inline=False)
    rows = flow(*await quiz.start_buttons(request)) if user.id == request.player.id else []
    if not embed.fields:
        lines.append(say("No finished games here yet."))
        rows = flow(shortcuts.easy_game(BLUE), shortcuts.play_ranked(GREY))
    embed.description = "\n".join(lines)
    await request.show(Screen([embed], rows), private=bool(stats.member.hidden))


def _headlines(stats: Stats) -> list[str]:
    member, lines = stats.member, []
    if member.hidden:
        lines.append(say("A moderator has hidden you from this server's leaderboards."))
    lines += _seasons(stats)
    if member.best_streak:
        streak = say(
            "🔥 Daily streak: **{streak}** (best {best})",
            streak=stats.streak.days,
            best=member.best_streak,
        )
        lines += [streak, *daily.freezes_lines(stats.streak.freezes, stats.streak.frozen)]
    if badges := _badges(stats):
        lines.append(badges)
    if stats.accuracy:
        lines += _accuracy(stats.accuracy)
    if stats.puzzles_solved:
        lines.append(
            say(
                "🧩 Puzzles: {solved} solved · run **{run}** (best {best})",
                solved=stats.puzzles_solved,
                run=member.puzzle_run,
                best=member.best_puzzle_run,
            )
        )
    if medals := leaderboard.medals(member.gold, member.silver, member.bronze):
        lines.append(say("🏆 Tournaments: {medals}", medals=medals))
    if member.duels_won or member.duels_drawn or member.duels_lost:
        lines.append(
            say(
                "⚔️ Duels: {won} won, {drawn} drawn, {lost} lost",
                won=member.duels_won,
                drawn=member.duels_drawn,
                lost=member.duels_lost,
            )
        )
    return lines


def _seasons(stats: Stats) -> list[str]:
    """The latest titles, this season's place, and the latest other places."""
    past = [(season_name(it[0]), *it[1:]) for it in stats.past_seasons]
    titles = [say("👑 Champion, {month}", month=month) for month, place, _ in past if place == 1]
    if len(titles) > SEASONS_SHOWN:
        titles[SEASONS_SHOWN - 1 :] = [say("👑 {titles} titles in all", titles=len(titles))]
    places = [
        say("{month}: **{place}** of {players}", month=month, place=ordinal(place), players=players)
        for month, place, players in past
        if place > 1
    ]
    if stats.season:
        places.insert(0, say("This season: **{place}**", place=ordinal(stats.season.place)))
    return [*titles, *(f"🏁 {line}" for line in places[:SEASONS_SHOWN])]


def _badges(stats: Stats) -> str:
    earned = Counter(map(streaks.badge, stats.days_by_month.values()))
    shown = [f"{_BADGES[name]} {earned[name]}" for name in streaks.BADGES if earned[name]]
    return say("📅 Monthly badges: {badges}", badges=" ".join(shown)) if shown else ""


def _next_badge(days: int) -> str:
    name, least = min(
        (it for it in streaks.BADGES.items() if it[1] > days), key=lambda it: it[1], default=("", 0)
    )
    if not name:
        return say("{badge} This month's gold badge is earned.", badge=_BADGES["gold"])
    return say(
        "{days} of {least} days to the {badge} badge", days=days, least=least, badge=_BADGES[name]
    )


def _accuracy(accuracy: Accuracy) -> list[str]:
    counted = say_count(
        "🎯 Best moves in the last ranked game: **{best} of {choices}**",
        "🎯 Best moves in the last {count} ranked games: **{best} of {choices}**",
        accuracy.games,
        best=accuracy.best,
        choices=accuracy.choices,
    )
    average = say("Accuracy: **{accuracy}**", accuracy=percent(accuracy.average))
    return [counted, " · ".join([average, *_trend(accuracy)]), luck.accuracy_note()]


def _trend(accuracy: Accuracy) -> list[str]:
    if accuracy.before is None:
        return []
    change, before = accuracy.average - accuracy.before, percent(accuracy.before)
    trend = say("➡️ steady")
    if change >= STEADY:
        trend = say("📈 up from {before}", before=before)
    elif change <= -STEADY:
        trend = say("📉 down from {before}", before=before)
    return [trend]


def _sections(stats: Stats) -> list[tuple[str, str]]:
    sections = []
    if stats.dailies:
        sections.append((say("Dailies · {month}", month=month_name(stats.today)), _calendar(stats)))
    if stats.by_difficulty:
        heading = say("By difficulty")
        if sum(games for games, _ in stats.by_difficulty.values()) == LATEST_GRADED:
            heading = say("By difficulty, over the last {games} games", games=LATEST_GRADED)
        lines = [
            say(
                "{grade}: **{wins}** won of {games}",
                grade=grade_name(grade),
                games=found[0],
                wins=found[1],
            )
            for grade in Grade
            if (found := stats.by_difficulty.get(grade))
        ]
        sections.append((heading, "\n".join(lines)))
    for variant, rules in VARIANTS.items():
        ranked, practice, square = say("Ranked games"), say("Practice"), "🟩"
        if variant != DEFAULT:
            ranked, square = say(rules.title), "🟧"
            practice = say("{rules} practice", rules=ranked)
        if stats.ranked[variant].games:
            summary = _summary(stats.ranked[variant], square)
            sections.append((ranked, "\n".join([summary, *_against_par(stats, variant)])))
        if stats.practice[variant].games:
            sections.append((practice, _summary(stats.practice[variant], "🟦")))
    return sections


def _against_par(stats: Stats, variant: Variant) -> list[str]:
    if not (tally := stats.against_par.get(variant)) or not tally.games:
        return []
    standing = par.average(tally.over_par / tally.games, tally.games)
    return [
        say("Average in ranked `/play`: {standing}", standing=standing),
        say("A game that is not won counts as {loss} over par.", loss=LOSS_OVER_PAR),
    ]


def _calendar(stats: Stats) -> str:
    """A row to a week, from Monday, up to today."""
    weeks = [
        "".join(
            _DAYS[stats.dailies[day]][0] if day in stats.dailies else "▪️"
            for day in week
            if day <= stats.today
        )
        for week in Calendar().monthdatescalendar(stats.today.year, stats.today.month)
    ]
    played = stats.days_by_month.get(f"{stats.today:%Y-%m}", 0)
    shown = [_DAYS[result] for result in DayResult if result in stats.dailies.values()]
    legend = " · ".join(f"{mark} {say(meaning)}" for mark, meaning in shown)
    return "\n".join([*filter(None, weeks), legend, _next_badge(played)])


def _summary(scores: Scores, square: str) -> str:
    games = say_count("{count} game", "{count} games", scores.games)
    wins = say_count("{count} win", "{count} wins", scores.wins)
    best = say(
        "Best {best} · average {average}", best=max(scores.counts), average=decimal(scores.average)
    )
    return f"**{games}** · {wins}\n{best}\n{charts.scores(scores.counts, square)}"
