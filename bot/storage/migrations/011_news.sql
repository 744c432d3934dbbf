-- The morning post's news, a season's awards, resting posts, and reminders that tidy up.

-- What a day's post reported when it went out, so that a later edit tells the same story.
CREATE TABLE bulletins (
    contest_id INTEGER PRIMARY KEY REFERENCES contests ON DELETE CASCADE,  -- the daily it opens
    previous_id INTEGER NOT NULL,  -- the daily that it reports on; 0 for none
    headline TEXT,  -- its kind, which says what the two figures mean
    figure INTEGER NOT NULL,
    other_figure INTEGER NOT NULL,
    contenders INTEGER NOT NULL,  -- how many could still win the season; 0 if not counted
    turning_point TEXT  -- JSON, with counts and no players
);
-- Whom that post names, and whom the finale of the season that ended with that daily names.
CREATE TABLE news_names (
    contest_id INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    reason TEXT NOT NULL,  -- headline, leader, contender, or an award
    player_id INTEGER NOT NULL,
    place INTEGER NOT NULL,
    figure INTEGER NOT NULL,
    PRIMARY KEY (contest_id, reason, player_id)
) WITHOUT ROWID;
CREATE INDEX news_names_by_player ON news_names (player_id);

ALTER TABLE servers ADD COLUMN idle_days INTEGER NOT NULL DEFAULT 0;  -- in a row, with no player
ALTER TABLE members ADD COLUMN knows_daily_command INTEGER NOT NULL DEFAULT 0;

-- A reminder's detail is the id of the item that sent it.
CREATE INDEX messages_reminding ON messages (detail) WHERE kind = 'reminder';
ALTER TABLE reminders ADD COLUMN parent_id INTEGER;  -- of a thread, to take over if it is deleted
-- moved or stopped, once its channel is gone and until the player has been told.
ALTER TABLE reminders ADD COLUMN notice TEXT;
