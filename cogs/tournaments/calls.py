"""Sign up, and the last call for entrants with games left."""

from bot.client import AcesUp
from bot.sentences import Refusal, moment
from bot.services.tournaments import calls
from bot.storage.sending.messages import MENTIONS_PER_MESSAGE, Message
from bot.ui.request import Request
from bot.ui.screen import Screen, button
from bot.ui.wording import titles
from bot.ui.words import say
from cogs import live, routes, shortcuts
from cogs.contests import entering, posts, standings


@routes.sign_up.handler
async def sign_up(request: Request, contest_id: int, wanted: bool) -> None:
    ctx, roles = request.ctx, entering.roles(request)
    contest = await calls.sign_up(ctx, request.player, contest_id, wanted, roles)
    request.wake_outbox()
    when = moment(contest.starts_at)
    if contest.starts_at <= ctx.now():
        said, offered = say("It has started."), shortcuts.play_contest(contest_id)
    elif not wanted:
        said, offered = say("You are no longer signed up."), standings.sign_up_button(contest)
    elif not request.guild:
        raise Refusal("It starts {when}, but I can't mention anyone in this server.", when=when)
    else:
        said = say("You are signed up. It starts {when}, and I'll mention you then.", when=when)
        own = [name for team_id, name in contest.team_names.items() if roles.holds(team_id)]
        if len(own) == 1:
            said += " " + say("You play for {team}.", team=standings.team_name(own[0]))
        elif contest.team_names and not own:
            said += " " + say("You play for no team.")
        offered = button(say("Withdraw"), routes.sign_up.id(contest_id, False))
    await request.replace_if_private(Screen(content=said, rows=[[offered]]))


@live.kind("last-call", prepare=posts.prepare_call)
async def last_call(bot: AcesUp, message: Message) -> Screen | None:
    """It goes when all whom it mentions have finished, at the close, or if the end moves away."""
    ctx, contest = bot.ctx, await live.contest_of(bot, message)
    players = await calls.called(ctx.db.reader, contest, message)
    if not (players and calls.last_call_at(contest) <= ctx.now() < contest.ends_at):
        return None
    call = say(
        "🔔 {contest} closes {when}, and you have games left.",
        contest=titles.of_contest(contest),
        when=moment(contest.ends_at),
    )
    screen = Screen(content=call, rows=[[shortcuts.play_contest(contest.id)]])
    return screen.mentioning(players[:MENTIONS_PER_MESSAGE])
