-- From then on each of their dailies counts in the circle, so the audit can tell if one is missing.
ALTER TABLE circle_members ADD COLUMN joined_at REAL NOT NULL DEFAULT 0;
UPDATE circle_members SET joined_at = seen_at;
