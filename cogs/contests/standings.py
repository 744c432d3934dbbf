"""The screens of dailies and tournaments: standings, podiums and the day's post."""

from datetime import date
from functools import partial

import discord

from bot.engine.rules import WINNING_SCORE
from bot.engine.seeds import fingerprint
from bot.services.contests.news import day_news
from bot.services.context import Context
from bot.services.play.starting import Wish
from bot.services.results import leaderboards
from bot.storage.contests import Contest
from bot.storage.rankings import Line
from bot.ui import ranked_lists, titles
from bot.ui.screen import BLUE, FELT, GOLD, SLATE, Component, Screen, button, pager
from bot.ui.words import grade_name, moment, month_name, say, say_count
from cogs.contests import daily, entering
from cogs.play import new_game
from cogs.results import history


def deals_of(contest: Contest) -> str:
    match contest.difficulty:
        case "easy":
            return say_count("{count} easy deal", "{count} easy deals", contest.deals)
        case "medium":
            return say_count("{count} medium deal", "{count} medium deals", contest.deals)
        case "hard":
            return say_count("{count} hard deal", "{count} hard deals", contest.deals)
    return say_count("{count} plain shuffle", "{count} plain shuffles", contest.deals)


def status(contest: Contest, now: float) -> str:
    if contest.state == "cancelled":
        return say("Cancelled")
    if not contest.is_live:
        return say("Closed {when}", when=moment(contest.ends_at, "f"))
    closes = f"{moment(contest.ends_at, 'f')} ({moment(contest.ends_at)})"
    if now < contest.starts_at:
        opens = f"{moment(contest.starts_at, 'f')} ({moment(contest.starts_at)})"
        return say("Starts {opens}, closes {closes}", opens=opens, closes=closes)
    return say("Closes {when}", when=closes)


def add_proof(embed: discord.Embed, contest: Contest) -> None:
    """The fingerprints, and beside each its seed once the contest has ended."""
    heading = (
        say("Fingerprint, to prove the deal is fixed")
        if contest.is_live
        else say("Seed → fingerprint")
    )
    lines = [
        (f"`{say('Game {game}', game=number)}: " if contest.deals > 1 else "`")
        + ("" if contest.is_live else f"{seed}` → `")
        + f"{fingerprint(seed)}`"
        for number, seed in enumerate(contest.seeds.split(), start=1)
    ]
    for start in range(0, len(lines), 5):  # ten do not fit in one field
        name = say("Continued") if start else heading
        embed.add_field(name=name, value="\n".join(lines[start : start + 5]), inline=False)


async def standings(ctx: Context, contest: Contest, number: int = 0, viewer: int = 0) -> Screen:
    """With no viewer, this is the announcement that everyone sees."""
    lines = [f"⏳ {status(contest, ctx.now())}"]
    if contest.is_live:
        lines.insert(0, _rules(contest))
    page = await leaderboards.standings(ctx, contest, number, viewer)
    if contest.state == "cancelled":
        lines.append(say("Nothing from it counts."))
    elif page.lines:
        heading = say("Standings") if contest.is_live else say("Final standings")
        lines.append(f"\n**{heading}** · {ranked_lists.page_count(page)}")
        lines.append(ranked_lists.ranked(page, lambda line: figures(contest, line)))
    elif not contest.is_live:
        lines += ["", say("Nobody played.")]
    elif contest.starts_at <= ctx.now():
        lines += ["", say("No results yet. Press **Play** to be the first.")]
    colour = FELT if contest.is_live else SLATE
    embed = discord.Embed(
        title=titles.of_contest(contest), description="\n".join(lines), colour=colour
    )
    add_proof(embed, contest)
    turning = (
        pager(page.number, page.is_last, partial(entering.turn_page.id, contest.id))
        if viewer
        else []
    )
    row = _buttons(contest) + (
        [] if viewer else [button(say("Standings"), entering.see.id(contest.id))]
    )
    return Screen([embed], [row, turning])


async def podium(ctx: Context, contest: Contest) -> Screen:
    winners = ranked_lists.podium(await leaderboards.podium(ctx, contest), 3500) or say(
        "Nobody scored."
    )
    embed = discord.Embed(
        title=say("🏆 {contest}: results", contest=titles.of_contest(contest)),
        description=f"{winners}\n\n{say('Every game can now be verified, reviewed and replayed.')}",
        colour=GOLD,
    )
    add_proof(embed, contest)
    return Screen(
        [embed], [[button(say("Standings"), entering.see.id(contest.id)), *_buttons(contest)]]
    )


async def day_post(ctx: Context, contest: Contest, posted: str | None) -> Screen:
    news = await day_news(ctx, contest, posted)
    embeds, row = [], [button(say("Play"), daily.play.id(), style=BLUE)]
    periods = [
        discord.Embed(
            title=say("Daily points · {period}", period=_period_name(name)),
            description=ranked_lists.ranked(page, ranked_lists.points),
            colour=GOLD,
        ).set_footer(text=say_count("{count} player", "{count} players", page.players))
        for name, page in news.periods
    ]
    if news.previous:
        room = 4500 - sum(map(len, periods))
        winners = ranked_lists.podium(news.podium, min(room, 3500)) or say("Nobody scored.")
        embeds.append(
            discord.Embed(
                title=say("{contest}: results", contest=titles.of_contest(news.previous)),
                description=winners,
                colour=GOLD,
            )
        )
        add_proof(embeds[0], news.previous)
        row.append(button(say("Full results"), entering.see.id(news.previous.id)))
    today = discord.Embed(
        title=titles.of_contest(news.today),
        description=f"{_rules(news.today)}\n⏳ {status(news.today, news.today.starts_at)}",
        colour=FELT,
    )
    add_proof(today, news.today)
    return Screen([*embeds, *periods, today], [row])


def figures(contest: Contest, line: Line) -> str:
    if contest.kind == "daily":
        return f"**{line.first}**{' 🏆' * (line.first == WINNING_SCORE)}"
    wins = f" · {say_count('{count} win', '{count} wins', line.second)}" if line.second else ""
    return f"**{line.first}**{wins} · " + say(
        "{played}/{deals} played", played=line.third, deals=contest.deals
    )


def _rules(contest: Contest) -> str:
    if contest.kind == "daily":
        return say(
            "Today's deal is **{grade}**, and can be won. One attempt each.",
            grade=grade_name(contest.difficulty or ""),
        )
    return say(
        "**{deals}**, the same for everyone, one attempt at each. "
        "Most cards discarded wins, then most games won. Join any time before the close.",
        deals=deals_of(contest),
    )


def _buttons(contest: Contest) -> list[Component]:
    if contest.is_live:
        return [button(say("Play"), entering.enter.id(contest.id), style=BLUE)]
    row = [button(say("Games"), history.games_of.id(contest.id, 0))]
    if contest.kind == "daily":
        row.append(
            button(say("Play as practice"), new_game.start.id(Wish(contest.seeds)), style=BLUE)
        )
    return row


def _period_name(name: str) -> str:
    year, _, week = name.partition("-W")
    if week:
        return say("week {week} of {year}", week=int(week), year=year)
    return month_name(date.fromisoformat(f"{name}-01"))
