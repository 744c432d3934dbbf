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

-- Endings offer auto-discard until its player has answered. Whoever has it on has said yes.
ALTER TABLE players ADD COLUMN auto_discard_answered INTEGER NOT NULL DEFAULT 0;
UPDATE players SET auto_discard_answered = auto_discard;

-- One path for every live message.
ALTER TABLE messages ADD COLUMN sent_at REAL NOT NULL DEFAULT 0;
-- A Discord id begins with the milliseconds since 2015.
UPDATE messages SET sent_at = (id >> 22) / 1000 + 1420070400;
DROP INDEX messages_reminding;
DROP INDEX messages_of_scorecards;
DROP INDEX messages_by_contest;
CREATE INDEX messages_by_subject ON messages (contest_id, kind, detail);
CREATE INDEX messages_by_age ON messages (sent_at) WHERE contest_id IS NULL;

-- Set if a first try at the post was that interaction's answer, which may have arrived.
ALTER TABLE outbox ADD COLUMN interaction_id INTEGER;
-- A reminder's detail is the item that its players' rows point to, before it is sent as after.
UPDATE outbox SET detail = id WHERE kind = 'reminder';

-- A challenge keeps its guest's id only while it can be accepted.
UPDATE contests SET guest_id = NULL WHERE kind = 'duel' AND seeds = '' AND state != 'invited';

-- A reward role is given only once a manager has vouched for it, or the bot has made it.
ALTER TABLE servers ADD COLUMN champion_role_confirmed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN streak_role_confirmed INTEGER NOT NULL DEFAULT 0;

-- Servers that know the bot get no welcome, and those that turned posts off no offer of them.
ALTER TABLE servers ADD COLUMN welcomed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN declined_posts INTEGER NOT NULL DEFAULT 0;
UPDATE servers SET welcomed = 1, declined_posts = channel_id IS NULL AND posted_date NOT NULL;

-- From then on each of their dailies counts in the circle, so the audit can tell if one is missing.
ALTER TABLE circle_members ADD COLUMN joined_at REAL NOT NULL DEFAULT 0;
UPDATE circle_members SET joined_at = seen_at;

-- Events: teams, rounds, sign-ups and disqualifying, and who made a hide.

ALTER TABLE contests ADD COLUMN role_name TEXT NOT NULL DEFAULT '';
ALTER TABLE contests ADD COLUMN teams TEXT NOT NULL DEFAULT '{}';  -- JSON: each role's name, by id
ALTER TABLE contests ADD COLUMN team_size INTEGER NOT NULL DEFAULT 3;  -- how many entrants count
ALTER TABLE contests ADD COLUMN previous_id INTEGER;  -- the round before
ALTER TABLE contests ADD COLUMN corrections INTEGER NOT NULL DEFAULT 0;  -- since its close
CREATE INDEX contests_by_previous ON contests (previous_id) WHERE previous_id IS NOT NULL;

ALTER TABLE entries ADD COLUMN team_id INTEGER;
ALTER TABLE entries ADD COLUMN disqualified_at REAL;
ALTER TABLE entries ADD COLUMN disqualified_by INTEGER;
ALTER TABLE entries ADD COLUMN disqualified_for TEXT;
ALTER TABLE entries ADD COLUMN held_place INTEGER;  -- what reinstating would give back
CREATE INDEX entries_by_organiser ON entries (disqualified_by) WHERE disqualified_by IS NOT NULL;

ALTER TABLE members ADD COLUMN hidden_at REAL;
ALTER TABLE members ADD COLUMN hidden_by INTEGER;
CREATE INDEX members_by_moderator ON members (hidden_by) WHERE hidden_by IS NOT NULL;

-- Until a tournament ends: who is mentioned when it opens. In a later round, only they may enter.
CREATE TABLE sign_ups (
    contest_id INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    PRIMARY KEY (contest_id, player_id)
) WITHOUT ROWID;
CREATE INDEX sign_ups_by_player ON sign_ups (player_id);

-- The final results of deleted players, as nobody's, so that their teams' stay as they were.
CREATE TABLE nameless_results (
    id INTEGER PRIMARY KEY,
    contest_id INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    team_id INTEGER NOT NULL,
    score INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    unfinished INTEGER NOT NULL,
    uses INTEGER NOT NULL
);
CREATE INDEX nameless_results_by_contest ON nameless_results (contest_id);

-- A player's dailies lie far apart in the tables. Streaks and ratings read only these indexes.
CREATE INDEX games_of_dailies ON games (server_id, player_id, contest_id, outcome, kind)
WHERE kind = 'daily';
CREATE INDEX entries_with_points ON entries (player_id, contest_id, points) WHERE points IS NOT NULL;
