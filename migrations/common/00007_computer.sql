-- +goose Up
-- The computer's levels are participants. Their ids are their handles.
INSERT INTO players (id, handle, kind, name, bot, admin, suspended, password_hash, created_at) VALUES
    ('computer-1', 'computer-1', 'computer', 'Computer 1', FALSE, FALSE, FALSE, '', 0),
    ('computer-2', 'computer-2', 'computer', 'Computer 2', FALSE, FALSE, FALSE, '', 0),
    ('computer-3', 'computer-3', 'computer', 'Computer 3', FALSE, FALSE, FALSE, '', 0),
    ('computer-4', 'computer-4', 'computer', 'Computer 4', FALSE, FALSE, FALSE, '', 0),
    ('computer-5', 'computer-5', 'computer', 'Computer 5', FALSE, FALSE, FALSE, '', 0),
    ('computer-6', 'computer-6', 'computer', 'Computer 6', FALSE, FALSE, FALSE, '', 0),
    ('computer-7', 'computer-7', 'computer', 'Computer 7', FALSE, FALSE, FALSE, '', 0),
    ('computer-8', 'computer-8', 'computer', 'Computer 8', FALSE, FALSE, FALSE, '', 0);
INSERT INTO handles (folded, player_id) SELECT handle, id FROM players WHERE kind = 'computer';

-- An analysis belongs to the moves, not to a game: a corrected game never shows
-- a stale one, and the same moves are analysed once.
CREATE TABLE analyses (
    id           KEYTEXT PRIMARY KEY, -- a hash of the next four columns
    variant      TEXT NOT NULL,
    start_fen    TEXT NOT NULL,
    draw_rules   TEXT NOT NULL, -- JSON
    moves        TEXT NOT NULL, -- full paths, space-separated
    requested_by KEYTEXT NOT NULL, -- empty once it is finished
    positions    TEXT NOT NULL, -- JSON; empty until it is finished
    created_at   BIGINT NOT NULL,
    finished_at  BIGINT NOT NULL
);
CREATE INDEX analyses_pending ON analyses (requested_by) WHERE finished_at = 0;
