"""Queries on the bot's live messages: recording them, and queuing their edits."""

from typing import NamedTuple

from bot.storage.contests import Contest
from bot.storage.database import Connection
from bot.storage.games import Game
from bot.storage.sending.outbox import EDITS, LIVE_COUNTS, Item

RECENT_DAYS = 31  # for which day posts, and messages of no contest, follow a hide or a deletion
LATEST_HEADLINES = 100  # about one player, that do so at any age
CIRCLE_CARD_DAYS = 3  # for which a circle's card follows its members
REMINDER_EDIT_SECONDS = 15

MENTIONS_PER_MESSAGE = 75  # in 2,000 characters


class Message(NamedTuple):
    """A live message. Its kind draws it from its contest and its detail."""

    kind: str
    server_id: int
    channel_id: int
    contest_id: int | None = None
    detail: str | None = None
    id: int = 0  # Discord's, once it has been sent


_COLUMNS = ", ".join(Message._fields)

# Conditions on a message `m`, for a `:player` in one `:server`, or in all if that is NULL.
_IN_SERVER = "(:server IS NULL OR server_id = :server)"
_THEIR_REMINDER = f"""m.contest_id IS NULL AND m.kind = 'reminder' AND m.detail IN (
    SELECT CAST(item_id AS TEXT) FROM reminders WHERE player_id = :player AND {_IN_SERVER})"""
_THEIR_CIRCLES = f"""m.kind = 'circle' AND m.sent_at > :now - {CIRCLE_CARD_DAYS * 86400}
    AND :server IS NULL AND m.channel_id IN (SELECT channel_id FROM circle_members
        WHERE player_id = :player AND NOT has_left)"""
_MAY_NAME_THEM = (
    _THEIR_REMINDER,
    _THEIR_CIRCLES,
    # Any message of a contest that they are in.
    """m.kind != 'day' AND (:server IS NULL OR +m.server_id = :server)
    AND m.contest_id IN (SELECT contest_id FROM entries WHERE player_id = :player
        UNION SELECT contest_id FROM sign_ups WHERE player_id = :player
        UNION SELECT id FROM contests WHERE host_id = :player OR guest_id = :player)""",
    f"""m.contest_id IS NULL AND m.kind = 'scorecard' AND m.detail IN (
        SELECT CAST(id AS TEXT) FROM scorecards WHERE {_IN_SERVER}
        AND id IN (SELECT id FROM scorecards WHERE player_id = :player
            UNION SELECT scorecard_id FROM games CROSS JOIN attempts ON game_id = games.id
            WHERE games.player_id = :player))""",
    f"""m.contest_id IS NULL AND m.kind = 'together' AND m.detail IN (
        SELECT CAST(id AS TEXT) FROM participants JOIN shared_boards ON id = game_id
        WHERE player_id = :player AND {_IN_SERVER})""",
    # A league's announcement has the podium of the league before, and a finale the whole month.
    f"""m.server_id IN (SELECT server_id FROM members WHERE player_id = :player AND {_IN_SERVER})
    AND (m.kind = 'announcement' AND EXISTS (SELECT 1 FROM entries
            WHERE contest_id = CAST(m.detail AS INTEGER) AND player_id = :player)
        OR m.kind = 'finale' AND EXISTS (SELECT 1 FROM contests c CROSS JOIN season_points s
            ON s.server_id = c.server_id AND month = substr(name, 1, 7)
            WHERE c.id = m.contest_id AND player_id = :player))""",
    f"""m.kind = 'day' AND (:server IS NULL OR +m.server_id = :server)
    AND m.contest_id IN (SELECT contest_id FROM news_names WHERE player_id = :player
        AND reason = 'headline' ORDER BY contest_id DESC LIMIT {LATEST_HEADLINES})""",
    # A day's post names the players of the days before it.
    f"""m.kind = 'day' AND m.contest_id IN (
        SELECT c.id FROM members CROSS JOIN contests c USING (server_id)
        WHERE player_id = :player AND {_IN_SERVER}
        AND c.kind = 'daily' AND c.ends_at > :now - {RECENT_DAYS * 86400})""",
)


def of_item(item: Item) -> Message:
    """The message that an item of the outbox is to post."""
    return Message(item.kind, item.server_id, item.channel_id, item.contest_id, item.detail)


async def find(db: Connection, message_id: int) -> Message | None:
    return await db.row_as(Message, f"SELECT {_COLUMNS} FROM messages WHERE id = ?", (message_id,))


async def latest(db: Connection, contest_id: int, kind: str) -> Message | None:
    """The contest's latest message of that kind, in the contest's own channel."""
    sql = f"""SELECT {_COLUMNS} FROM messages WHERE contest_id = ?1 AND kind = ?2
        AND channel_id = (SELECT channel_id FROM contests WHERE id = ?1) ORDER BY id DESC"""
    return await db.row_as(Message, sql, (contest_id, kind))


async def is_in_channel(db: Connection, contest_id: int, kind: str, channel_id: int) -> bool:
    sql = "SELECT 1 FROM messages WHERE contest_id = ? AND kind = ? AND +channel_id = ?"
    return await db.exists(sql, (contest_id, kind, channel_id))


async def circle_card(db: Connection, channel_id: int, daily_id: int) -> int | None:
    """The id of the latest message that is that day's card."""
    sql = "SELECT max(id) FROM messages WHERE kind = 'circle' AND channel_id = ? AND +detail = ?"
    return await db.value(sql, (channel_id, str(daily_id)))


async def announcing_after(db: Connection, league: Contest) -> int | None:
    """The league whose announcement, sent or still queued, shows this one's podium."""
    carrying = "server_id = ?1 AND kind = 'announcement' AND detail = ?2"
    return await db.value(
        f"""SELECT contest_id FROM outbox WHERE {carrying}
        UNION SELECT contest_id FROM messages WHERE {carrying}""",
        (league.server_id, str(league.id)),
    )


async def remember(db: Connection, message: Message, now: float) -> None:
    """Record a message, unless its server or contest was deleted while it was on its way."""
    await db.run(
        f"""INSERT OR IGNORE INTO messages ({_COLUMNS}, sent_at)
        SELECT ?1, id, ?3, ?4, ?5, ?6, ?7 FROM servers WHERE id = ?2
        AND (?4 IS NULL OR EXISTS (SELECT 1 FROM contests WHERE id = ?4))""",
        (*message, now),
    )


async def unqueue(db: Connection, message: Message) -> None:
    """Drop what the outbox holds for posting this message."""
    await db.run(
        """DELETE FROM outbox WHERE kind = :kind AND server_id = :server_id
        AND channel_id = :channel_id AND +contest_id IS :contest_id AND detail IS :detail""",
        message._asdict(),
    )


async def forget(db: Connection, message_id: int) -> None:
    await db.run("DELETE FROM messages WHERE id = ?", (message_id,))


async def forget_some_old(db: Connection, now: float, limit: int) -> bool:
    """Forget some old messages that have no contest and await no edit. True if there were any."""
    sql = """DELETE FROM messages WHERE id IN (SELECT id FROM messages m INDEXED BY messages_by_age
        WHERE contest_id IS NULL AND sent_at < ?
        AND NOT EXISTS (SELECT 1 FROM outbox WHERE message_id = m.id) LIMIT ?) RETURNING 1"""
    return await db.exists(sql, (now - RECENT_DAYS * 86400, limit))


async def note_edit(db: Connection, message_id: int, now: float) -> None:
    await db.run("UPDATE messages SET edited_at = ? WHERE id = ?", (now, message_id))


async def redraw(
    db: Connection, contest_id: int, kind: str, now: float, rest_seconds: float = 0
) -> None:
    """Have the contest's message of that kind edited, no sooner than so long after its last."""
    where = "m.contest_id = :contest AND m.kind = :kind"
    urgency = LIVE_COUNTS if kind == "day" and rest_seconds else EDITS
    await _redraw(db, where, now, rest_seconds, contest=contest_id, kind=kind, urgency=urgency)


async def redraw_all(db: Connection, contest_id: int, now: float) -> None:
    """Queue an edit of each of the contest's messages."""
    await _redraw(db, "m.contest_id = :contest AND m.kind != 'day'", now, 0, contest=contest_id)
    await redraw(db, contest_id, "day", now, 1)  # after the new day's posts, which fall due with it


async def redraw_one(db: Connection, message_id: int, at: float, urgency: int = EDITS) -> None:
    await _redraw(db, "m.id = :id", at, 0, id=message_id, urgency=urgency)


async def redraw_running(db: Connection, server_id: int, now: float) -> None:
    """Queue an edit of the server's reminders, and of the messages of its live contests."""
    where = """m.server_id = :server AND (m.kind = 'reminder'
        OR (SELECT state FROM contests WHERE id = m.contest_id) IN ('open', 'invited'))"""
    await _redraw(db, where, now, 0, server=server_id)


async def redraw_reminder(db: Connection, player_id: int, server_id: int, now: float) -> None:
    await _redraw(
        db, _THEIR_REMINDER, now, REMINDER_EDIT_SECONDS, player=player_id, server=server_id
    )


async def redraw_circles(db: Connection, player_id: int, now: float) -> None:
    """Queue an edit of the cards of each circle that the player is in."""
    await _redraw(db, _THEIR_CIRCLES, now, 0, player=player_id, server=None)


async def redraw_earlier_cards(db: Connection, card: Message, now: float) -> None:
    """Queue an edit of the copies of a circle's card that are further up its chat."""
    where = "m.kind = 'circle' AND m.channel_id = :channel AND +m.detail = :daily AND +m.id < :id"
    await _redraw(db, where, now, 0, channel=card.channel_id, daily=card.detail, id=card.id)


async def redraw_scorecards(db: Connection, game_id: int, now: float, rest_seconds: float) -> None:
    """Queue an edit of each scorecard on which the game is an attempt."""
    where = """m.contest_id IS NULL AND m.kind = 'scorecard'
        AND m.detail IN (SELECT CAST(scorecard_id AS TEXT) FROM attempts WHERE game_id = :game)"""
    await _redraw(db, where, now, rest_seconds, game=game_id)


async def redraw_shared_board(db: Connection, game: Game, now: float) -> None:
    where = "m.contest_id IS NULL AND m.kind = 'together' AND m.detail = :game"
    await _redraw(db, where, now, 0, game=str(game.id))


async def redraw_naming(db: Connection, player_id: int, server_id: int | None, now: float) -> None:
    """Have every message edited that could name the player, in one server or in all."""
    for where in _MAY_NAME_THEM:
        await _redraw(db, where, now, 0, player=player_id, server=server_id)


async def _redraw(db: Connection, where: str, now: float, rest: float, **values: object) -> None:
    await db.run(
        f"""INSERT INTO outbox (kind, server_id, channel_id, contest_id, message_id, urgency,
            due_at)
        SELECT 'edit', m.server_id, m.channel_id, m.contest_id, m.id, :urgency,
            max(:now, m.edited_at + :rest)
        FROM messages m WHERE {where}
        ON CONFLICT (message_id) WHERE message_id IS NOT NULL DO UPDATE
        SET due_at = min(due_at, excluded.due_at), asked = asked + 1, attempts = 0,
            urgency = min(urgency, excluded.urgency)""",
        {"urgency": EDITS, **values, "now": now, "rest": rest},
    )
