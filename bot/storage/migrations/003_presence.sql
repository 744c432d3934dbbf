-- What the bot needs in order to tell the truth about servers, stopped contests and duels.

-- The last interaction. A server can use the app without having its bot user as a member.
ALTER TABLE servers ADD COLUMN seen_at REAL NOT NULL DEFAULT 0;
UPDATE servers SET seen_at = latest.at FROM (
    SELECT server_id, max(coalesce(ended_at, started_at)) AS at FROM games GROUP BY server_id
) AS latest WHERE id = latest.server_id;

-- ended or cancelled, by an organiser. It stays open until its open games have been scored.
ALTER TABLE contests ADD COLUMN stopped TEXT;
UPDATE contests SET stopped = 'cancelled' WHERE state = 'cancelled' AND kind != 'duel';

-- How many got a place at the close, whoever has been hidden or deleted since.
ALTER TABLE contests ADD COLUMN placed INTEGER NOT NULL DEFAULT 0;
UPDATE contests SET placed = coalesce((
    SELECT place + count(*) - 1 FROM entries WHERE contest_id = id AND place IS NOT NULL
    GROUP BY place ORDER BY place DESC LIMIT 1), 0)
WHERE state = 'closed';

ALTER TABLE entries ADD COLUMN result TEXT;  -- of a duel: won, drawn, lost; NULL if nobody came
ALTER TABLE entries ADD COLUMN unseen INTEGER NOT NULL DEFAULT 0;  -- that result, by its player
ALTER TABLE entries ADD COLUMN shared INTEGER NOT NULL DEFAULT 0;

UPDATE entries SET result = CASE
    WHEN place = 2 THEN 'lost'
    WHEN EXISTS (SELECT 1 FROM entries rival WHERE rival.contest_id = entries.contest_id
        AND rival.player_id != entries.player_id AND rival.place = 1) THEN 'drawn'
    ELSE 'won' END
WHERE contest_id IN (SELECT id FROM contests WHERE kind = 'duel' AND state = 'closed');
-- A draw with someone who has since deleted their data looks like a win. The member's own count
-- says how many there were.
UPDATE entries SET result = 'drawn' FROM (
    SELECT e.contest_id, e.player_id, e.result,
        m.duels_drawn - sum(e.result = 'drawn') OVER own AS missing,
        row_number() OVER (own ORDER BY e.result = 'won' DESC,
            (SELECT count(*) FROM entries WHERE contest_id = c.id), c.id) AS nth
    FROM contests c CROSS JOIN entries e ON e.contest_id = c.id
    JOIN members m ON m.server_id = c.server_id AND m.player_id = e.player_id
    WHERE c.kind = 'duel' AND c.state = 'closed'
    WINDOW own AS (PARTITION BY c.server_id, e.player_id)
) AS duel
WHERE entries.contest_id = duel.contest_id AND entries.player_id = duel.player_id
    AND duel.result = 'won' AND nth <= missing;

CREATE INDEX games_open_in_contest ON games (contest_id)
    WHERE outcome IS NULL AND contest_id IS NOT NULL;

-- A tournament that is still to start now opens with a post.
INSERT INTO outbox (kind, server_id, channel_id, contest_id, urgency, due_at, touched_at)
SELECT 'start', c.server_id, c.channel_id, c.id, 0, c.starts_at, 0
FROM outbox o JOIN contests c ON c.id = o.contest_id
WHERE o.kind = 'edit' AND c.kind = 'tournament' AND c.state = 'open' AND o.due_at = c.starts_at;
