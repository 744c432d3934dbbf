-- Times are seconds since the Unix epoch. Server 0 stands for DMs and user installs.

CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    auto_discard INTEGER NOT NULL DEFAULT 0,
    plain_board INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    zone TEXT NOT NULL DEFAULT 'UTC',
    hour INTEGER NOT NULL DEFAULT 0,
    difficulty TEXT,  -- NULL rises through the week
    -- The day in progress when the zone or hour last changed; later days are counted from it.
    anchor_date TEXT,
    anchor_number INTEGER,
    anchor_starts_at REAL,
    anchor_ends_at REAL,
    channel_id INTEGER,
    post_due_at REAL,  -- NULL while posts are off or paused
    posted_date TEXT,
    post_problem TEXT,
    league INTEGER NOT NULL DEFAULT 0,
    league_due_at REAL NOT NULL DEFAULT 0,
    removed_at REAL
);
CREATE INDEX servers_post_due ON servers (post_due_at) WHERE post_due_at IS NOT NULL;
CREATE INDEX servers_league_due ON servers (league_due_at) WHERE league;
CREATE INDEX servers_removed ON servers (removed_at) WHERE removed_at IS NOT NULL;

CREATE TABLE members (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    hidden INTEGER NOT NULL DEFAULT 0,
    streak INTEGER NOT NULL DEFAULT 0,
    streak_day INTEGER NOT NULL DEFAULT 0,  -- the day number at which that streak stands
    best_streak INTEGER NOT NULL DEFAULT 0,
    gold INTEGER NOT NULL DEFAULT 0,
    silver INTEGER NOT NULL DEFAULT 0,
    bronze INTEGER NOT NULL DEFAULT 0,
    duels_won INTEGER NOT NULL DEFAULT 0,
    duels_drawn INTEGER NOT NULL DEFAULT 0,
    duels_lost INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server_id, player_id)
) WITHOUT ROWID;
CREATE INDEX members_by_player ON members (player_id);

-- AUTOINCREMENT, here and below: ids live on in posted buttons, so none may be used twice.
CREATE TABLE contests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    kind TEXT NOT NULL,  -- daily, tournament, league, duel
    name TEXT NOT NULL,  -- a daily's name is its date
    difficulty TEXT,  -- NULL is plain shuffles
    deals INTEGER NOT NULL,
    seeds TEXT NOT NULL,  -- separated by spaces
    state TEXT NOT NULL,  -- open, closed, cancelled; for duels also invited, declined, lapsed
    starts_at REAL NOT NULL,
    ends_at REAL NOT NULL,
    day_number INTEGER,
    host_id INTEGER,  -- a duel's two players
    guest_id INTEGER,
    channel_id INTEGER,
    message_id INTEGER,  -- the message that is kept up to date
    edit_due_at REAL,
    edited_at REAL NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX contests_one_daily ON contests (server_id, day_number)
    WHERE day_number IS NOT NULL;
CREATE INDEX contests_by_server ON contests (server_id, kind, ends_at);
CREATE INDEX contests_due ON contests (ends_at) WHERE state IN ('open', 'invited');
CREATE INDEX contests_edit_due ON contests (edit_due_at) WHERE edit_due_at IS NOT NULL;
CREATE INDEX contests_by_host ON contests (host_id, server_id) WHERE host_id IS NOT NULL;
CREATE INDEX contests_by_guest ON contests (guest_id, server_id) WHERE guest_id IS NOT NULL;

CREATE TABLE entries (
    contest_id INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    score INTEGER NOT NULL DEFAULT 0,
    wins INTEGER NOT NULL DEFAULT 0,
    finished INTEGER NOT NULL DEFAULT 0,
    place INTEGER,  -- fixed at the close
    PRIMARY KEY (contest_id, player_id)
) WITHOUT ROWID;
CREATE INDEX entries_by_player ON entries (player_id);

-- What is left of an entry whose player deleted their data. It goes when the contest ends.
CREATE TABLE spent_entries (
    contest_id INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    PRIMARY KEY (contest_id, player_id)
) WITHOUT ROWID;

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    kind TEXT NOT NULL,  -- classic, practice, or its contest's kind
    seed TEXT NOT NULL,
    difficulty TEXT,
    private INTEGER NOT NULL,
    moves TEXT NOT NULL,
    marks TEXT NOT NULL,  -- how many moves had been made before each press
    turn INTEGER NOT NULL DEFAULT 0,  -- only grows, undo included
    outcome TEXT,  -- NULL while open; won, over, gave_up, switched, timed_out
    score INTEGER,
    started_at REAL NOT NULL,
    ended_at REAL,
    contest_id INTEGER REFERENCES contests,
    deal INTEGER  -- which of the contest's deals, from 1
);
CREATE UNIQUE INDEX games_one_open ON games (server_id, player_id)
    WHERE outcome IS NULL AND contest_id IS NULL;
CREATE UNIQUE INDEX games_one_attempt ON games (contest_id, player_id, deal)
    WHERE contest_id IS NOT NULL;
CREATE INDEX games_by_player ON games (player_id, server_id, ended_at);

-- Running sums of finished games, so that no leaderboard reads the history.
CREATE TABLE tallies (
    server_id INTEGER NOT NULL,
    board TEXT NOT NULL,  -- classic, daily, a week such as 2027-W01, a month such as 2027-01
    player_id INTEGER NOT NULL,
    games INTEGER NOT NULL,
    total INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (server_id, board, player_id)
) WITHOUT ROWID;
CREATE INDEX tallies_by_player ON tallies (player_id, server_id);

CREATE TABLE score_counts (
    player_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    practice INTEGER NOT NULL,
    score INTEGER NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (player_id, server_id, practice, score)
) WITHOUT ROWID;

CREATE TABLE reviews (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    findings TEXT NOT NULL  -- JSON
);

CREATE TABLE pool (
    grade TEXT NOT NULL,
    seed TEXT NOT NULL,
    PRIMARY KEY (grade, seed)
) WITHOUT ROWID;

-- Messages that are owed to a channel. A row goes once it is sent or given up on.
CREATE TABLE posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    contest_id INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    kind TEXT NOT NULL,  -- day, announcement, podium
    channel_id INTEGER NOT NULL,
    since TEXT,  -- for a day's post: the date of the one before it
    due_at REAL NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    first_tried_at REAL
);
CREATE INDEX posts_by_contest ON posts (contest_id);
CREATE INDEX posts_due ON posts (due_at);
