-- Circles of friends in DMs, scorecards that expire, and games played with help.

-- A circle is the members who have one channel_id.
CREATE TABLE circle_members (
    id INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL,
    player_id INTEGER,  -- NULL once they have deleted their data
    has_left INTEGER NOT NULL DEFAULT 0,  -- the row stays, so that nobody inherits a month's title
    seen_at REAL NOT NULL,  -- their last press in that channel
    UNIQUE (channel_id, player_id)
);
CREATE INDEX circle_members_by_player ON circle_members (player_id);

-- The dailies that a member played while in the circle.
CREATE TABLE circle_days (
    member_id INTEGER NOT NULL REFERENCES circle_members ON DELETE CASCADE,
    contest_id INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    points INTEGER,  -- in tenths; NULL until the day has closed
    PRIMARY KEY (member_id, contest_id)
) WITHOUT ROWID;
CREATE INDEX circle_days_by_contest ON circle_days (contest_id, points);

CREATE INDEX messages_of_circles ON messages (channel_id) WHERE kind = 'circle';
CREATE INDEX messages_of_scorecards ON messages (id) WHERE kind = 'scorecard';

-- A scorecard's kind can now also be share: a daily's result, posted in a server.
ALTER TABLE scorecards ADD COLUMN posted_at REAL NOT NULL DEFAULT 0;
-- A Discord id begins with the milliseconds since 2015.
UPDATE scorecards SET posted_at = max(coalesce((message_id >> 22) / 1000 + 1420070400, 0),
    coalesce((SELECT ended_at FROM games WHERE id = game_id), 0));
CREATE INDEX scorecards_by_age ON scorecards (posted_at);

-- By a hint, or by taking back a deal. Of earlier games this is not known.
ALTER TABLE games ADD COLUMN helped INTEGER NOT NULL DEFAULT 0;
