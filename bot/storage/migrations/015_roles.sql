-- A holder who lacks the role has rejoined if Discord gives another time of joining. Otherwise
-- somebody took it away, which is the new state 'removed'.
ALTER TABLE role_grants ADD COLUMN joined_at INTEGER;  -- 0 while they are not in the server
ALTER TABLE role_grants ADD COLUMN checked_on INTEGER;  -- the server's day of the last look-up
