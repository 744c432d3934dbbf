-- A ladder of puzzles that starts at level 0, and a shared puzzle for each day.

-- Only a puzzle that nobody has been served can become a day's puzzle.
ALTER TABLE puzzle_library ADD COLUMN served INTEGER NOT NULL DEFAULT 0;
UPDATE puzzle_library SET served = 1;

-- It closes with that day's daily, and has left the library.
CREATE TABLE daily_puzzles (
    contest_id INTEGER PRIMARY KEY REFERENCES contests ON DELETE CASCADE,
    record TEXT NOT NULL,
    -- Servers whose days have the same level and closing time are numbered from 0, and may share.
    level INTEGER NOT NULL,
    closes_at REAL NOT NULL,
    number INTEGER  -- NULL for DMs
);
CREATE UNIQUE INDEX daily_puzzles_by_close ON daily_puzzles (closes_at, level, number);

-- Set for a try at a day's puzzle, which has no library_id.
ALTER TABLE puzzles ADD COLUMN contest_id INTEGER REFERENCES contests ON DELETE CASCADE;
CREATE UNIQUE INDEX puzzles_one_a_day ON puzzles (contest_id, player_id)
    WHERE contest_id IS NOT NULL;
-- What its solution needs: dig, lone or hold.
ALTER TABLE puzzles ADD COLUMN trick TEXT NOT NULL DEFAULT 'dig';
UPDATE puzzles SET trick = 'lone' WHERE library_id IS NOT NULL;

-- Who had a day's puzzle and then deleted their data. Kept until that day closes.
CREATE TABLE spent_puzzles (
    contest_id INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    PRIMARY KEY (contest_id, player_id)
) WITHOUT ROWID;
