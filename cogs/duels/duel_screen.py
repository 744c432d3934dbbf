"""A duel's message, from the challenge to the result."""

from functools import partial

from bot.client import AcesUp
from bot.engine.variants import VARIANTS
from bot.sentences import Refusal, marked, moment
from bot.services import duel_reports, duels
from bot.services.contests import lifecycle
from bot.services.contests.lifecycle import NOT_INVITED
from bot.services.context import Context
from bot.services.duel_reports import Pairing, Report
from bot.storage.contests import Contest
from bot.storage.entries import Entry
from bot.storage.games import Game
from bot.storage.sending import messages
from bot.storage.sending.messages import Message
from bot.storage.servers import PERSONAL
from bot.ui import text
from bot.ui.request import Request
from bot.ui.screen import BLUE, FELT, GOLD, GREEN, SLATE, Component, Screen, button, flow
from bot.ui.wording import par
from bot.ui.words import say, say_count
from cogs import live, routes, shortcuts
from cogs.contests import entering, standings
from cogs.play import ending
from cogs.play.ending import Addition

_FATES = {
    "declined": marked("The challenge was declined."),
    "lapsed": marked("The challenge lapsed unanswered."),
    "cancelled": marked("The challenge was called off."),
}


@entering.drawing_of("duel")
async def draw(ctx: Context, contest: Contest, _page: int, viewer: int) -> Screen:
    """A duel's message as it stands. In a DM, each of its buttons also redraws it."""
    is_in_dm = contest.server_id == PERSONAL
    if is_in_dm and viewer and viewer not in (contest.host_id, contest.guest_id):
        raise Refusal(NOT_INVITED)
    await duels.mark_seen(ctx, contest, viewer)
    report = await duel_reports.report(ctx, contest)
    if contest.state == "invited":
        return _challenge(report, viewer)
    if contest.state == "open":
        lines, colour = _progress(report), FELT
        buttons = [shortcuts.play_contest(contest.id)]
        if is_in_dm and not viewer:
            lines.append(say("As of {when}.", when=moment(ctx.now(), "f")))
            buttons = [
                button(say("Play"), routes.play_duel.id(contest.id), style=BLUE),
                button(say("Refresh"), routes.refresh_duel.id(contest.id)),
            ]
    elif contest.state == "closed":
        lines, colour = [*_result(report), "", *_story(report)], GOLD
        buttons = _rematches(report)
        if not is_in_dm:
            buttons.append(button(say("Games"), routes.contest_games.id(contest.id, 0)))
    else:
        lines, colour, buttons = [say(_FATES[contest.state])], SLATE, []
        if contest.host_id:  # unless they have deleted their data
            lines.insert(0, _offered(report))
    embed = text.embed(say("⚔️ Duel"), lines, colour)
    if contest.state == "open":
        standings.add_fingerprint(embed, contest)
    if contest.seeds:
        buttons.append(standings.proof_button(contest))
    return Screen([embed], flow(*buttons))


@ending.addition(order=20)
async def add_to_ending(request: Request, game: Game) -> Addition:
    if game.kind != "duel":
        return Addition()
    duel = await lifecycle.current(request.ctx, game.server_id, game.contest_id)
    steps = entering.next_steps(game, say("See the duel"))
    if game.server_id == PERSONAL and not duels.is_here(duel, request.player):
        return Addition([say("⚔️ This duel shows in the chat where it was made.")], steps[:-1])
    if duel.state != "closed":
        waiting = say("⚔️ The result shows once you have both finished.")
        return Addition([waiting] if game.deal == duel.deals else [], steps)
    await duels.mark_seen(request.ctx, duel, game.player_id)
    report = await duel_reports.report(request.ctx, duel)
    rival = "guest" if game.player_id == duel.host_id else "host"
    verdict = _verdict(report)
    return Addition(
        _scores(report),
        [*_rematches(report), *steps],
        headline=f"⚔️ {verdict}" if verdict else "",
        afterwards=partial(post_for_the_bot, request, duel, "decided", rival),
    )


async def post_for_the_bot(
    request: Request, duel: Contest, kind: str, detail: str | None = None
) -> None:
    """Post a notice as a further answer, in a duel's chat where the outbox cannot post it."""
    if duel.channel_id != request.player.channel_id or live.can_post(request):
        return
    is_posted = await messages.latest(request.ctx.db.reader, duel.id, kind)
    if not is_posted and await request.may_publish():
        await live.post(request, live.here(request, kind, contest_id=duel.id, detail=detail))


@live.kind("accepted", prepare=live.if_running)
async def accepted_post(bot: AcesUp, message: Message) -> Screen:
    contest = await live.contest_of(bot, message)
    report = await duel_reports.report(bot.ctx, contest)
    guest = next((e for e in report.entries if e.player_id == contest.guest_id), None)
    name = _name(guest) if guest else say("Someone")
    news = say(
        "⚔️ {name} accepted the duel. It closes {when}.", name=name, when=moment(contest.ends_at)
    )
    action = shortcuts.play_contest(contest.id)
    if contest.server_id == PERSONAL:  # where it may not be editable once the duel is over
        news = say("⚔️ {name} accepted the duel.", name=name)
        action = button(say("Play"), routes.play_duel.id(contest.id), style=BLUE)
    if not contest.is_live:
        news = say("⚔️ {name} accepted the duel, which is now over.", name=name)
        action = button(say("See the duel"), routes.see_contest.id(contest.id))
    return _notice(report, [contest.host_id], [news], [action])


@live.kind("decided")
async def decided_post(bot: AcesUp, message: Message) -> Screen:
    """The post of a duel's result. Its detail names whom to tell: host, guest or both."""
    contest = await live.contest_of(bot, message)
    report = await duel_reports.report(bot.ctx, contest)
    see = button(say("See the duel"), routes.see_contest.id(contest.id))
    if contest.state == "cancelled":
        news = say("⚔️ Your challenge is off: the one you challenged has deleted their data.")
        ping = [contest.host_id] if contest.host_id and report.host_name else []
        content = "\n".join([*(f"<@{it}>" for it in ping), news])
        return Screen(rows=[[see]], content=content, ping=ping)
    sides = {"host": contest.host_id, "guest": contest.guest_id}
    told = [sides[side] for side in (message.detail or "").split()]
    return _notice(report, told, _result(report), [*_rematches(report), see])


def _notice(
    report: Report, told: list[int | None], lines: list[str], buttons: list[Component]
) -> Screen:
    """A post that mentions the `told` players, except hidden ones, as a mention names them."""
    ping = [e.player_id for e in report.entries if e.player_id in told and not e.hidden]
    mentions = " ".join(f"<@{player_id}>" for player_id in ping)
    return Screen(rows=flow(*buttons), content="\n".join([mentions, *lines]).strip(), ping=ping)


def _rematches(report: Report) -> list[Component]:
    """The rematch buttons. After a draw they offer more games, or rules that count uses."""
    if report.head_to_head is None:  # the rival has deleted their data
        return []
    duel, is_drawn = report.duel, any(entry.result == "drawn" for entry in report.entries)
    found = [button(say("Rematch"), routes.rematch.id(duel.id), style=BLUE)]
    if is_drawn and duel.deals == 1:
        longer = routes.longer_rematch.id(duel.id)
        found = [button(say("Three-game rematch"), longer, style=BLUE)]
    for variant, rules in VARIANTS.items():
        if is_drawn and rules.has_par and not duel.rules.has_par:
            label = say("{rules} rematch", rules=say(rules.title))
            found.append(button(label, routes.rematch_by_rules.id(duel.id, variant)))
    return found


def _name(entry: Entry) -> str:
    return say("A hidden player") if entry.hidden else text.plain(entry.name)


def _host(report: Report) -> str:
    return say("A hidden player") if report.host_name is None else text.plain(report.host_name)


def _offered(report: Report) -> str:
    deals = standings.deals_of(report.duel)
    return say("{host} offered a duel of **{deals}**.", host=_host(report), deals=deals)


def _challenge(report: Report, viewer: int) -> Screen:
    contest, is_own = report.duel, viewer == report.duel.host_id
    message = marked("{host} challenges anyone here to **{deals}**.")
    if contest.guest_id:
        message = marked("{host} challenges a hidden player to **{deals}**.")
    if contest.guest_id and (report.names_guest or viewer == contest.guest_id):
        message = marked("{host} challenges you to **{deals}**.")
    if is_own:
        message = marked("You have offered a duel of **{deals}**.")
    offer = say(message, host=_host(report), deals=standings.deals_of(contest))
    terms = say(
        "You both play the same cards in private, within {hours} hours. Most cards discarded wins.",
        hours=duels.PLAY_SECONDS // 3600,
    )
    if contest.counts_uses:
        terms += " " + say("Fewest uses of the reserve breaks a tie.")
    lapses = say("⏳ The challenge lapses {when}.", when=moment(contest.ends_at))
    embed = text.embed(say("⚔️ Duel"), [f"{offer} {terms}", lapses], FELT)
    refusal = say("Decline") if contest.guest_id and not is_own else say("Withdraw")
    row = [button(refusal, routes.decline_duel.id(contest.id))]
    if not is_own:
        row.insert(0, button(say("Accept"), routes.accept_duel.id(contest.id), style=GREEN))
    if viewer or not (contest.guest_id and report.names_guest):
        return Screen([embed], flow(*row))
    return Screen([embed], flow(*row)).mentioning([contest.guest_id])


def _progress(report: Report) -> list[str]:
    contest = report.duel
    lines = [
        say(
            "**{deals}**. Each presses **Play**; scores show when both have finished.",
            deals=standings.deals_of(contest),
        ),
        *(
            f"{'✅' if entry.finished == contest.deals else '🕓'} {_name(entry)} · "
            + say("{played}/{deals} played", played=entry.finished, deals=contest.deals)
            for entry in report.entries
        ),
    ]
    if len(report.entries) < 2:
        lines.append(say("A player in this duel has deleted their data."))
    closes = moment(contest.ends_at)
    return [*lines, say("⏳ Closes {when}. A game not played by then scores 0.", when=closes)]


def _result(report: Report) -> list[str]:
    verdict = _verdict(report)
    return [f"⚔️ **{verdict}**", *_scores(report)] if verdict else _scores(report)


def _verdict(report: Report) -> str:
    """Who won, or nothing if one of the two has deleted their data."""
    if report.head_to_head is None:
        return ""
    first = report.entries[0]
    if first.result is None:
        return say("No result")
    return say("A draw") if first.result == "drawn" else say("{name} wins!", name=_name(first))


def _scores(report: Report) -> list[str]:
    """Each player's result, and what decided the duel if the cards did not."""
    lines = [
        f"{'🏆' if entry.result == 'won' and entry.score else '▫️'} {_name(entry)} · "
        f"**{entry.score}**"
        + (f" · {say_count('{count} win', '{count} wins', entry.wins)}" if entry.wins else "")
        + par.after_score(entry.uses if report.duel.counts_uses else None)
        for entry in report.entries
    ]
    if report.head_to_head is None:
        return [*lines, say("A player in this duel has deleted their data.")]
    first, second = report.entries
    if first.result is None:
        return [say("Neither played in time, so the duel does not count.")]
    ahead, behind = (first.score, first.wins), (second.score, second.wins)
    if first.result == "drawn" or ahead > behind:
        return lines
    if ahead == behind and first.unfinished < second.unfinished:
        return [*lines, say("Playing to the end decided it.")]
    if ahead == behind and first.uses < second.uses:
        return [*lines, say("Fewer uses of the reserve decided it.")]
    return [*lines, say("{name} did not play in time.", name=_name(second))]


def _story(report: Report) -> list[str]:
    if report.head_to_head is None:
        return []
    won, drawn, lost = report.head_to_head
    one, other = map(_name, report.entries)
    record = marked("Head to head: {one} **{won}–{lost}** {other}")
    if drawn:
        record = marked("Head to head: {one} **{won}–{lost}** {other}, {drawn} drawn")
    game_line = marked("Game {number} ({one}–{other}). {parting}")
    if report.duel.counts_uses:
        game_line = marked("Game {number} (cards {one}–{other}, uses {uses}). {parting}")
    partings = [
        say(
            game_line,
            number=number,
            one=pairing.scores[0],
            other=pairing.scores[1],
            uses="{}–{}".format(*pairing.uses),
            parting=_parting(pairing),
        )
        if report.duel.deals > 1
        else _parting(pairing)
        for number, pairing in enumerate(report.pairings, start=1)
    ]
    return [
        *standings.rules_and_par(report.duel),
        *partings,
        say(record, one=one, other=other, won=won, lost=lost, drawn=drawn),
    ]


def _parting(pairing: Pairing) -> str:
    if not pairing.both_played:
        return say("One player never began.")
    if pairing.parted is None:
        return say("Both played it the same way.")
    if pairing.by_stopping:
        return say("One player stopped early.")
    if pairing.parted:
        return say("They first chose differently after deal {deal}.", deal=pairing.parted)
    return say("They first chose differently before the first deal.")
