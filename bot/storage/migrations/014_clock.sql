-- When the anchored day and the running league were to end before any change of zone or hour.
ALTER TABLE servers ADD COLUMN anchor_first_end REAL NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN league_first_end REAL NOT NULL DEFAULT 0;
UPDATE servers SET anchor_first_end = coalesce(anchor_ends_at, 0), league_first_end = coalesce(
    (SELECT max(ends_at) FROM contests
        WHERE server_id = servers.id AND kind = 'league' AND state = 'open'), 0);

-- Times that the bot never saw: it was down, or its clock jumped ahead.
CREATE TABLE clock_gaps (starts_at REAL PRIMARY KEY, ends_at REAL NOT NULL) WITHOUT ROWID;
ALTER TABLE uptime ADD COLUMN latest_at REAL NOT NULL DEFAULT 0;  -- the most that alive_at has been
UPDATE uptime SET latest_at = alive_at;
