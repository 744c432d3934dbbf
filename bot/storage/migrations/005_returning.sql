-- Reasons to come back: forgiving streaks, reminders, roles and scorecards.

-- A freeze covers only days from this number on, so that no stored streak changes.
ALTER TABLE servers ADD COLUMN forgiving_from INTEGER NOT NULL DEFAULT 0;
UPDATE servers SET forgiving_from = coalesce((SELECT max(day_number) + 1 FROM contests
    WHERE server_id = servers.id AND day_number IS NOT NULL), 0);
ALTER TABLE members ADD COLUMN freezes INTEGER NOT NULL DEFAULT 0;  -- as of streak_day
UPDATE members SET freezes = min(streak / 7, 2) WHERE streak >= 7;

-- One row: when the bot was last known to be connected.
CREATE TABLE uptime (id INTEGER PRIMARY KEY CHECK (id = 1), alive_at REAL NOT NULL);
CREATE TABLE outages (starts_at REAL PRIMARY KEY, ends_at REAL NOT NULL) WITHOUT ROWID;
-- Days on which the bot was down for most of the time.
CREATE TABLE excused_days (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    day_number INTEGER NOT NULL,
    PRIMARY KEY (server_id, day_number)
) WITHOUT ROWID;

ALTER TABLE servers ADD COLUMN remind_due_at REAL;  -- NULL while nobody wants a reminder
CREATE INDEX servers_remind_due ON servers (remind_due_at) WHERE remind_due_at IS NOT NULL;
CREATE TABLE reminders (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,  -- where it was asked for; the server's own channel comes first
    unheeded INTEGER NOT NULL DEFAULT 0,  -- reminders since the player last played
    day_number INTEGER NOT NULL DEFAULT 0,  -- of the latest
    item_id INTEGER,  -- the outbox item that carries it
    PRIMARY KEY (server_id, player_id)
) WITHOUT ROWID;
CREATE INDEX reminders_by_player ON reminders (player_id);

ALTER TABLE servers ADD COLUMN confined INTEGER NOT NULL DEFAULT 0;  -- to its channel
ALTER TABLE servers ADD COLUMN ping_role_id INTEGER;
ALTER TABLE servers ADD COLUMN champion_role_id INTEGER;
ALTER TABLE servers ADD COLUMN streak_role_id INTEGER;
ALTER TABLE servers ADD COLUMN role_problem TEXT;
CREATE TABLE role_grants (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    role_id INTEGER NOT NULL,
    state TEXT NOT NULL,  -- giving, given; or theirs, if they had it already
    PRIMARY KEY (server_id, player_id, role_id)
) WITHOUT ROWID;
CREATE INDEX role_grants_by_player ON role_grants (player_id);
CREATE UNIQUE INDEX outbox_one_roles ON outbox (server_id) WHERE kind = 'roles';

ALTER TABLE contests ADD COLUMN description TEXT NOT NULL DEFAULT '';
ALTER TABLE contests ADD COLUMN role_id INTEGER;  -- needed to enter

-- A posted game that others play from: a daily in DMs, or Beat my score.
CREATE TABLE scorecards (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    kind TEXT NOT NULL,  -- daily, beat
    channel_id INTEGER NOT NULL,
    message_id INTEGER,  -- if the bot can edit it
    UNIQUE (game_id, kind, channel_id)
);
CREATE INDEX scorecards_by_player ON scorecards (player_id);
CREATE INDEX scorecards_by_server ON scorecards (server_id);
CREATE TABLE attempts (
    scorecard_id INTEGER NOT NULL REFERENCES scorecards ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,  -- their first
    PRIMARY KEY (scorecard_id, player_id)
) WITHOUT ROWID;
CREATE INDEX attempts_by_game ON attempts (game_id);
