-- A board that a whole channel plays. Its game is a row of `games` whose player_id is the channel's
-- id, so a channel has one open game at a time and no member's own game is displaced.
CREATE TABLE shared_boards (
    id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    server_id INTEGER NOT NULL,
    language TEXT NOT NULL,
    moved_at REAL NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,  -- the latest press took a move back
    take_turns INTEGER NOT NULL DEFAULT 0  -- nobody makes two choices in a row
);
CREATE INDEX shared_boards_by_server ON shared_boards (server_id);

-- All that a shared board knows of one person.
CREATE TABLE participants (
    game_id INTEGER NOT NULL REFERENCES shared_boards ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    name TEXT NOT NULL,  -- as this channel knows them
    is_starter INTEGER NOT NULL,
    presses INTEGER NOT NULL,
    last_turn INTEGER,  -- the game's turn after their latest press
    choices TEXT NOT NULL,  -- how many moves had been made before each of their choices
    proposal TEXT,  -- deal, undo or quit, which waits for a second person
    PRIMARY KEY (game_id, player_id)
) WITHOUT ROWID;
CREATE INDEX participants_by_player ON participants (player_id);
