"""The day's one card in a circle, and joining and leaving from it."""

from bot.client import AcesUp
from bot.sentences import Refusal, moment
from bot.services import circles
from bot.services.circles import CirclePlacing, TooManyCircles
from bot.services.contests import lifecycle
from bot.services.context import Context
from bot.services.daily import dailies
from bot.storage.contests import Contest
from bot.storage.games import Game
from bot.storage.sending import messages
from bot.storage.sending.messages import Message
from bot.storage.servers import PERSONAL
from bot.ui import text
from bot.ui.ranked_lists import MEDALS
from bot.ui.request import Request
from bot.ui.routes import route
from bot.ui.screen import BLUE, FELT, RED, SLATE, Component, Screen, button, flow
from bot.ui.wording import outcomes, par, titles
from bot.ui.words import ordinal, say
from cogs import guests, live
from cogs.circles import season
from cogs.play import ending, moves
from cogs.play.ending import Addition

MOST_LINES = 10  # that fit a phone. Rows of squares take those that the names leave


async def show_leaderboard(request: Request, name: str) -> None:
    """/leaderboard in a circle."""
    await circles.note_seen(request.ctx, request.player)
    if name == "today":
        await _repost_card(request, await dailies.current(request.ctx, PERSONAL))
    elif name in ("season", "streaks"):
        await request.send(await season.draw(request), private=False)
    else:
        note = say("That leaderboard needs a server. Here is this chat's season instead.")
        await request.send((await season.draw(request))._replace(content=note))


async def share(request: Request, today: Contest) -> None:
    is_new = await _join(request, today)
    await _repost_card(request, today)
    if is_new:
        await guests.tell_what_is_stored(request)


@route("circle-play")
async def play(request: Request, daily_id: int) -> None:
    """Join the circle and play today's daily, whichever day's card was pressed."""
    _require_circle(request)
    today = await dailies.current(request.ctx, PERSONAL)
    is_new = await _join(request, today)
    state = await dailies.play(request.ctx, request.player)
    await refresh.handle(request, daily_id)
    if daily_id != today.id:
        await _repost_card(request, today)
    if is_new:
        await guests.tell_what_is_stored(request)
    await moves.show_game(request, state, request.send)


@route("circle-refresh")
async def refresh(request: Request, daily_id: int) -> None:
    """Redraw the card. An old copy of today's is replaced by a new card further down."""
    _require_circle(request)
    ctx, channel_id, pressed = request.ctx, request.player.channel_id, request.interaction.message
    assert pressed
    daily = await lifecycle.current(ctx, PERSONAL, daily_id)
    if not daily.traits.is_daily:
        raise Refusal(lifecycle.UNKNOWN_CONTEST)
    await circles.note_seen(ctx, request.player)
    is_latest = await messages.circle_card(ctx.db.reader, channel_id, daily_id) == pressed.id
    if is_latest or request.on_private_message or not daily.is_live:
        await live.update(request, await _card(ctx, channel_id, daily))
    else:
        await request.update(Screen(content=say("Today's card has moved down.")))
        await _repost_card(request, daily)


@route("circle-season")
async def show_season(request: Request, daily_id: int) -> None:
    await refresh.handle(request, daily_id)
    await request.send(await season.draw(request))


@route("circle-leave")
async def leave(request: Request, daily_id: int) -> None:
    _require_circle(request)
    was_member = await circles.leave(request.ctx, request.player)
    await refresh.handle(request, daily_id)
    if not was_member:
        raise Refusal("You are not in this chat's circle, so there is nothing to leave.")
    await request.tell(
        say(
            "You have left this chat's circle, and your dailies no longer show here. "
            "**Play** on its card brings you back, with your points."
        ),
        guests.privacy_button(),
    )


def leave_all_button() -> Component:
    return button(say("Leave all my circles"), leave_all.id(), style=RED)


@route("circle-leave-all")
async def leave_all(request: Request) -> None:
    await circles.leave(request.ctx, request.player, everywhere=True)
    request.wake_outbox()
    await request.tell(
        say(
            "You are in no circle now. "
            "**Play** on a chat's card brings you back there, with your points."
        )
    )


@ending.addition(order=21)
async def add_to_ending(request: Request, game: Game) -> Addition:
    """The place among these friends, or what Share would do."""
    if not request.is_in_circle:
        return Addition()
    if not (daily := await circles.open_daily_of(request.ctx, request.player, game.id)):
        return Addition()
    found = await circles.placings(request.ctx, request.player.channel_id, daily)
    own = next((it for it in found if it.friend.player_id == game.player_id), None)
    if not own:
        return Addition(
            [say("👥 **Share** joins this chat's circle: your dailies show here until you leave.")]
        )
    await circles.note_seen(request.ctx, request.player)
    finished = sum(bool(it.place) for it in found)
    line = say(
        "👥 **{place}** of {players} in this chat so far",
        place=ordinal(own.place),
        players=finished,
    )
    return Addition([line]) if finished > 1 else Addition()


@live.kind("circle", on_sent=messages.redraw_earlier_cards)
async def draw(bot: AcesUp, message: Message) -> Screen | None:
    """The card of the daily whose id is the detail. It is deleted once a newer copy is posted."""
    ctx, daily_id = bot.ctx, int(message.detail or 0)
    latest = await messages.circle_card(ctx.db.reader, message.channel_id, daily_id)
    if message.id and message.id != latest:
        return None
    return await _card(ctx, message.channel_id, await lifecycle.current(ctx, PERSONAL, daily_id))


async def _card(ctx: Context, channel_id: int, daily: Contest) -> Screen:
    found, now = await circles.placings(ctx, channel_id, daily), ctx.now()
    listed, lines = [it for it in found if it.game or daily.is_live], []
    for number, placing in enumerate(listed):
        lines.append(_line(placing, daily.is_live))
        game, has_room = placing.game, len(listed) + number < MOST_LINES
        if game and placing.place and has_room and game.outcome != "damaged":
            lines.append(outcomes.discard_row(game))
    nobody = say("Nobody is here yet. Be the first!") if daily.is_live else say("Nobody played.")
    notes, play_label = [say("That daily has closed.")], say("Play today's daily")
    if daily.is_live:
        notes, play_label = [say("⏳ Closes {when}.", when=moment(daily.ends_at))], say("Play")
    notes += [
        say("Play here, and this chat sees your dailies until you leave."),
        say("As of {when}.", when=moment(now, "f")),
    ]
    embed = text.embed(
        f"👥 {titles.of_contest(daily)}",
        [*(lines or [nobody]), text.SPACER, *notes],
        FELT if daily.is_live else SLATE,
    )
    first = flow(
        button(play_label, play.id(daily.id), style=BLUE),
        button(say("Refresh"), refresh.id(daily.id)),
    )
    second = flow(
        button(say("Season"), show_season.id(daily.id)),
        button(say("Leave circle"), leave.id(daily.id)),
    )
    return Screen([embed], [*first, *second])


def _line(placing: CirclePlacing, is_today: bool) -> str:
    friend, game, place = placing
    if game and place:
        mark = MEDALS[place] if place in MEDALS and game.score else f"{place}\\."
        result = f"**{game.score}**{outcomes.trophy(game)}{par.of_game(game)}"
    else:
        mark, result = ("🕓", say("playing")) if game else ("▫️", say("yet to play"))
    streak = season.flame(friend.streak) if is_today else ""
    return f"{mark} {text.plain(friend.name)} · {result}{streak}"


def _require_circle(request: Request) -> None:
    if not request.is_in_circle:
        raise Refusal("That button works only in a DM with friends.")


async def _join(request: Request, today: Contest) -> bool:
    try:
        return await circles.join(request.ctx, request.player, today)
    except TooManyCircles as refusal:
        refusal.buttons = (leave_all_button(),)
        raise


async def _repost_card(request: Request, daily: Contest) -> None:
    await live.post(request, live.here(request, "circle", detail=daily.id))
