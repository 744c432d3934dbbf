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
