-- +goose Up
-- A shipped puzzle has a row only once it has been rated, and that row has no game.
CREATE TABLE puzzles (
    id            KEYTEXT PRIMARY KEY,
    variant       TEXT NOT NULL,
    value         DOUBLE PRECISION NOT NULL,
    deviation     DOUBLE PRECISION NOT NULL,
    volatility    DOUBLE PRECISION NOT NULL,
    attempts      BIGINT NOT NULL,
    game_id       KEYTEXT NOT NULL,
    tournament_id KEYTEXT NOT NULL,
    fen           TEXT NOT NULL,
    solution      TEXT NOT NULL, -- full paths, space-separated
    themes        TEXT NOT NULL  -- each between spaces
);
CREATE INDEX puzzles_rating ON puzzles (variant, value) WHERE game_id <> '';
CREATE INDEX puzzles_game ON puzzles (game_id, variant);
CREATE INDEX puzzles_tournament ON puzzles (tournament_id);

-- The key makes a second first attempt impossible.
CREATE TABLE puzzle_attempts (
    player_id  KEYTEXT NOT NULL REFERENCES players (id),
    puzzle_id  KEYTEXT NOT NULL,
    variant    TEXT NOT NULL,
    outcome    TEXT NOT NULL,
    rated      BOOLEAN NOT NULL,
    gain       BIGINT NOT NULL,
    state      TEXT NOT NULL,
    ply        BIGINT NOT NULL,
    miss       TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (player_id, puzzle_id)
);

CREATE TABLE puzzle_solvers (
    player_id  KEYTEXT NOT NULL REFERENCES players (id),
    variant    TEXT NOT NULL,
    value      DOUBLE PRECISION NOT NULL,
    deviation  DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    solved     BIGINT NOT NULL,
    failed     BIGINT NOT NULL,
    played_at  BIGINT NOT NULL,
    PRIMARY KEY (player_id, variant)
);

CREATE TABLE unmined_games (
    game_id KEYTEXT PRIMARY KEY,
    due_at  BIGINT NOT NULL
);
CREATE INDEX unmined_games_due ON unmined_games (due_at);
INSERT INTO unmined_games (game_id, due_at) SELECT id, finished_at FROM games WHERE status = 'finished' AND ply >= 8;
