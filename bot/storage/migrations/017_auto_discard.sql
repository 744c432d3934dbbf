-- Endings offer auto-discard until its player has answered. Whoever has it on has said yes.
ALTER TABLE players ADD COLUMN auto_discard_answered INTEGER NOT NULL DEFAULT 0;
UPDATE players SET auto_discard_answered = auto_discard;
