"""Striking an entrant from a tournament or league, and reinstating them."""

from bot.names import is_visible
from bot.sentences import Refusal
from bot.services.context import Context, Player
from bot.services.tournaments import tournaments
from bot.storage import contests, disqualifications, members
from bot.storage.contests import Contest
from bot.storage.database import Connection
from bot.storage.disqualifications import TournamentEntry
from bot.storage.results import tallies
from bot.storage.sending import messages

DAYS_AFTER = 7  # the close, for which results can be corrected
LONGEST_REASON = 200


def is_possible(contest: Contest, now: float) -> bool:
    return contest.stopped != "cancelled" and now < contest.ends_at + DAYS_AFTER * 86400


async def entrant(db: Connection, contest: Contest, player_id: int) -> TournamentEntry:
    if not (found := await disqualifications.entrant(db, contest, player_id)):
        raise Refusal("That player has no entry in this tournament.")
    return found


async def decide(
    ctx: Context, organiser: Player, contest_id: int, player_id: int, reason: str | None
) -> bool:
    """Disqualify the entrant for that reason or, with None, reinstate them.

    Returns False, and changes nothing, if that was done already.
    """
    if reason is not None and not is_visible(reason):
        raise Refusal("Give a reason. The player will see it.")
    async with ctx.db.transaction() as tx:
        contest, now = await tournaments.find(tx, organiser.server_id, contest_id), ctx.now()
        if contest.stopped == "cancelled":
            raise Refusal("That contest was cancelled.")
        if not is_possible(contest, now):
            raise Refusal("Results are final {days} days after the close.", days=DAYS_AFTER)
        since = (await entrant(tx, contest, player_id)).disqualified_at
        if (since is None) == (reason is None):
            return False
        if reason is None:
            await disqualifications.mark(tx, contest_id, player_id)
        else:
            await members.remember(tx, organiser.server_id, organiser.id, organiser.name)
            await disqualifications.mark(tx, contest_id, player_id, now, organiser.id, reason)
        if contest.state == "closed":
            takes_one_back = since is not None and since >= contest.ends_at and contest.corrections
            corrections = contest.corrections + (-1 if takes_one_back else 1)
            await contests.save(tx, contest._replace(corrections=corrections))
            await tallies.award_medals(tx, contest, -1)
            await disqualifications.swap_place(tx, contest_id, player_id)
            await tallies.award_medals(tx, contest)
        await messages.redraw_naming(tx, player_id, contest.server_id, now)
    ctx.names_removed += 1
    return True
