-- One outbox for all that is owed to Discord, and codes in place of English names.

-- The bot's own messages that can be drawn again.
CREATE TABLE messages (
    id INTEGER PRIMARY KEY,  -- Discord's
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    contest_id INTEGER REFERENCES contests ON DELETE CASCADE,
    kind TEXT NOT NULL,  -- that of the outbox item which sent it
    channel_id INTEGER NOT NULL,
    detail TEXT,
    edited_at REAL NOT NULL DEFAULT 0
);
CREATE INDEX messages_by_contest ON messages (contest_id);
CREATE INDEX messages_by_server ON messages (server_id);

-- A row goes once it is delivered or given up on. Its id marks the message that it sends.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,  -- one item at a time goes to each; the server's id for none
    contest_id INTEGER REFERENCES contests ON DELETE CASCADE,
    message_id INTEGER REFERENCES messages ON DELETE CASCADE,
    detail TEXT,  -- what it means is up to the kind
    urgency INTEGER NOT NULL,  -- the lowest goes first
    due_at REAL NOT NULL,
    asked INTEGER NOT NULL DEFAULT 1,  -- how often this edit has been asked for
    attempts INTEGER NOT NULL DEFAULT 0,
    first_tried_at REAL,
    touched_at REAL NOT NULL  -- what the clock said when due_at was last set
);
CREATE INDEX outbox_due ON outbox (urgency, due_at);
CREATE INDEX outbox_by_server ON outbox (server_id);
CREATE INDEX outbox_by_contest ON outbox (contest_id) WHERE contest_id IS NOT NULL;
CREATE UNIQUE INDEX outbox_one_edit ON outbox (message_id) WHERE message_id IS NOT NULL;

INSERT INTO sqlite_sequence (name, seq) SELECT 'outbox', seq FROM sqlite_sequence
WHERE name = 'posts';
INSERT INTO outbox (id, kind, server_id, channel_id, contest_id, detail, urgency, due_at, attempts,
    first_tried_at, touched_at)
SELECT p.id, p.kind, c.server_id, p.channel_id, c.id, since, 0, due_at, attempts, first_tried_at, 0
FROM posts p JOIN contests c ON c.id = p.contest_id;
DROP TABLE posts;

INSERT OR IGNORE INTO messages (id, server_id, contest_id, kind, channel_id, edited_at)
SELECT message_id, server_id, id, 'announcement', channel_id, edited_at FROM contests
WHERE message_id IS NOT NULL AND channel_id IS NOT NULL;
INSERT INTO outbox (kind, server_id, channel_id, contest_id, message_id, urgency, due_at,
    touched_at)
SELECT 'edit', c.server_id, m.channel_id, c.id, m.id, 2, c.edit_due_at, 0
FROM contests c JOIN messages m ON m.contest_id = c.id WHERE c.edit_due_at IS NOT NULL;
DROP INDEX contests_edit_due;
ALTER TABLE contests DROP COLUMN message_id;
ALTER TABLE contests DROP COLUMN edit_due_at;
ALTER TABLE contests DROP COLUMN edited_at;

-- A league's name is its week, such as 2027-W01, and a duel has none.
UPDATE contests SET name = printf('%s-W%02d', substr(name, -4), CAST(substr(name, 14) AS INTEGER))
WHERE kind = 'league';
UPDATE contests SET name = '' WHERE kind = 'duel';
