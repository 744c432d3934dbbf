-- A reward role is given only once a manager has vouched for it, or the bot has made it.
ALTER TABLE servers ADD COLUMN champion_role_confirmed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN streak_role_confirmed INTEGER NOT NULL DEFAULT 0;

-- Servers that know the bot get no welcome, and those that turned posts off no offer of them.
ALTER TABLE servers ADD COLUMN welcomed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN declined_posts INTEGER NOT NULL DEFAULT 0;
UPDATE servers SET welcomed = 1, declined_posts = channel_id IS NULL AND posted_date NOT NULL;
