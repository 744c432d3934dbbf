-- Firing Squad, and puzzles.

ALTER TABLE games ADD COLUMN variant TEXT NOT NULL DEFAULT 'classic';
ALTER TABLE contests ADD COLUMN variant TEXT NOT NULL DEFAULT 'classic';

CREATE TABLE counts (
    player_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    variant TEXT NOT NULL DEFAULT 'classic',
    practice INTEGER NOT NULL,
    score INTEGER NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (player_id, server_id, variant, practice, score)
) WITHOUT ROWID;
INSERT INTO counts (player_id, server_id, practice, score, games)
SELECT player_id, server_id, practice, score, games FROM score_counts;
DROP TABLE score_counts;
ALTER TABLE counts RENAME TO score_counts;

-- Whether the game was lost from an ending that could have been won.
ALTER TABLE accounts ADD COLUMN has_puzzle INTEGER NOT NULL DEFAULT 0;

-- Nothing in a puzzle is secret, so each serves any number of players, once each.
CREATE TABLE puzzle_library (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    level INTEGER NOT NULL,
    record TEXT NOT NULL UNIQUE  -- which leads to its first position
);
CREATE INDEX puzzle_library_by_level ON puzzle_library (level);

CREATE TABLE puzzles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    library_id INTEGER,  -- NULL for the ending of a player's game, which counts for no run
    level INTEGER NOT NULL,
    record TEXT NOT NULL,
    presses TEXT NOT NULL DEFAULT '',  -- the moves of each, with commas between
    turn INTEGER NOT NULL DEFAULT 0,
    stuck INTEGER NOT NULL DEFAULT 0,  -- it is proved that no win is left
    helped INTEGER NOT NULL DEFAULT 0,  -- by an undo, a hint or another try
    outcome TEXT  -- NULL while open; solved, or shown its solution
);
CREATE INDEX puzzles_by_player ON puzzles (player_id, server_id);
CREATE UNIQUE INDEX puzzles_one_open ON puzzles (server_id, player_id)
    WHERE outcome IS NULL AND library_id IS NOT NULL;
ALTER TABLE members ADD COLUMN puzzle_run INTEGER NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN best_puzzle_run INTEGER NOT NULL DEFAULT 0;
