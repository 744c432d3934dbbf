-- The time is Discord's, so nothing is kept for undoing a wrong clock.
DROP TABLE clock_gaps;
ALTER TABLE uptime DROP COLUMN latest_at;
ALTER TABLE outbox DROP COLUMN touched_at;
DELETE FROM outbox WHERE message_id IN (SELECT id FROM messages WHERE kind = 'withdrawn');
DELETE FROM messages WHERE kind = 'withdrawn';

-- A change of zone or hour skips no date any more. One that earlier did keeps its day numbers.
ALTER TABLE servers ADD COLUMN anchor_next_date TEXT;
UPDATE servers SET anchor_next_date = local_date(anchor_ends_at, zone) WHERE anchor_date NOT NULL;

-- Only time for which the bot was connected counts towards deleting a server.
ALTER TABLE servers ADD COLUMN unused_seconds REAL NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN had_bot_user INTEGER NOT NULL DEFAULT 0;
UPDATE servers SET had_bot_user = 1 WHERE channel_id OR posted_date NOT NULL;

ALTER TABLE servers ADD COLUMN played_since_post INTEGER NOT NULL DEFAULT 0;
UPDATE servers SET played_since_post = 1 WHERE seen_at > post_due_at - 86400;

-- Where uses count: an entry's games that are not played to their end, which decide before uses.
-- Closed contests keep their order, as theirs stay at 0.
ALTER TABLE entries ADD COLUMN unfinished INTEGER NOT NULL DEFAULT 0;
UPDATE entries SET unfinished = c.deals - (SELECT count(*) FROM games g
    WHERE g.contest_id = c.id AND g.player_id = entries.player_id AND outcome IN ('won', 'over'))
FROM contests c WHERE c.id = entries.contest_id AND c.state = 'open' AND c.counts_uses;

-- Each server has a puzzle of its own.
DROP INDEX daily_puzzles_by_close;
ALTER TABLE daily_puzzles DROP COLUMN level;
ALTER TABLE daily_puzzles DROP COLUMN number;
CREATE INDEX daily_puzzles_by_close ON daily_puzzles (closes_at);

-- No leaderboard adds up a week's or a month's scores any more.
DELETE FROM tallies WHERE board GLOB '[0-9]*';
