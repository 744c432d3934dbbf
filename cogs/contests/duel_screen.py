"""A duel's message, from the challenge to the result."""

import discord

from bot.services.contests import duels
from bot.services.contests.duels import Pairing, Report
from bot.services.context import Context
from bot.storage.contests import Contest, Entry
from bot.ui import text
from bot.ui.screen import BLUE, FELT, GOLD, GREEN, SLATE, Screen, button
from bot.ui.words import marked, moment, say, say_count
from cogs.contests import duel, entering, standings
from cogs.results import history

_FATES = {
    "declined": marked("The challenge was declined."),
    "lapsed": marked("The challenge lapsed unanswered."),
    "cancelled": marked("The challenge was withdrawn."),
}


async def draw(ctx: Context, contest: Contest) -> Screen:
    report = await duels.report(ctx, contest)
    if contest.state == "invited":
        return _challenge(report)
    if contest.state == "open":
        lines, colour = _progress(report), FELT
        row = [button(say("Play"), entering.enter.id(contest.id), style=BLUE)]
    elif contest.state == "closed":
        lines, colour = _result(report), GOLD
        row = [
            button(say("Rematch"), duel.rematch.id(contest.id), style=BLUE),
            button(say("Games"), history.games_of.id(contest.id, 0)),
        ]
    else:
        lines, colour, row = [say(_FATES[contest.state])], SLATE, []
    embed = discord.Embed(title=say("⚔️ Duel"), description="\n".join(lines), colour=colour)
    if contest.seeds:
        standings.add_proof(embed, contest)
    return Screen([embed], [row])


def _name(entry: Entry) -> str:
    return say("A hidden player") if entry.hidden else text.plain(entry.name)


def _challenge(report: Report) -> Screen:
    contest = report.duel
    host = say("A hidden player") if report.host_name is None else text.plain(report.host_name)
    message = marked("{host} challenges anyone here to **{deals}**.")
    if contest.guest_id:
        message = marked("{host} challenges you to **{deals}**.")
    terms = say(
        "You both play the same cards in private, within {hours} hours. Most cards discarded wins.",
        hours=duels.PLAY_SECONDS // 3600,
    )
    lapses = say("⏳ The challenge lapses {when}.", when=moment(contest.ends_at))
    description = f"{say(message, host=host, deals=standings.deals_of(contest))} {terms}\n{lapses}"
    embed = discord.Embed(title=say("⚔️ Duel"), description=description, colour=FELT)
    row = [
        button(say("Accept"), duel.accept.id(contest.id), style=GREEN),
        button(
            say("Decline") if contest.guest_id else say("Withdraw"), duel.decline.id(contest.id)
        ),
    ]
    return Screen([embed], [row], f"<@{contest.guest_id}>" if contest.guest_id else None)


def _progress(report: Report) -> list[str]:
    contest = report.duel
    return [
        say(
            "**{deals}**. Each presses **Play**; scores show when both have finished.",
            deals=standings.deals_of(contest),
        ),
        *(
            f"{'✅' if entry.finished == contest.deals else '🕓'} {_name(entry)} · "
            + say("{played}/{deals} played", played=entry.finished, deals=contest.deals)
            for entry in report.entries
        ),
        say("⏳ Closes {when}. A deal not played by then scores 0.", when=moment(contest.ends_at)),
    ]


def _result(report: Report) -> list[str]:
    lines = [
        f"{'🏆' if entry.place == 1 else '▫️'} {_name(entry)} · **{entry.score}**"
        + (f" · {say_count('{count} win', '{count} wins', entry.wins)}" if entry.wins else "")
        for entry in sorted(report.entries, key=lambda entry: entry.place or 0)
    ]
    if report.head_to_head is None:
        return [*lines, say("A player in this duel has deleted their data.")]
    winners = [_name(entry) for entry in report.entries if entry.place == 1]
    won, drawn, lost = report.head_to_head
    one, other = map(_name, report.entries)
    record = marked("Head to head: {one} **{won}–{lost}** {other}")
    if drawn:
        record = marked("Head to head: {one} **{won}–{lost}** {other}, {drawn} drawn")
    partings = [
        say(
            "Game {number} ({one}–{other}): {parting}",
            number=number,
            one=pairing.scores[0],
            other=pairing.scores[1],
            parting=_parting(pairing),
        )
        if report.duel.deals > 1
        else _parting(pairing)
        for number, pairing in enumerate(report.pairings, start=1)
    ]
    return [
        say("**{name} wins!**", name=winners[0]) if len(winners) == 1 else say("**A draw.**"),
        *lines,
        "",
        *partings,
        say(record, one=one, other=other, won=won, lost=lost, drawn=drawn),
    ]


def _parting(pairing: Pairing) -> str:
    if not pairing.both_played:
        return say("One player never began.")
    if pairing.parted is None:
        return say("Their games never parted.")
    if pairing.parted:
        return say("Their games parted after deal {deal}.", deal=pairing.parted)
    return say("Their games parted at the opening.")
