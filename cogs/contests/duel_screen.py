"""A duel's message, from the challenge to the result."""

import discord

from bot.services.contests import duels
from bot.services.contests.duels import Pairing, Report
from bot.services.context import Context
from bot.storage.contests import Contest
from bot.ui import text
from bot.ui.screen import BLUE, FELT, GOLD, GREEN, SLATE, Screen, button
from cogs.contests.standings import add_proof, deals_of


async def duel_screen(ctx: Context, duel: Contest) -> Screen:
    report = await duels.report(ctx, duel)
    if duel.state == "invited":
        return _challenge(report)
    if duel.state == "open":
        lines, colour = _progress(report), FELT
        row = [button("Play", "enter", duel.id, style=BLUE)]
    elif duel.state == "closed":
        lines, colour = _result(report), GOLD
        row = [
            button("Rematch", "rematch", duel.id, style=BLUE),
            button("Games", "games", duel.id, 0),
        ]
    else:
        fate = {"declined": "was declined", "lapsed": "lapsed unanswered"}.get(duel.state)
        lines, colour, row = [f"The challenge {fate or 'was withdrawn'}."], SLATE, []
    embed = discord.Embed(title="⚔️ Duel", description="\n".join(lines), colour=colour)
    if duel.seeds:
        add_proof(embed, duel)
    return Screen([embed], [row])


def _challenge(report: Report) -> Screen:
    duel = report.duel
    guest = "you" if duel.guest_id else "anyone here"
    embed = discord.Embed(
        title="⚔️ Duel",
        description=(
            f"{text.plain(report.host_name)} challenges {guest} "
            f"to **{deals_of(duel)}**. You both play the same cards in private, within "
            f"{duels.PLAY_SECONDS // 3600} hours. Most cards discarded wins.\n"
            f"⏳ The challenge lapses {text.moment(duel.ends_at)}."
        ),
        colour=FELT,
    )
    row = [
        button("Accept", "accept", duel.id, style=GREEN),
        button("Decline" if duel.guest_id else "Withdraw", "decline", duel.id),
    ]
    return Screen([embed], [row], f"<@{duel.guest_id}>" if duel.guest_id else None)


def _progress(report: Report) -> list[str]:
    duel = report.duel
    return [
        f"**{deals_of(duel)}**. Each presses **Play**; scores show when both have finished.",
        *(
            f"{'✅' if entry.finished == duel.deals else '🕓'} {text.plain(entry.name)} · "
            f"{entry.finished}/{duel.deals} played"
            for entry in report.entries
        ),
        f"⏳ Closes {text.moment(duel.ends_at)}. A deal not played by then scores 0.",
    ]


def _result(report: Report) -> list[str]:
    names = [text.plain(entry.name) for entry in report.entries]
    named = list(zip(names, report.entries, strict=True))
    lines = [
        f"{'🏆' if entry.place == 1 else '▫️'} {name} · **{entry.score}**"
        + (f" · {text.count(entry.wins, 'win')}" if entry.wins else "")
        for name, entry in sorted(named, key=lambda pair: pair[1].place or 0)
    ]
    if report.head_to_head is None:
        return [*lines, "A player in this duel has deleted their data."]
    winners = [name for name, entry in named if entry.place == 1]
    won, drawn, lost = report.head_to_head
    return [
        f"**{winners[0]} wins!**" if len(winners) == 1 else "**A draw.**",
        *lines,
        "",
        *(
            (f"Game {n} ({p.scores[0]}–{p.scores[1]}): " if report.duel.deals > 1 else "")
            + _parting(p)
            for n, p in enumerate(report.pairings, start=1)
        ),
        f"Head to head: {names[0]} **{won}–{lost}** {names[1]}"
        + (f", {drawn} drawn" * bool(drawn)),
    ]


def _parting(pairing: Pairing) -> str:
    if not pairing.both_played:
        return "One player never began."
    if pairing.parted is None:
        return "Their games never parted."
    where = f"after deal {pairing.parted}" if pairing.parted else "at the opening"
    return f"Their games parted {where}."
