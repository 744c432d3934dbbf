"""/stats: the dailies first, and the rest behind one menu."""

from calendar import Calendar
from collections import Counter
from functools import partial
from typing import Annotated, NamedTuple

import discord

from bot.engine.grading import Grade
from bot.engine.par import LOSS_OVER_PAR
from bot.engine.variants import VARIANTS, Variant
from bot.sentences import marked
from bot.services import streaks
from bot.services.results import statistics
from bot.services.results.daily_month import DayResult
from bot.services.results.statistics import BestMoves, Scores, Stats
from bot.storage.games import LATEST_GRADED
from bot.ui import charts, menus, text
from bot.ui.request import Request
from bot.ui.routes import one_of, route
from bot.ui.screen import BLUE, FELT, GREY, Screen, flow, menu
from bot.ui.wording import par
from bot.ui.words import decimal, grade_name, month_name, ordinal, say, say_count, season_name
from cogs import shortcuts
from cogs.daily import daily
from cogs.play import quiz
from cogs.results import leaderboard

_BADGES = {"gold": "🥇", "silver": "🥈", "bronze": "🥉"}
_DAYS = {
    DayResult.WON: ("🏆", marked("won")),
    DayResult.PLAYED: ("🟩", marked("played")),
    DayResult.UNFINISHED: ("🟨", marked("unfinished")),
    DayResult.MISSED: ("⬜", marked("missed")),
    DayResult.FROZEN: ("🧊", marked("freeze used")),
    DayResult.SKIPPED: ("➖", marked("excused")),
}
_NO_DAY = ("▪️", marked("earlier"))  # than the month, or than the player's first daily
SEASONS_SHOWN = 3
STEADY = 0.03  # a smaller change in the share of best moves is no trend
PAGES = ("dailies", *VARIANTS, *(f"{it}-practice" for it in VARIANTS), "difficulty", "honours")


class StatsPage(NamedTuple):
    title: str
    lines: list[str]


async def command(request: Request, user: discord.abc.User | None) -> None:
    user = user or request.interaction.user
    stats = await statistics.stats(request.ctx, request.player, user.id)
    screen = await _screen(request, stats, user.id, user.display_name, "dailies")
    await request.show(screen, private=bool(stats.member.hidden))


@route("stats", harmless=True)
async def turn_to(
    request: Request, caller_id: int, player_id: int, page: Annotated[str, one_of(PAGES)]
) -> None:
    """Show another page: in place for the caller, and in a private copy for anyone else."""
    stats = await statistics.stats(request.ctx, request.player, player_id)
    screen = await _screen(request, stats, player_id, stats.member.name, page)
    if caller_id == request.player.id and (request.on_private_message or not stats.member.hidden):
        await request.update(screen)
    else:
        await menus.clear_pick(request)
        await request.send(screen)


async def _screen(request: Request, stats: Stats, player_id: int, name: str, key: str) -> Screen:
    """That page or, if it has nothing to show, the first that has."""
    pages = {key: page for key, page in _pages(stats).items() if page.lines}
    key = key if key in pages else next(iter(pages), "")
    title, lines = pages.get(key) or (say("Statistics"), [say("No finished games here yet.")])
    if key in VARIANTS and VARIANTS[Variant(key)].has_analysis:
        found = await statistics.best_moves(request.ctx, request.player.server_id, player_id)
        lines += _best_moves(found) if found else []
    if stats.member.hidden:
        lines.insert(0, say("A moderator has hidden you from this server's leaderboards."))
    rows = []
    if len(pages) > 1:
        to_page = partial(turn_to.id, request.player.id, player_id)
        options = [(page.title, to_page(other)) for other, page in pages.items() if other != key]
        rows = menus.renewed(request, [[menu(say("More statistics"), options)]])
    if not pages:
        rows += flow(shortcuts.easy_game(BLUE), shortcuts.play_ranked(GREY))
    elif player_id == request.player.id:
        rows += flow(*await quiz.start_buttons(request))
    embed = text.embed(title, lines, FELT)
    return Screen([embed.set_author(name=text.tidy(name))], rows)


def _pages(stats: Stats) -> dict[str, StatsPage]:
    pages = {"dailies": StatsPage(say("Dailies"), _dailies(stats))}
    for variant, rules in VARIANTS.items():
        title = say(rules.title)
        pages[variant] = StatsPage(
            say("{rules}: ranked games, dailies and contests", rules=title),
            _summary(stats.ranked[variant], "🟩") + _against_par(stats, variant),
        )
        pages[f"{variant}-practice"] = StatsPage(
            say("{rules} practice", rules=title), _summary(stats.practice[variant], "🟦")
        )
    return pages | {
        "difficulty": _by_difficulty(stats),
        "honours": StatsPage(say("Seasons, medals, duels and puzzles"), _honours(stats)),
    }


def _dailies(stats: Stats) -> list[str]:
    lines = []
    if stats.rating is not None:
        lines.append(say("⭐ Rating: **{rating}** of 100", rating=stats.rating))
    if stats.season_place:
        lines.append(f"🏁 {say('This season: **{place}**', place=ordinal(stats.season_place))}")
    if best := stats.member.best_streak:
        days, freezes, frozen = stats.streak
        lines.append(say("🔥 Daily streak: **{streak}** (best {best})", streak=days, best=best))
        lines += daily.freezes_lines(freezes, frozen)
    if stats.dailies:
        heading = say("**{month}**, from Monday to Sunday", month=month_name(stats.today))
        lines += [heading, *_calendar(stats)]
    return lines


def _calendar(stats: Stats) -> list[str]:
    """A row to a week, from Monday, up to today."""
    weeks = [
        "".join(
            _DAYS[stats.dailies[day]][0] if day in stats.dailies else _NO_DAY[0]
            for day in week
            if day < stats.today or day in stats.dailies
        )
        for week in Calendar().monthdatescalendar(stats.today.year, stats.today.month)
    ]
    shown = [_DAYS[result] for result in DayResult if result in stats.dailies.values()]
    if _NO_DAY[0] in "".join(weeks):
        shown.append(_NO_DAY)
    return [*filter(None, weeks), " · ".join(f"{mark} {say(meaning)}" for mark, meaning in shown)]


def _honours(stats: Stats) -> list[str]:
    member, lines = stats.member, _past_seasons(stats)
    earned = Counter(map(streaks.badge, stats.days_by_month.values()))
    if badges := [f"{_BADGES[name]} {earned[name]}" for name in streaks.BADGES if earned[name]]:
        lines.append(say("📅 Monthly badges: {badges}", badges=" ".join(badges)))
    if stats.dailies:
        lines.append(_next_badge(stats.days_by_month.get(f"{stats.today:%Y-%m}", 0)))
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
    if stats.puzzles_solved:
        lines.append(
            say(
                "🧩 Puzzles: {solved} solved · **{run}** in a row (best {best})",
                solved=stats.puzzles_solved,
                run=member.puzzle_run,
                best=member.best_puzzle_run,
            )
        )
    return lines


def _past_seasons(stats: Stats) -> list[str]:
    """The latest titles, and the latest other places."""
    past = [(season_name(it[0]), *it[1:]) for it in stats.past_seasons]
    titles = [say("👑 Champion, {month}", month=month) for month, place, _ in past if place == 1]
    if len(titles) > SEASONS_SHOWN:
        titles[SEASONS_SHOWN - 1 :] = [say("👑 {titles} titles in all", titles=len(titles))]
    places = [
        say("{month}: **{place}** of {players}", month=month, place=ordinal(place), players=players)
        for month, place, players in past
        if place > 1
    ]
    return [*titles, *(f"🏁 {line}" for line in places[:SEASONS_SHOWN])]


def _next_badge(days: int) -> str:
    to_come = [(least, name) for name, least in streaks.BADGES.items() if least > days]
    if not to_come:
        return say("{badge} This month's gold badge is earned.", badge=_BADGES["gold"])
    least, name = min(to_come)
    return say(
        "{days} of {least} days to the {badge} badge", days=days, least=least, badge=_BADGES[name]
    )


def _best_moves(found: BestMoves) -> list[str]:
    counted = say_count(
        "🎯 Best moves in the last game: **{best} of {choices}**",
        "🎯 Best moves in the last {count} games: **{best} of {choices}**",
        found.games,
        best=found.best,
        choices=found.choices,
    )
    if found.share_before is None:
        return [counted]
    change = found.best / found.choices - found.share_before
    if abs(change) < STEADY:
        return [counted, say("➡️ About as many as before")]
    return [counted, say("📈 More than before") if change > 0 else say("📉 Fewer than before")]


def _by_difficulty(stats: Stats) -> StatsPage:
    title = say("By difficulty")
    if sum(games for games, _ in stats.by_difficulty.values()) == LATEST_GRADED:
        title = say("By difficulty, over the last {games} games", games=LATEST_GRADED)
    lines = []
    for grade in Grade:
        if grade in stats.by_difficulty:
            (games, wins), name = stats.by_difficulty[grade], grade_name(grade)
            lines.append(
                say("{grade}: **{wins}** won of {games}", grade=name, games=games, wins=wins)
            )
    return StatsPage(title, lines)


def _against_par(stats: Stats, variant: Variant) -> list[str]:
    if not (tally := stats.against_par.get(variant)) or not tally.games:
        return []
    standing = par.average(tally.over_par / tally.games, tally.games)
    return [
        say("Average in ranked `/play`: {standing}", standing=standing),
        say("A game that is not won counts as {loss} over par.", loss=LOSS_OVER_PAR),
    ]


def _summary(scores: Scores, square: str) -> list[str]:
    if not scores.games:
        return []
    games = say_count("{count} game", "{count} games", scores.games)
    wins = say_count("{count} win", "{count} wins", scores.wins)
    best = say(
        "Best {best} · average {average}", best=max(scores.counts), average=decimal(scores.average)
    )
    return [f"**{games}** · {wins}", best, charts.scores(scores.counts, square)]
