-- A player's NULL follows their Discord language. A server's is set at its first interaction.
ALTER TABLE players ADD COLUMN language TEXT;
ALTER TABLE servers ADD COLUMN language TEXT;
UPDATE servers SET language = 'en';
