"""What every kind of contest answers to: entering it, seeing it, its proof, and announcing it."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import discord

from bot.engine.seeds import fingerprint
from bot.kinds import KindName
from bot.sentences import Refusal
from bot.services.contests import lifecycle
from bot.services.context import Context
from bot.storage.contests import Contest
from bot.storage.games import Game
from bot.storage.servers import PERSONAL
from bot.ui import menus, permissions, text
from bot.ui.discord_internals import has_role
from bot.ui.request import Request
from bot.ui.routes import PageNumber, route
from bot.ui.screen import BLUE, GREY, SLATE, Component, Screen, button, flow, menu, pager
from bot.ui.wording import titles
from bot.ui.words import say, say_sentence
from cogs import live, routes
from cogs.contests import standings
from cogs.play import moves

PROOFS_PER_PAGE = 2

Drawing = Callable[[Context, Contest, int, int], Awaitable[Screen]]
_DRAWINGS: dict[KindName, Drawing] = {}


def drawing_of(kind: KindName) -> Callable[[Drawing], Drawing]:
    """Register how `screen_of` draws a kind of contest that does not show standings."""
    return partial(_DRAWINGS.setdefault, kind)


async def screen_of(ctx: Context, contest: Contest, number: int = 0, viewer: int = 0) -> Screen:
    """The contest as it stands, at that page. With no viewer, as everyone sees it."""
    if draw := _DRAWINGS.get(contest.kind):
        return await draw(ctx, contest, number, viewer)
    if contest.server_id == PERSONAL:
        return await standings.without_names(ctx, contest, viewer)
    return await standings.draw(ctx, contest, number, viewer)


async def find(request: Request, contest_id: int) -> Contest:
    """The contest that a button names. Outside its chat, a duel answers only in private."""
    player = request.player
    contest = await lifecycle.current(request.ctx, player.server_id, contest_id)
    if contest.traits.invited_only and contest.channel_id != player.channel_id:
        may_know = player.server_id != PERSONAL or player.id in (contest.host_id, contest.guest_id)
        if not (may_know and request.on_private_message):
            raise Refusal(lifecycle.OTHER_CHAT)
    return contest


def next_steps(game: Game, see_label: str, first: Sequence[Component] = ()) -> list[Component]:
    """The buttons on a game's ending that lead to its contest's next game, and to the contest."""
    if game.sealed and game.deal < game.contest_deals and game.outcome != "timed_out":
        following = say("Next: game {number}", number=game.deal + 1)
        first = [button(following, routes.enter_contest.id(game.contest_id), style=BLUE)]
    see = routes.see_contest.id(game.contest_id)
    return [*first, button(see_label, see, style=GREY if first else BLUE)]


async def own_screen(request: Request, contest: Contest, number: int = 0) -> Screen:
    """The contest as the player sees it in private. An organiser's has Manage."""
    screen = await screen_of(request.ctx, contest, number, request.player.id)
    if not (contest.traits.medals and permissions.holds(request, "manage_events", "manage_guild")):
        return screen
    *rows, turning = screen.rows
    manage = button(say("Manage"), routes.manage.id(contest.id))
    return screen._replace(rows=[*flow(*(it for row in rows for it in row), manage), turning])


def roles(request: Request) -> lifecycle.Roles:
    member = request.interaction.user
    if not isinstance(member, discord.Member):
        return lifecycle.NO_ROLES
    return lifecycle.Roles(holds=partial(has_role, member), lacks=request.lacks_role)


@routes.enter_contest.handler
async def enter(request: Request, contest_id: int) -> None:
    await play_for.handle(request, contest_id, 0)


@route("play-for")
async def play_for(request: Request, contest_id: int, team_id: int) -> None:
    await find(request, contest_id)
    try:
        state = await lifecycle.play(
            request.ctx, request.player, contest_id, roles(request), team_id
        )
    except lifecycle.SeveralTeams as choice:
        options = [
            (text.tidy(name), play_for.id(contest_id, it)) for it, name in choice.teams.items()
        ]
        rows = [[menu(say("Teams"), options)]]
        await request.send(Screen(content=say_sentence(choice.sentence), rows=rows))
        return
    request.wake_outbox()
    await moves.show_game(request, state, request.replace_if_private)


@routes.see_contest.handler
async def see(request: Request, contest_id: int) -> None:
    await menus.clear_pick(request)
    contest = await find(request, contest_id)
    await request.send(await own_screen(request, contest))


@routes.standings_page.handler
async def turn_page(request: Request, contest_id: int, number: PageNumber) -> None:
    contest = await find(request, contest_id)
    await request.update(await own_screen(request, contest, number))


@routes.contest_proof.handler
async def prove(request: Request, contest_id: int) -> None:
    await request.send(_proof(await find(request, contest_id), 0))


@route("proofs-page", harmless=True)
async def turn_proof(request: Request, contest_id: int, number: PageNumber) -> None:
    await request.update(_proof(await find(request, contest_id), number))


def _proof(contest: Contest, number: int) -> Screen:
    """The contest's fingerprint. If it has several games, theirs follow on further pages."""
    if not (seeds := contest.seeds.split()):
        raise Refusal("No cards have been dealt for that challenge.")
    embed = discord.Embed(title=titles.of_contest(contest), colour=SLATE)
    if number == 0:
        lines = [
            say(
                "A game's fingerprint is the SHA-256 of the seed that fixed its cards before "
                "anyone played, so no shuffle can be changed unnoticed."
            )
        ]
        if len(seeds) > 1:
            lines.append(
                say("The contest's own is the SHA-256 of its games' ones, joined by spaces.")
            )
        if contest.is_live:
            lines.append(say("The seeds open at the close."))
        embed.description, whole = " ".join(lines), lifecycle.fingerprint_of(contest)
        if len(seeds) == 1:
            embed.add_field(name=say("Fingerprint"), value=_pledge(contest, *seeds), inline=False)
            return Screen([embed])
        embed.add_field(name=say("Fingerprint"), value=f"`{whole}`", inline=False)
    last = number * PROOFS_PER_PAGE
    for game, seed in enumerate(seeds, start=1):
        if last - PROOFS_PER_PAGE < game <= last:
            name = say("Game {game}", game=game)
            embed.add_field(name=name, value=_pledge(contest, seed), inline=False)
    return Screen([embed], [pager(number, last >= len(seeds), partial(turn_proof.id, contest.id))])


def _pledge(contest: Contest, seed: str) -> str:
    """A game's fingerprint and, once the contest is over, the seed that bears it out."""
    if contest.is_live:
        return f"`{fingerprint(seed)}`"
    return f"`{fingerprint(seed)}`\n{say('Seed: `{seed}`', seed=seed)}"


async def announce(request: Request, contest: Contest) -> None:
    """Announce a new contest. If that cannot be done it is taken back, to be asked for again."""
    message = live.here(request, "announcement", contest_id=contest.id)
    take_back = partial(lifecycle.delete_unannounced, request.ctx, contest)
    if await live.post(request, message, take_back=take_back):
        await _warn_if_silent(request)
    request.wake_scheduler()


async def post_announcement(request: Request, contest: Contest) -> None:
    """Announce a running contest again, in this channel. That notifies nobody."""
    async with request.for_everyone():
        screen = await screen_of(request.ctx, contest)
    if await live.post(request, live.here(request, "announcement", contest_id=contest.id), screen):
        await lifecycle.move_to(request.ctx, contest.id, request.player.channel_id)
        await _warn_if_silent(request)


async def _warn_if_silent(request: Request) -> None:
    """Say so if the bot cannot post in this server's channel."""
    interaction = request.interaction
    if request.is_in_circle:
        return
    if not request.guild:
        await request.tell(
            say(
                "This server has only my commands, so I can't show progress or results here. Play "
                "is not affected. An admin can add my bot user with this link."
            ),
            permissions.add_bot_link(request),
        )
    elif lacking := permissions.missing(interaction.app_permissions, interaction.channel):
        await request.tell(
            say(
                "I lack {permissions} in this channel, so I may not be able to show progress or "
                "results here. Play is not affected.",
                permissions=permissions.names(lacking),
            )
        )
