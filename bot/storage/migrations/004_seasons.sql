-- Luck and skill in each game, and seasons. Earlier games get theirs when they are first looked
-- at, and earlier months in the background.

CREATE TABLE accounts (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    -- All NULL until the worker has been asked. `expected` is the same for every game that one set
    -- of weights has judged, and so tells which accounts come from other weights.
    expected REAL,
    luck REAL,
    lost REAL,
    accuracy REAL
);
CREATE INDEX accounts_owed ON accounts (game_id) WHERE expected IS NULL;
ALTER TABLE entries ADD COLUMN accuracy REAL;  -- the mean over its games, to order a tie

-- JSON: how many had each score at the close, reference players included. It never changes.
ALTER TABLE contests ADD COLUMN field TEXT;
ALTER TABLE contests ADD COLUMN scored INTEGER NOT NULL DEFAULT 0;  -- every entry has its points
CREATE INDEX contests_unscored ON contests (id)
    WHERE NOT scored AND kind = 'daily' AND state = 'closed';
ALTER TABLE entries ADD COLUMN points INTEGER;  -- in tenths

CREATE TABLE seasons (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    month TEXT NOT NULL,  -- such as 2027-01
    placed INTEGER,  -- NULL until it is over; then how many got a place
    PRIMARY KEY (server_id, month)
) WITHOUT ROWID;
CREATE INDEX seasons_by_month ON seasons (month);

CREATE TABLE season_points (
    server_id INTEGER NOT NULL,
    month TEXT NOT NULL,
    player_id INTEGER NOT NULL,
    points INTEGER NOT NULL,  -- in tenths, of the best days
    days INTEGER NOT NULL,
    place INTEGER,  -- fixed when the season is over
    PRIMARY KEY (server_id, month, player_id)
) WITHOUT ROWID;
CREATE INDEX season_points_by_player ON season_points (player_id);
