"""The screens of dailies and tournaments: standings, podiums and the day's post."""

from datetime import date

import discord

from bot.engine.rules import WINNING_SCORE
from bot.engine.seeds import fingerprint
from bot.services.context import Context
from bot.services.results import leaderboards
from bot.services.scheduler.deliveries import DayNews
from bot.storage.contests import Contest
from bot.storage.rankings import Line
from bot.ui import ranked_lists, text
from bot.ui.screen import BLUE, FELT, GOLD, SLATE, Component, Screen, button, pager


def title(contest: Contest) -> str:
    if contest.kind == "daily":
        return f"Daily · {text.day_name(contest.name)}"
    return text.plain(contest.name)


def deals_of(contest: Contest) -> str:
    noun = f"{contest.difficulty} deal" if contest.difficulty else "plain shuffle"
    return text.count(contest.deals, noun)


def status(contest: Contest, now: float) -> str:
    if contest.state == "cancelled":
        return "Cancelled"
    if not contest.is_live:
        return f"Closed {text.moment(contest.ends_at, 'f')}"
    closes = f"{text.moment(contest.ends_at, 'f')} ({text.moment(contest.ends_at)})"
    if now < contest.starts_at:
        opens = f"{text.moment(contest.starts_at, 'f')} ({text.moment(contest.starts_at)})"
        return f"Starts {opens}, closes {closes}"
    return f"Closes {closes}"


def add_proof(embed: discord.Embed, contest: Contest) -> None:
    """The fingerprints, and beside each its seed once the contest has ended."""
    heading = text.FINGERPRINT if contest.is_live else "Seed → fingerprint"
    lines = [
        (f"`Game {number}: " if contest.deals > 1 else "`")
        + ("" if contest.is_live else f"{seed}` → `")
        + f"{fingerprint(seed)}`"
        for number, seed in enumerate(contest.seeds.split(), start=1)
    ]
    for start in range(0, len(lines), 5):  # ten do not fit in one field
        name = "Continued" if start else heading
        embed.add_field(name=name, value="\n".join(lines[start : start + 5]), inline=False)


async def standings(ctx: Context, contest: Contest, number: int = 0, viewer: int = 0) -> Screen:
    """With no viewer, this is the announcement that everyone sees."""
    lines = [f"⏳ {status(contest, ctx.now())}"]
    if contest.is_live:
        lines.insert(0, _rules(contest))
    page = await leaderboards.standings(ctx, contest, number, viewer)
    if contest.state == "cancelled":
        lines.append("Nothing from it counts.")
    elif page.lines:
        heading = "Standings" if contest.is_live else "Final standings"
        lines.append(f"\n**{heading}** · {ranked_lists.page_count(page)}")
        lines.append(ranked_lists.ranked(page, lambda line: figures(contest, line)))
    elif not contest.is_live:
        lines.append("\nNobody played.")
    elif contest.starts_at <= ctx.now():
        lines.append("\nNo results yet. Press **Play** to be the first.")
    colour = FELT if contest.is_live else SLATE
    embed = discord.Embed(title=title(contest), description="\n".join(lines), colour=colour)
    add_proof(embed, contest)
    turning = pager(page.number, page.is_last, "standings", contest.id) if viewer else []
    row = _buttons(contest) + ([] if viewer else [button("Standings", "see", contest.id)])
    return Screen([embed], [row, turning])


async def podium(ctx: Context, contest: Contest) -> Screen:
    winners = ranked_lists.podium(await leaderboards.podium(ctx, contest), 3500) or "Nobody scored."
    embed = discord.Embed(
        title=f"🏆 {title(contest)}: results",
        description=f"{winners}\n\nEvery game can now be verified, reviewed and replayed.",
        colour=GOLD,
    )
    add_proof(embed, contest)
    return Screen([embed], [[button("Standings", "see", contest.id), *_buttons(contest)]])


def day_post(news: DayNews) -> Screen:
    embeds, row = [], [button("Play", "daily", style=BLUE)]
    periods = [
        discord.Embed(
            title=f"Daily points · {_period_name(name)}",
            description=ranked_lists.ranked(page, ranked_lists.points),
            colour=GOLD,
        ).set_footer(text=text.count(page.players, "player"))
        for name, page in news.periods
    ]
    if news.previous:
        room = 4500 - sum(map(len, periods))
        winners = ranked_lists.podium(news.podium, min(room, 3500)) or "Nobody scored."
        embeds.append(
            discord.Embed(
                title=f"{title(news.previous)}: results", description=winners, colour=GOLD
            )
        )
        add_proof(embeds[0], news.previous)
        row.append(button("Full results", "see", news.previous.id))
    today = discord.Embed(
        title=title(news.today),
        description=f"{_rules(news.today)}\n⏳ {status(news.today, news.today.starts_at)}",
        colour=FELT,
    )
    add_proof(today, news.today)
    return Screen([*embeds, *periods, today], [row])


def figures(contest: Contest, line: Line) -> str:
    if contest.kind == "daily":
        return f"**{line.first}**{' 🏆' * (line.first == WINNING_SCORE)}"
    wins = f" · {text.count(line.second, 'win')}" if line.second else ""
    return f"**{line.first}**{wins} · {line.third}/{contest.deals} played"


def _rules(contest: Contest) -> str:
    if contest.kind == "daily":
        return f"Today's deal is **{contest.difficulty}**, and can be won. One attempt each."
    return (
        f"**{deals_of(contest)}**, the same for everyone, one attempt at each. "
        "Most cards discarded wins, then most games won. Join any time before the close."
    )


def _buttons(contest: Contest) -> list[Component]:
    if contest.is_live:
        return [button("Play", "enter", contest.id, style=BLUE)]
    row = [button("Games", "games", contest.id, 0)]
    if contest.kind == "daily":
        row.append(button("Play as practice", "play", contest.seeds, style=BLUE))
    return row


def _period_name(name: str) -> str:
    year, _, week = name.partition("-W")
    return f"week {int(week)} of {year}" if week else f"{date.fromisoformat(f'{name}-01'):%B %Y}"
