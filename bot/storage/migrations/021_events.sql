-- Events: teams, rounds, sign-ups and disqualifying, and who made a hide.

ALTER TABLE contests ADD COLUMN role_name TEXT NOT NULL DEFAULT '';
ALTER TABLE contests ADD COLUMN teams TEXT NOT NULL DEFAULT '{}';  -- JSON: each role's name, by id
ALTER TABLE contests ADD COLUMN team_size INTEGER NOT NULL DEFAULT 3;  -- how many entrants count
ALTER TABLE contests ADD COLUMN previous_id INTEGER;  -- the round before
ALTER TABLE contests ADD COLUMN corrections INTEGER NOT NULL DEFAULT 0;  -- since its close
CREATE INDEX contests_by_previous ON contests (previous_id) WHERE previous_id IS NOT NULL;

ALTER TABLE entries ADD COLUMN team_id INTEGER;
ALTER TABLE entries ADD COLUMN disqualified_at REAL;
ALTER TABLE entries ADD COLUMN disqualified_by INTEGER;
ALTER TABLE entries ADD COLUMN disqualified_for TEXT;
ALTER TABLE entries ADD COLUMN held_place INTEGER;  -- what reinstating would give back
CREATE INDEX entries_by_organiser ON entries (disqualified_by) WHERE disqualified_by IS NOT NULL;

ALTER TABLE members ADD COLUMN hidden_at REAL;
ALTER TABLE members ADD COLUMN hidden_by INTEGER;
CREATE INDEX members_by_moderator ON members (hidden_by) WHERE hidden_by IS NOT NULL;

-- Until a tournament ends: who is mentioned when it opens. In a later round, only they may enter.
CREATE TABLE sign_ups (
    contest_id INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    PRIMARY KEY (contest_id, player_id)
) WITHOUT ROWID;
CREATE INDEX sign_ups_by_player ON sign_ups (player_id);

-- The final results of deleted players, as nobody's, so that their teams' stay as they were.
CREATE TABLE nameless_results (
    id INTEGER PRIMARY KEY,
    contest_id INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    team_id INTEGER NOT NULL,
    score INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    unfinished INTEGER NOT NULL,
    uses INTEGER NOT NULL
);
CREATE INDEX nameless_results_by_contest ON nameless_results (contest_id);
