-- Uses of the reserve, par, and the rules of the daily and the league.

-- Read from the record whenever it is asked for, so earlier games have it with no row rewritten.
ALTER TABLE games ADD COLUMN uses INTEGER
    GENERATED ALWAYS AS ((length(moves) - length(replace(moves, '-r', ''))) / 2) VIRTUAL;
ALTER TABLE games ADD COLUMN par INTEGER;  -- NULL under rules without one, and in earlier games
ALTER TABLE pool ADD COLUMN par INTEGER;  -- of a deal whose grade is the name of its rules

ALTER TABLE contests ADD COLUMN pars TEXT NOT NULL DEFAULT '';  -- one for each seed
-- Earlier contests keep their order: their entries' uses stay at 0.
ALTER TABLE contests ADD COLUMN counts_uses INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entries ADD COLUMN uses INTEGER NOT NULL DEFAULT 0;

-- A loss is 10 over par, no win is worse, and a game without a par is held to 5.
ALTER TABLE tallies ADD COLUMN over_par INTEGER NOT NULL DEFAULT 0;
UPDATE tallies SET over_par = played.over_par FROM (
    SELECT server_id, player_id, sum(iif(outcome = 'won', min(uses - 5, 10), 10)) AS over_par
    FROM games NOT INDEXED WHERE variant = 'firing-squad' AND kind = 'classic' AND outcome NOT NULL
    GROUP BY 1, 2) AS played
WHERE board = 'firing-squad'
    AND tallies.server_id = played.server_id AND tallies.player_id = played.player_id;

ALTER TABLE servers ADD COLUMN weekday_variant TEXT NOT NULL DEFAULT 'classic';
ALTER TABLE servers ADD COLUMN weekend_variant TEXT NOT NULL DEFAULT 'classic';
ALTER TABLE servers ADD COLUMN league_variant TEXT NOT NULL DEFAULT 'classic';
