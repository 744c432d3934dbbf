"""The standings of dailies and tournaments, and a tournament's posts."""

from functools import partial

import discord

from bot.engine.rules import WINNING_SCORE
from bot.sentences import marked, moment
from bot.services.contests import lifecycle
from bot.services.context import Context
from bot.services.play.game_request import GameRequest
from bot.services.results import leaderboards
from bot.services.tournaments import teams
from bot.storage import contests, disqualifications, entries, sign_ups
from bot.storage.contests import Contest
from bot.storage.games import Game
from bot.storage.results import rankings
from bot.storage.results.rankings import Line, Rank
from bot.storage.servers import PERSONAL
from bot.ui import ranked_lists, text
from bot.ui.screen import BLUE, FELT, GOLD, SLATE, Component, Screen, button, flow, pager
from bot.ui.wording import par, titles
from bot.ui.words import grade_name, listed, ordinal, percent, say, say_count
from cogs import routes, shortcuts

FINGERPRINT_DIGITS = 16

MOST_MENTIONED = 50  # on a podium


def deals_of(contest: Contest) -> str:
    """How many games a contest has and of what sort, such as "3 games of Firing Squad"."""
    count = contest.deals
    if rules := titles.unusual_rules(contest.variant):
        return say_count(
            "{count} game of {rules}", "{count} games of {rules}", count, rules=rules[0]
        )
    match contest.difficulty:
        case "easy":
            return say_count("{count} easy game", "{count} easy games", count)
        case "medium":
            return say_count(
                "{count} game of medium difficulty", "{count} games of medium difficulty", count
            )
        case "hard":
            return say_count("{count} hard game", "{count} hard games", count)
    return say_count("{count} game with random cards", "{count} games with random cards", count)


def status(contest: Contest, now: float) -> str:
    """When the contest starts or closes, or how it ended, in words."""
    ends = moment(contest.ends_at, "f")
    if contest.stopped == "cancelled":
        return say("Cancelled. Nothing from it counts.")
    if contest.is_live and contest.ends_at <= now:
        return say("Closed {when}. The results are being counted.", when=ends)
    if not contest.is_live:
        return (
            say("Ended early, {when}", when=ends)
            if contest.stopped
            else say("Closed {when}", when=ends)
        )
    if now < contest.starts_at:
        opens = f"{moment(contest.starts_at, 'f')} ({moment(contest.starts_at)})"
        return say("Starts {opens}, closes {closes}", opens=opens, closes=ends)
    return say("Closes {when}", when=f"{ends} ({moment(contest.ends_at)})")


async def draw(ctx: Context, contest: Contest, number: int = 0, viewer: int = 0) -> Screen:
    """A contest's standings. With no viewer, this is the announcement that everyone sees."""
    now = ctx.now()
    running = contest.is_live_at(now)
    lines = rules_and_par(contest)
    if running:
        lines.append(terms(contest))
        if now < contest.starts_at:
            lines += teams_line(contest)
    lines.append(f"⏳ {status(contest, now)}")
    page = await leaderboards.standings(ctx, contest, number, viewer)
    buttons = _buttons(contest, running, has_games=bool(page.lines))
    if running and now < contest.starts_at and not contest.previous_id:
        buttons = [sign_up_button(contest, len(await sign_ups.players(ctx.db.reader, contest)))]
    turning: list[Component] = []
    if contest.stopped != "cancelled":
        if viewer and contest.traits.medals:
            lines += await disqualified_lines(ctx, contest, viewer)
        if contest.starts_at <= now and page.number == 0:
            table = await teams.table(ctx.db.reader, contest)
            own = await entries.find(ctx.db.reader, contest, viewer) if table else None
            lines += _team_table(contest, table, own.team_id if own else None)
        if page.lines:
            heading = say("Standings") if contest.is_live else say("Final standings")
            lines += ["", f"**{heading}** · {ranked_lists.page_count(page)}"]
            lines.append(ranked_lists.ranked(page, partial(result_of, contest)))
        elif not running:
            lines += ["", say("There are no results to show.")]
        elif contest.starts_at <= now and not contest.previous_id:
            lines += ["", say("No results yet. Press **Play** to be the first.")]
        if viewer:
            turning = pager(
                page.number, page.is_last, partial(routes.standings_page.id, contest.id)
            )
        else:
            buttons.append(shortcuts.standings(contest.id))
    embed = text.embed(titles.of_contest(contest), lines, FELT if running else SLATE)
    buttons += _round_before(contest)
    if not viewer:
        add_fingerprint(embed, contest)
    return Screen([embed], [*flow(*buttons, proof_button(contest)), turning])


async def without_names(ctx: Context, daily_deal: Contest, viewer: int) -> Screen:
    """The daily in DMs: how one player did among all the others."""
    rank, running = await rankings.rank(ctx.db.reader, daily_deal, viewer), daily_deal.is_live
    lines = [
        f"⏳ {status(daily_deal, ctx.now())}",
        say_count("{count} player", "{count} players", rank.players),
    ]
    if rank.place:
        lines += [
            say("Your score: **{score}**", score=rank.score),
            beaten_line(rank, running),
        ]
    embed = text.embed(titles.of_contest(daily_deal), lines, SLATE)
    rows = flow(*_buttons(daily_deal, running)[:1], proof_button(daily_deal))
    return Screen([embed], rows)


async def start_post(ctx: Context, contest: Contest) -> Screen:
    """The post that says that a tournament, announced earlier, has now started."""
    running = contest.is_live_at(ctx.now())
    lines = [terms(contest), *teams_line(contest)] if running else []
    embed = text.embed(
        say("🏁 {contest} has started", contest=titles.of_contest(contest)),
        [*lines, f"⏳ {status(contest, ctx.now())}"],
        FELT if running else SLATE,
    )
    see = shortcuts.standings(contest.id)
    return Screen([embed], flow(*_buttons(contest, running, has_games=False), see))


async def podium_post(ctx: Context, contest: Contest) -> Screen:
    """The results, mentioning the winners and the players who counted for the winning team."""
    db, steps = ctx.db.reader, await leaderboards.podium(ctx, contest)
    table, following = await teams.table(db, contest), await contests.next_round(db, contest.id)
    winners = await rankings.winners(db, contest, MOST_MENTIONED)
    for team in table.values():
        if team.place == 1:
            winners += [it.player_id for it in team.counted if it.player_id and it.score]
    lines = [*_team_table(contest, table), "", f"**{say('Players')}**"][1:] if table else []
    most_names = 120 if table else 170  # a client draws 199 elements
    lines.append(
        ranked_lists.podium(steps, 2000, most_names) or say("There are no results to show.")
    )
    lines += ranked_lists.missing_from_podium(steps)
    if contest.corrections:
        lines.append(say("These results were corrected."))
    is_tied = any(step.place == 1 and step.players > 1 for step in steps)
    if is_tied and not following:
        lines.append(
            say("The best players are tied: an organiser can call a play-off, under **Standings**.")
        )
    if contest.description:
        lines.append(f"📝 {text.plain(contest.description)}")
    if best := await rankings.most_accurate(db, contest):
        name, accuracy = text.plain(best[0]), percent(best[1])
        lines.append(
            say("🎯 Most accurate in first place: {name} ({share})", name=name, share=accuracy)
        )
    embed = text.embed(
        say("🏆 {contest}: results", contest=titles.of_contest(contest)), lines, GOLD
    )
    see = shortcuts.standings(contest.id)
    buttons = [see, *_buttons(contest, False), *_round_before(contest), proof_button(contest)]
    if following:
        buttons.append(button(say("Next round"), routes.see_contest.id(following.id)))
    return Screen([embed], flow(*buttons)).mentioning(list(dict.fromkeys(winners))[:MOST_MENTIONED])


def _team_table(
    contest: Contest, table: dict[int, teams.Team], own: int | None = None
) -> list[str]:
    if not table:
        return []
    size = contest.team_size
    counted = say_count("each one's best player", "each one's best {count} added up", size)
    lines = ["", f"**{say('Teams')}** · {counted}"]
    for team_id, team in table.items():
        place = f"**{team.place}.**"
        if team.score:
            place = ranked_lists.MEDALS.get(team.place, place)
        parts = [f"{place} {team_name(team.name)}", f"**{team.score}**"]
        if team.wins:
            parts.append(say_count("{count} win", "{count} wins", team.wins))
        uses = par.after_score(team.uses if contest.counts_uses else None)
        lines.append(" · ".join(parts) + uses + (f" ◂ {say('you')}" if team_id == own else ""))
    return lines


def team_name(name: str) -> str:
    return text.plain(text.clip(name, 32))


async def disqualified_lines(ctx: Context, contest: Contest, player_id: int) -> list[str]:
    """What a disqualified entrant is told, in private."""
    entrant = await disqualifications.entrant(ctx.db.reader, contest, player_id)
    if not entrant or entrant.disqualified_at is None:
        return []
    reason = text.plain(entrant.reason)
    return [say("🚫 An organiser has disqualified you: {reason}", reason=reason)]


def result_of(contest: Contest, line: Line) -> str:
    """One entrant's result, as a line of the standings shows it."""
    if line.games == contest.deals == 1:
        return daily_result(line)
    parts = [f"**{line.score}**"]
    if line.wins:
        parts.append(say_count("{count} win", "{count} wins", line.wins))
    parts[-1] += par.after_score(line.uses, stopped=line.unfinished > contest.deals - line.games)
    parts.append(say("{played}/{deals} played", played=line.games, deals=contest.deals))
    return " · ".join(parts)


def daily_result(line: Line) -> str:
    trophy = " 🏆" if line.score == WINNING_SCORE else ""
    return f"**{line.score}**{trophy}{par.after_score(line.uses, stopped=line.unfinished > 0)}"


def rules_and_par(contest: Contest) -> list[str]:
    """A line that names its rules and its par, unless it is played by the default rules."""
    parts = titles.unusual_rules(contest.variant)
    parts += [] if contest.par is None else [say("par {par}", par=contest.par)]
    return [f"🎯 {' · '.join(parts)}"] if parts else []


def terms(contest: Contest) -> str:
    """The sentences on how a contest is played and won."""
    if contest.traits.is_daily and contest.counts_uses:
        return say(
            "It can be won. One attempt each. Most cards discarded wins, then fewest uses of the "
            "reserve."
        )
    if contest.traits.is_daily:
        grade = grade_name(contest.difficulty or "")
        return say("Today's shuffle is **{grade}**, and can be won. One attempt each.", grade=grade)
    lines = [f"📝 {text.plain(contest.description)}"] if contest.description else []
    if contest.deals == 1:
        cards = marked("**{deals}**, the same for everyone, one attempt.")
    else:
        cards = marked("**{deals}**, the same for everyone, one attempt at each.")
    lines.append(f"{say(cards, deals=deals_of(contest))} {_how_it_is_won(contest)}")
    return "\n".join(lines + who_may_enter(contest))


def who_may_enter(contest: Contest) -> list[str]:
    lines = []
    if contest.role_id:
        role = text.plain(contest.role_name) if contest.role_name else f"<@&{contest.role_id}>"
        lines.append(say("Open to members with the role {role}.", role=role))
    if contest.previous_id:
        lines.append(say("Only for those who went through from the round before."))
    return lines


def teams_line(contest: Contest) -> list[str]:
    names = [team_name(name) for name in contest.team_names.values()]
    if not names:
        return []
    return [
        say_count(
            "Teams: {teams}. Each one's best player counts.",
            "Teams: {teams}. Each one's best {count} count.",
            contest.team_size,
            teams=listed(names),
        )
    ]


def _how_it_is_won(contest: Contest) -> str:
    if contest.deals == 1 and contest.counts_uses:
        return say("Most cards discarded wins, then fewest uses of the reserve.")
    if contest.deals == 1:
        return say("Most cards discarded wins.")
    if contest.counts_uses:
        return say(
            "Most cards discarded wins, then most games won, then fewest uses of the reserve."
        )
    return say("Most cards discarded wins, then most games won.")


def _buttons(contest: Contest, running: bool, *, has_games: bool = True) -> list[Component]:
    if running:
        return [shortcuts.play_contest(contest.id)]
    if contest.is_live:
        return []
    found = [button(say("Games"), routes.contest_games.id(contest.id, 0))] if has_games else []
    if contest.traits.is_daily:
        found.append(button(say("My game"), routes.own_day.id(contest.id)))
        practice = routes.start_game.id(GameRequest(contest.seeds, variant=contest.variant))
        found.insert(0, button(say("Play as practice"), practice, style=BLUE))
    return found


def sign_up_button(contest: Contest, signed_up: int = 0) -> Component:
    label = say("Sign up ({count})", count=signed_up) if signed_up else say("Sign up")
    return button(label, routes.sign_up.id(contest.id, True), style=BLUE)


def _round_before(contest: Contest) -> list[Component]:
    if not contest.previous_id:
        return []
    return [button(say("Previous round"), routes.see_contest.id(contest.previous_id))]


def place_lines(game: Game, rank: Rank) -> list[str]:
    """What a game's ending says of its player's place in its contest."""
    if game.hidden:
        return [say("A moderator has hidden you from this server's leaderboards.")]
    if game.server_id == PERSONAL:
        return [beaten_line(rank, game.sealed)]
    if not rank.place:
        return []
    message = marked("**{place}** of {players}")
    if game.sealed:
        message = marked("**{place}** of {players} so far")
    return [say(message, place=ordinal(rank.place), players=rank.players)]


def beaten_line(rank: Rank, so_far: bool) -> str:
    """The share of others that a player beat, for the daily in DMs, which lists nobody."""
    if rank.players < 2:
        return say("Nobody else has finished it yet.") if so_far else say("Nobody else played it.")
    if not (rank.beaten or rank.tied):
        return say("You are one of {players} who have played it.", players=rank.players)
    share = percent(100 * rank.beaten / (rank.players - 1))
    beaten = say("You beat **{share}** of the other players.", share=share)
    if so_far:
        beaten = say("You beat **{share}** of the other players so far.", share=share)
    if not rank.tied:
        return beaten
    tied = say_count(
        "You are tied with **{count}** other player.",
        "You are tied with **{count}** other players.",
        rank.tied,
    )
    return f"{beaten} {tied}" if rank.beaten else tied


def add_fingerprint(embed: discord.Embed, contest: Contest) -> discord.Embed:
    """Put the start of the contest's fingerprint in the embed's footer."""
    digits = lifecycle.fingerprint_of(contest)[:FINGERPRINT_DIGITS]
    return embed.set_footer(text=say("Fingerprint {digits}", digits=digits))


def proof_button(contest: Contest) -> Component:
    return button(say("Proof"), routes.contest_proof.id(contest.id))
