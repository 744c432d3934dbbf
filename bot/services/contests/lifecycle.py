"""The one mechanism behind dailies, tournaments and duels.

A contest has secret deals that are the same for every entrant, one attempt at each, a deadline
and standings. Its seeds and games stay sealed until it ends.
"""

from collections.abc import Callable
from typing import NamedTuple

from bot.engine.seeds import fingerprint
from bot.sentences import Refusal, marked, moment
from bot.services.contests import closing
from bot.services.context import Context, Player
from bot.services.play import finishing
from bot.services.play.presses import GameState
from bot.services.play.starting import begin
from bot.storage import circles, contests, entries, games, members, sign_ups
from bot.storage.contests import Contest
from bot.storage.database import Connection
from bot.storage.games import NewGame
from bot.storage.sending import messages, reminder_rows
from bot.storage.servers import PERSONAL

QUICK_STEPS = 3

UNKNOWN_CONTEST = marked("That contest is not stored in this server.")
OTHER_CHAT = marked("That duel belongs to another chat. `/duel` starts one here.")
NOT_INVITED = marked("That duel is between two others. `/duel` starts your own.")


class Roles(NamedTuple):
    """Tests of a member's roles. A deleted role is neither held nor lacked."""

    holds: Callable[[int], bool]
    lacks: Callable[[int], bool]


NO_ROLES = Roles(holds=lambda _: False, lacks=lambda _: True)


class SeveralTeams(Refusal):
    """The player has the roles of these teams, and must choose one."""

    def __init__(self, teams: dict[int, str]) -> None:
        super().__init__(marked("Which team do you play for? That holds for all your games here."))
        self.teams = teams


async def find(db: Connection, server_id: int, contest_id: int) -> Contest:
    """The server's contest with that id. Refuses if there is none."""
    contest = await contests.find(db, contest_id)
    if contest is None or contest.server_id != server_id:
        raise Refusal(UNKNOWN_CONTEST)
    return contest


async def current(ctx: Context, server_id: int, contest_id: int) -> Contest:
    """The server's contest, closed first if its time is up and that can be done quickly."""
    contest = await find(ctx.db.reader, server_id, contest_id)
    if contest.is_live and contest.ends_at <= ctx.now():
        await closing.close(ctx, contest_id, QUICK_STEPS)
        return await find(ctx.db.reader, server_id, contest_id)
    return contest


async def play(
    ctx: Context, player: Player, contest_id: int, roles: Roles = NO_ROLES, chosen_team: int = 0
) -> GameState:
    """Enter the contest. A role, a list of entrants and teams matter only at the first game."""
    now, team_id = ctx.now(), None
    async with ctx.db.transaction() as tx:
        contest = await find(tx, player.server_id, contest_id)
        if contest.traits.medals and not await games.of_entry(tx, contest_id, player.id):
            check_not_over(contest, now)
            await check_eligible(tx, contest, player.id, roles)
            teams = {it: name for it, name in contest.team_names.items() if roles.holds(it)}
            if len(teams) > 1 and chosen_team not in teams and contest.starts_at <= now:
                raise SeveralTeams(teams)
            team_id = chosen_team if chosen_team in teams else next(iter(teams), None)
        return await enter(tx, player, contest, now, team_id)


def check_not_over(contest: Contest, now: float) -> None:
    if "cancelled" in (contest.state, contest.stopped):
        raise Refusal("That contest was cancelled.")
    if contest.state != "open" or now >= contest.ends_at:
        raise Refusal("That contest has closed.")


async def check_eligible(db: Connection, contest: Contest, player_id: int, roles: Roles) -> None:
    if contest.role_id and roles.lacks(contest.role_id):
        raise Refusal(
            "That tournament is for members with the role {role}.", role=f"<@&{contest.role_id}>"
        )
    if contest.previous_id and not await sign_ups.includes(db, contest.id, player_id):
        raise Refusal("That round is only for those who went through from the one before.")


async def enter(
    tx: Connection, player: Player, contest: Contest, now: float, team_id: int | None = None
) -> GameState:
    """Enter the player if new. Returns their open game, else their next, else their last."""
    invited = player.id in (contest.host_id, contest.guest_id)
    if contest.traits.invited_only and not invited:
        raise Refusal(NOT_INVITED)
    check_not_over(contest, now)
    if now < contest.starts_at:
        raise Refusal("It starts {when}. Press Play again then.", when=moment(contest.starts_at))
    if await entries.is_spent(tx, contest.id, player.id):
        raise Refusal(
            "You entered this before deleting your data, and there is only one attempt each."
        )
    await members.remember(tx, player.server_id, player.id, player.name)
    played = await games.of_entry(tx, contest.id, player.id)
    if played and (played[-1].outcome is None or len(played) == contest.deals):
        return await finishing.state_of(tx, played[-1], now)
    if not played:
        await entries.enter(tx, contest.id, player.id, team_id)
        if contest.traits.streak:
            await reminder_rows.reset_ignored_count(tx, player.server_id, player.id)
        else:
            await closing.note_progress(tx, contest.id, now)
        if contest.traits.is_daily and contest.server_id == PERSONAL:
            await circles.count_daily(tx, player.id, contest.id)
            await messages.redraw_circles(tx, player.id, now)
    seed, deal = contest.seeds.split()[len(played)], len(played) + 1
    new = NewGame(
        player.server_id,
        player.id,
        contest.kind,
        seed,
        contest.variant,
        started_at=now,
        difficulty=contest.difficulty,
        contest_id=contest.id,
        deal=deal,
        par=contest.par_of(deal),
    )
    return await begin(tx, new)


async def move_to(ctx: Context, contest_id: int, channel_id: int) -> None:
    """Have the contest's later posts go to that channel."""
    async with ctx.db.transaction() as tx:
        if contest := await contests.find(tx, contest_id):
            await contests.save(tx, contest._replace(channel_id=channel_id))


async def delete_unannounced(ctx: Context, contest: Contest) -> None:
    """Delete a new contest that nobody has heard of."""
    async with ctx.db.exclusive() as db:
        await contests.delete_if_unplayed(db, contest.id)


def fingerprint_of(contest: Contest) -> str:
    """A contest's fingerprint: its one game's, or a digest of all its games' in order."""
    each = [fingerprint(seed) for seed in contest.seeds.split()]
    return each[0] if len(each) == 1 else fingerprint(" ".join(each))
