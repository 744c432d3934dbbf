"""Queries on the bot's own messages that are kept up to date."""

from typing import Literal, NamedTuple

from bot.storage.contests import Contest
from bot.storage.database import Connection
from bot.storage.games import Game
from bot.storage.sending import outbox
from bot.storage.sending.outbox import LIVE_COUNTS, URGENCY, Item, ItemKind
from bot.storage.servers import PERSONAL

RECENT_DAYS = 31  # of day posts, that follow a hide or a deletion
LATEST_HEADLINES = 100  # about one player, that do so at any age
REMINDER_EDIT_SECONDS = 15


class Message(NamedTuple):
    id: int
    contest_id: int
    kind: ItemKind | Literal["scorecard", "together", "circle"]
    channel_id: int
    detail: str | None = None


_COLUMNS = ", ".join(Message._fields)


async def find(db: Connection, message_id: int) -> Message | None:
    return await db.row_as(Message, f"SELECT {_COLUMNS} FROM messages WHERE id = ?", (message_id,))


async def announcement(db: Connection, contest_id: int) -> Message | None:
    """The latest one in the contest's channel."""
    sql = f"""SELECT {_COLUMNS} FROM messages WHERE contest_id = ?1 AND kind = 'announcement'
        AND channel_id = (SELECT channel_id FROM contests WHERE id = ?1) ORDER BY id DESC"""
    return await db.row_as(Message, sql, (contest_id,))


async def remember(db: Connection, message: Message) -> None:
    """Record a contest's message. Earlier copies are kept too, as they may still show names."""
    # Through a SELECT, as the contest may have been deleted while the message was on its way.
    await db.run(
        f"""INSERT OR REPLACE INTO messages ({_COLUMNS}, server_id)
        SELECT ?1, id, ?3, ?4, ?5, server_id FROM contests WHERE id = ?2""",
        message,
    )


async def remember_reminder(db: Connection, item: Item, message_id: int, closes_at: float) -> None:
    """Record a reminder's message, and queue an edit that deletes it at the day's close."""
    await db.run(
        """INSERT OR REPLACE INTO messages (id, server_id, kind, channel_id, detail)
        SELECT ?, id, 'reminder', ?, ? FROM servers WHERE id = ?""",
        (message_id, item.channel_id, item.id, item.server_id),
    )
    now = item.first_tried_at
    await _redraw(db, "m.id = :id", now, 0, id=message_id, urgency=LIVE_COUNTS, earliest=closes_at)


async def redraw_reminder(
    db: Connection, player_id: int, server_id: int | None, now: float
) -> None:
    """Have the reminder that mentions the player looked at again, in one server or in all."""
    where = """m.kind = 'reminder' AND m.detail IN (SELECT CAST(item_id AS TEXT) FROM reminders
        WHERE player_id = :player AND (:server IS NULL OR server_id = :server))"""
    await _redraw(db, where, now, REMINDER_EDIT_SECONDS, player=player_id, server=server_id)


async def announcing_after(db: Connection, league: Contest) -> int | None:
    """The league whose announcement, sent or still queued, shows this one's podium."""
    carrying = "server_id = ?1 AND kind = 'announcement' AND detail = ?2"
    return await db.value(
        f"""SELECT contest_id FROM outbox WHERE {carrying}
        UNION SELECT contest_id FROM messages WHERE {carrying}""",
        (league.server_id, str(league.id)),
    )


async def forget(db: Connection, message_id: int) -> None:
    await db.run("DELETE FROM messages WHERE id = ?", (message_id,))


async def note_edit(db: Connection, message_id: int, now: float) -> None:
    await db.run("UPDATE messages SET edited_at = ? WHERE id = ?", (now, message_id))


async def redraw(
    db: Connection, contest_id: int, kind: ItemKind, now: float, rest_seconds: float = 0
) -> None:
    """Have the contest's message of that kind edited, no sooner than so long after its last."""
    where = "m.contest_id = :contest AND m.kind = :kind"
    urgency = LIVE_COUNTS if kind == "day" and rest_seconds else URGENCY["edit"]
    await _redraw(db, where, now, rest_seconds, contest=contest_id, kind=kind, urgency=urgency)


async def remember_scorecard(
    db: Connection, card_id: int, channel_id: int, message_id: int
) -> None:
    await db.run("UPDATE scorecards SET message_id = ? WHERE id = ?", (message_id, card_id))
    await db.run(
        """INSERT OR REPLACE INTO messages (id, server_id, kind, channel_id, detail)
        SELECT ?, server_id, 'scorecard', ?, id FROM scorecards WHERE id = ?""",
        (message_id, channel_id, card_id),
    )


async def circle_card(db: Connection, channel_id: int, daily_id: int) -> int | None:
    sql = "SELECT id FROM messages WHERE kind = 'circle' AND channel_id = ? AND detail = ?"
    return await db.value(sql, (channel_id, str(daily_id)))


async def remember_circle_card(
    db: Connection, channel_id: int, daily_id: int, message_id: int
) -> None:
    await db.run(
        """INSERT INTO messages (id, server_id, kind, channel_id, detail)
        VALUES (?, ?, 'circle', ?, ?)""",
        (message_id, PERSONAL, channel_id, daily_id),
    )


async def forget_circle_cards(db: Connection, before: float, limit: int) -> bool:
    """Forget some circle cards whose daily closed before then. True if there were any."""
    sql = """DELETE FROM messages WHERE id IN (SELECT id FROM messages m WHERE kind = 'circle'
        AND NOT EXISTS (SELECT 1 FROM contests WHERE id = CAST(m.detail AS INTEGER)
            AND ends_at >= ?) LIMIT ?) RETURNING 1"""
    return bool(await db.run(sql, (before, limit)))


async def redraw_circles(db: Connection, player_id: int, now: float) -> None:
    """Queue an edit of the card of each circle that the player is in."""
    where = """m.kind = 'circle' AND m.channel_id IN (SELECT channel_id FROM circle_members
        WHERE player_id = :player AND NOT has_left)"""
    await _redraw(db, where, now, 0, player=player_id)


async def redraw_scorecards(db: Connection, game_id: int, now: float, rest_seconds: float) -> None:
    """Queue an edit of each scorecard on which the game is an attempt."""
    where = """m.id IN (SELECT message_id FROM attempts CROSS JOIN scorecards s
        ON s.id = scorecard_id WHERE attempts.game_id = :game)"""
    await _redraw(db, where, now, rest_seconds, game=game_id)


async def remember_shared_board(db: Connection, game: Game, message_id: int, now: float) -> None:
    """Note one more posted copy of a channel's board, and forget that server's old ones."""
    await db.run(
        "DELETE FROM messages WHERE server_id = ? AND kind = 'together' AND edited_at < ?",
        (game.server_id, now - RECENT_DAYS * 86400),
    )
    await db.run(
        """INSERT OR REPLACE INTO messages (id, server_id, kind, channel_id, detail, edited_at)
        VALUES (?, ?, 'together', ?, ?, ?)""",
        (message_id, game.server_id, game.player_id, game.id, now),
    )


async def redraw_shared_board(db: Connection, game: Game, now: float) -> None:
    where = "m.server_id = :server AND m.kind = 'together' AND m.detail = :game"
    await _redraw(db, where, now, 0, server=game.server_id, game=str(game.id))


async def redraw_one(db: Connection, message_id: int, now: float) -> None:
    await _redraw(db, "m.id = :id", now, 0, id=message_id)


async def redraw_running(db: Connection, server_id: int, now: float) -> None:
    """Queue an edit of the messages of every live contest in the server."""
    where = """m.server_id = :server
        AND (SELECT state FROM contests WHERE id = m.contest_id) IN ('open', 'invited')"""
    await _redraw(db, where, now, 0, server=server_id)


async def redraw_all(db: Connection, contest_id: int, now: float) -> None:
    """Queue an edit of each of the contest's messages."""
    await _redraw(db, "m.contest_id = :contest AND m.kind != 'day'", now, 0, contest=contest_id)
    await redraw(db, contest_id, "day", now, 1)  # after the new day's posts, which fall due with it


async def redraw_naming(db: Connection, player_id: int, server_id: int | None, now: float) -> None:
    """Have every message edited that could name the player, in one server or in all."""
    await outbox.mark_outdated(db, player_id, server_id)
    values = {"player": player_id, "server": server_id}
    entered = """m.kind != 'day' AND (:server IS NULL OR +m.server_id = :server)
        AND m.contest_id IN (SELECT contest_id FROM entries WHERE player_id = :player
            UNION SELECT id FROM contests WHERE host_id = :player OR guest_id = :player)"""
    await _redraw(db, entered, now, 0, **values)
    cards = """m.id IN (SELECT message_id FROM scorecards
        WHERE (:server IS NULL OR server_id = :server)
        AND id IN (SELECT id FROM scorecards WHERE player_id = :player
            UNION SELECT scorecard_id FROM games CROSS JOIN attempts ON game_id = games.id
            WHERE games.player_id = :player))"""
    await _redraw(db, cards, now, 0, **values)
    if server_id is None:
        await redraw_circles(db, player_id, now)
    boards = """m.kind = 'together' AND (m.server_id, m.detail) IN (
        SELECT server_id, CAST(id AS TEXT) FROM participants JOIN shared_boards ON id = game_id
        WHERE player_id = :player AND (:server IS NULL OR server_id = :server))"""
    await _redraw(db, boards, now, 0, **values)
    await redraw_reminder(db, player_id, server_id, now)
    # A league's announcement has the podium of the league before, and a finale the whole month.
    of_earlier = """m.server_id IN (SELECT server_id FROM members
            WHERE player_id = :player AND (:server IS NULL OR server_id = :server))
        AND (m.kind = 'announcement' AND EXISTS (SELECT 1 FROM entries
                WHERE contest_id = CAST(m.detail AS INTEGER) AND player_id = :player)
            OR m.kind = 'finale' AND EXISTS (SELECT 1 FROM contests c CROSS JOIN season_points s
                ON s.server_id = c.server_id AND month = substr(name, 1, 7)
                WHERE c.id = m.contest_id AND player_id = :player))"""
    await _redraw(db, of_earlier, now, 0, **values)
    headlined = f"""m.kind = 'day' AND (:server IS NULL OR +m.server_id = :server)
        AND m.contest_id IN (SELECT contest_id FROM news_names WHERE player_id = :player
            AND reason = 'headline' ORDER BY contest_id DESC LIMIT {LATEST_HEADLINES})"""
    await _redraw(db, headlined, now, 0, **values)
    # A day's post names the players of the days before it.
    recent = """m.kind = 'day' AND m.contest_id IN (
        SELECT c.id FROM members CROSS JOIN contests c USING (server_id)
        WHERE player_id = :player AND (:server IS NULL OR server_id = :server)
        AND c.kind = 'daily' AND c.ends_at > :since)"""
    await _redraw(db, recent, now, 0, since=now - RECENT_DAYS * 86400, **values)


async def _redraw(db: Connection, where: str, now: float, rest: float, **values: object) -> None:
    await db.run(
        f"""INSERT INTO outbox (kind, server_id, channel_id, contest_id, message_id, urgency,
            due_at)
        SELECT 'edit', m.server_id, m.channel_id, m.contest_id, m.id, :urgency,
            max(:earliest, m.edited_at + :rest)
        FROM messages m WHERE {where}
        ON CONFLICT (message_id) WHERE message_id IS NOT NULL DO UPDATE
        SET due_at = min(due_at, excluded.due_at), asked = asked + 1, attempts = 0,
            urgency = min(urgency, excluded.urgency)""",
        {"urgency": URGENCY["edit"], "earliest": now, **values, "rest": rest},
    )
