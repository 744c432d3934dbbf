-- A database as format 1 wrote it. Never edit it: every later version has to open it.
PRAGMA user_version = 1;
PRAGMA application_id = 1094935923;
BEGIN TRANSACTION;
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
INSERT INTO "contests" VALUES(1,77,'daily','2027-01-15','medium',1,'5c7c5c9dab36af5c000c56c0e0b55a0f','open',1799971200.0,1800075600.0,739996,NULL,NULL,NULL,NULL,NULL,0.0);
INSERT INTO "contests" VALUES(2,77,'tournament','Cup','medium',1,'61769501fdf7bc1cd3d12d8bfc9eeef1','closed',1800000000.0,1800003600.0,NULL,NULL,NULL,78,NULL,NULL,0.0);
INSERT INTO "contests" VALUES(3,77,'duel','Duel','medium',1,'7acd9807d197e658a026ef00926629a7','closed',1800000000.0,1800000000.0,NULL,1,2,78,NULL,NULL,0.0);
CREATE TABLE entries (
    contest_id INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    score INTEGER NOT NULL DEFAULT 0,
    wins INTEGER NOT NULL DEFAULT 0,
    finished INTEGER NOT NULL DEFAULT 0,
    place INTEGER,  -- fixed at the close
    PRIMARY KEY (contest_id, player_id)
) WITHOUT ROWID;
INSERT INTO "entries" VALUES(1,1,27,0,1,NULL);
INSERT INTO "entries" VALUES(2,1,36,0,1,2);
INSERT INTO "entries" VALUES(2,2,39,0,1,1);
INSERT INTO "entries" VALUES(3,1,35,0,1,2);
INSERT INTO "entries" VALUES(3,2,36,0,1,1);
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
INSERT INTO "games" VALUES(1,77,1,'classic','dbf7a386aad04689245a6747968c60af',NULL,0,'1 d 1 4 2-1 d 3 1 2 d 4 4 4 2-4 2 3-2 d 3 4 4 1-4 1 4 2-4 d 1 d 1 4 d 2 1 d 2 4 4 4 4 2-4 2 2 1-2 2 3-2 d 3 3 4 3 3 3 d 4 3 2 1 d 1 1 4 2 d 3 3','0 1 2 4 5 6 9 10 13 14 15 16 17 20 21 23 24 25 26 27 29 30 32 33 38 39 41 42 43 44 45 51 52 56 57 61 62',38,'over',44,1800000000.0,1800000000.0,NULL,NULL);
INSERT INTO "games" VALUES(2,77,1,'daily','5c7c5c9dab36af5c000c56c0e0b55a0f','medium',1,'2 d 2 3 3 1-2 1 4-1 d 3 1-3 d 4 4 4 3-4 3 2-3 d 3 2 d 3 1 4 d 1 4 d 4 1 d 3 d 3 2 d 1 d d 2 3 4 1','0 1 2 5 6 7 8 9 10 11 12 15 16 17 18 19 21 22 25 26 28 29 31 32 33 34 36 37 38 39 40',32,'over',27,1800000000.0,1800000000.0,1,1);
INSERT INTO "games" VALUES(3,77,2,'duel','7acd9807d197e658a026ef00926629a7','medium',1,'4 d 2 d 2 3 3 3 1-3 3 4-3 d 2 1 3 4 d 1 4 3 2 d 3 d 3 1 2 4 d 3 2 2 2 4-2 d d 3 4 d 4 4 4 2 2 2 d 3 1 d 2 2','0 1 3 8 10 11 16 21 23 28 33 34 35 38 45 48',16,'over',36,1800000000.0,1800000000.0,3,1);
INSERT INTO "games" VALUES(4,77,1,'tournament','61769501fdf7bc1cd3d12d8bfc9eeef1','medium',1,'4 d 3 d 3 d d 2 3 2 3 4 4 4 d 1 d 2 4 2 1 d 3 4 4 3 d 1 d 4 3 2 2 2 4 3 3 3 2-3 d 2 3 2 2 1-2 d 4 d 2 2','0 1 2 3 4 5 6 7 14 15 16 17 21 22 26 27 28 29 38 39 40 44 45 46 47 48',27,'over',36,1800000000.0,1800000000.0,2,1);
INSERT INTO "games" VALUES(5,77,2,'tournament','61769501fdf7bc1cd3d12d8bfc9eeef1','medium',1,'4 d 3 d 3 d d 2 3 2 3 4 4 4 d 1 d 2 4 2 1 d 3 4 4 3 d 1 d 4 3 2 2 2 4 3 3 3 2-3 d 2 3 2 2 4-2 4 1-4 d 4 1 2 d 2 4','0 1 3 5 6 14 16 21 26 28 38 39 44 46 47 51',16,'over',39,1800000000.0,1800000000.0,2,1);
INSERT INTO "games" VALUES(6,77,1,'duel','7acd9807d197e658a026ef00926629a7','medium',1,'4 d 2 d 2 3 3 3 4-3 d 2 1 3 4 d 1 4 3 2 d 3 d 3 1 2 4 d 3 2 2 2 4-2 d d 3 4 d 4 4 4 2 2 2 d 3 1 d 2 2','0 1 2 3 4 8 9 10 14 15 19 20 21 22 26 27 31 32 33 34 36 37 43 44 46 47',27,'over',35,1800000000.0,1800000000.0,3,1);
INSERT INTO "games" VALUES(7,77,1,'practice','1',NULL,0,'2 d','0 1',2,NULL,NULL,1800000000.0,NULL,NULL,NULL);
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
INSERT INTO "members" VALUES(77,1,'Player 1',0,1,739996,1,0,1,0,0,0,1);
INSERT INTO "members" VALUES(77,2,'Player 2',0,0,0,0,1,0,0,1,0,0);
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    auto_discard INTEGER NOT NULL DEFAULT 0,
    plain_board INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "players" VALUES(2,1,0);
CREATE TABLE pool (
    grade TEXT NOT NULL,
    seed TEXT NOT NULL,
    PRIMARY KEY (grade, seed)
) WITHOUT ROWID;
INSERT INTO "pool" VALUES('easy','913633355e46d355712ae24b8bcf8990');
INSERT INTO "pool" VALUES('easy','9203b76bcab0fb7e2a22111dc1da8a2a');
INSERT INTO "pool" VALUES('easy','dcc81bf5a244afe01a19e7fc63df3dd1');
INSERT INTO "pool" VALUES('easy','ec048f7f7c6946c28d35ac420ddab099');
INSERT INTO "pool" VALUES('hard','5721fc6b8f95adbb5bc039f3812e45b1');
INSERT INTO "pool" VALUES('hard','bd38e025288acce20420f056d8de375d');
INSERT INTO "pool" VALUES('hard','d60545c9480ac4462cbc78207d8e984e');
INSERT INTO "pool" VALUES('hard','e149e2411fd4a93f9a600148f70e6dd9');
INSERT INTO "pool" VALUES('medium','f0d0a6aa1361e84d5de4c26f42534d28');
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
INSERT INTO "posts" VALUES(1,2,'podium',78,NULL,1800007200.0,0,NULL);
CREATE TABLE reviews (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    findings TEXT NOT NULL  -- JSON
);
INSERT INTO "reviews" VALUES(1,'{"mistakes": [[4, "3-1", 0.6237623762376238, "That uncovers the 8\u2660, which the A\u2660 clears."], [23, "3-4", 0.8512, "That uncovers the 8\u2660, which the A\u2660 clears."]], "missed": [], "status": "won", "line": "1 d 1 4 3-1 3 d 3 1 2-3 3 4-3 3 d 4 4 3-4 2-3 1 d 3 3 2-3 1 4 d 1 3 3 4-3 3 d 1 1 2-1 2 4 d 2 d 2 1 1 4 4 4 2-4 2 4-2 d 3 4 1 3-4 3 3 4-3 2-4 d 4 1 3 d 1 2 2 4 d 3 3 4 1 2"}');
CREATE TABLE score_counts (
    player_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    practice INTEGER NOT NULL,
    score INTEGER NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (player_id, server_id, practice, score)
) WITHOUT ROWID;
INSERT INTO "score_counts" VALUES(1,77,0,27,1);
INSERT INTO "score_counts" VALUES(1,77,0,35,1);
INSERT INTO "score_counts" VALUES(1,77,0,36,1);
INSERT INTO "score_counts" VALUES(1,77,0,44,1);
INSERT INTO "score_counts" VALUES(2,77,0,36,1);
INSERT INTO "score_counts" VALUES(2,77,0,39,1);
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
INSERT INTO "servers" VALUES(77,'Europe/Paris',6,NULL,'2027-01-15',739996,1799971200.0,1800075600.0,78,1800000000.0,NULL,NULL,0,0.0,NULL);
CREATE TABLE spent_entries (
    contest_id INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    PRIMARY KEY (contest_id, player_id)
) WITHOUT ROWID;
CREATE TABLE tallies (
    server_id INTEGER NOT NULL,
    board TEXT NOT NULL,  -- classic, daily, a week such as 2027-W01, a month such as 2027-01
    player_id INTEGER NOT NULL,
    games INTEGER NOT NULL,
    total INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (server_id, board, player_id)
) WITHOUT ROWID;
INSERT INTO "tallies" VALUES(77,'2027-01',1,1,27,0);
INSERT INTO "tallies" VALUES(77,'2027-W02',1,1,27,0);
INSERT INTO "tallies" VALUES(77,'classic',1,1,44,0);
INSERT INTO "tallies" VALUES(77,'daily',1,1,27,0);
CREATE INDEX servers_post_due ON servers (post_due_at) WHERE post_due_at IS NOT NULL;
CREATE INDEX servers_league_due ON servers (league_due_at) WHERE league;
CREATE INDEX servers_removed ON servers (removed_at) WHERE removed_at IS NOT NULL;
CREATE INDEX members_by_player ON members (player_id);
CREATE UNIQUE INDEX contests_one_daily ON contests (server_id, day_number)
    WHERE day_number IS NOT NULL;
CREATE INDEX contests_by_server ON contests (server_id, kind, ends_at);
CREATE INDEX contests_due ON contests (ends_at) WHERE state IN ('open', 'invited');
CREATE INDEX contests_edit_due ON contests (edit_due_at) WHERE edit_due_at IS NOT NULL;
CREATE INDEX contests_by_host ON contests (host_id, server_id) WHERE host_id IS NOT NULL;
CREATE INDEX contests_by_guest ON contests (guest_id, server_id) WHERE guest_id IS NOT NULL;
CREATE INDEX entries_by_player ON entries (player_id);
CREATE UNIQUE INDEX games_one_open ON games (server_id, player_id)
    WHERE outcome IS NULL AND contest_id IS NULL;
CREATE UNIQUE INDEX games_one_attempt ON games (contest_id, player_id, deal)
    WHERE contest_id IS NOT NULL;
CREATE INDEX games_by_player ON games (player_id, server_id, ended_at);
CREATE INDEX tallies_by_player ON tallies (player_id, server_id);
CREATE INDEX posts_by_contest ON posts (contest_id);
CREATE INDEX posts_due ON posts (due_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',7);
INSERT INTO "sqlite_sequence" VALUES('contests',3);
INSERT INTO "sqlite_sequence" VALUES('posts',1);
COMMIT;
