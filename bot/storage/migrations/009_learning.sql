-- Games judged by the choices made in them, and the quiz on a player's mistakes.

-- How many moves a game was handed when it began from a position of another. NULL for the rest.
ALTER TABLE games ADD COLUMN begun_after INTEGER;
CREATE INDEX games_by_seed ON games (substr(seed, 1, 6));  -- to find a pasted record

-- Unlike `lost` and `accuracy`, these leave out a stop, and the moves that a game was handed.
-- An earlier account gets them when it is next looked at, and keeps its other figures.
ALTER TABLE accounts ADD COLUMN choices INTEGER;
ALTER TABLE accounts ADD COLUMN mistakes TEXT;  -- JSON: the cost of each, by the moves before it
ALTER TABLE accounts ADD COLUMN choice_cost REAL;
ALTER TABLE accounts ADD COLUMN choice_accuracy REAL;  -- NULL if there was no choice
ALTER TABLE accounts ADD COLUMN coach_score INTEGER;  -- NULL for a plain shuffle, played alone

-- Earlier contests keep their order: their ties still go by `accounts.accuracy`.
ALTER TABLE contests ADD COLUMN charges_stops INTEGER NOT NULL DEFAULT 0;
UPDATE contests SET charges_stops = 1 WHERE EXISTS (SELECT 1 FROM entries WHERE contest_id = id);

CREATE TABLE quiz_answers (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    made INTEGER NOT NULL,  -- the moves before the mistake
    player_id INTEGER NOT NULL,  -- the game's own
    missed_at REAL,  -- NULL once they have found a better move unaided
    PRIMARY KEY (game_id, made)
) WITHOUT ROWID;
CREATE INDEX quiz_answers_missed ON quiz_answers (player_id, missed_at) WHERE missed_at IS NOT NULL;
