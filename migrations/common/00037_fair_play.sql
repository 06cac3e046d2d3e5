-- +goose Up
ALTER TABLE challenges ADD COLUMN people_only BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE challenges ADD COLUMN min_rated_games BIGINT NOT NULL DEFAULT 0;
ALTER TABLE challenges ADD COLUMN min_account_days BIGINT NOT NULL DEFAULT 0;

-- The rated games that are still to be measured.
CREATE TABLE unmeasured_games (
    game_id     KEYTEXT PRIMARY KEY REFERENCES games (id),
    taken_until BIGINT NOT NULL -- a server is working on it
);
INSERT INTO unmeasured_games SELECT id, 0 FROM games WHERE rated AND status = 'finished' AND ply > 8;

-- How one player played one game.
CREATE TABLE measures (
    player_id     KEYTEXT NOT NULL REFERENCES players (id),
    game_id       KEYTEXT NOT NULL REFERENCES games (id),
    tournament_id KEYTEXT NOT NULL,
    variant       TEXT NOT NULL,
    speed         TEXT NOT NULL,
    rating        BIGINT NOT NULL,
    band          BIGINT NOT NULL, -- the lowest rating of its band
    choices       BIGINT NOT NULL,
    loss          DOUBLE PRECISION NOT NULL,
    timed         BIGINT NOT NULL,
    variation     DOUBLE PRECISION NOT NULL,
    finished_at   BIGINT NOT NULL,
    PRIMARY KEY (player_id, game_id)
);
CREATE INDEX measures_norm ON measures (variant, speed, band, game_id);
CREATE INDEX measures_tournament ON measures (tournament_id) WHERE tournament_id <> '';

CREATE TABLE cheat_marks (
    player_id  KEYTEXT PRIMARY KEY REFERENCES players (id),
    since      BIGINT NOT NULL, -- 0 for all their games
    created_at BIGINT NOT NULL
);

-- The key makes it impossible to give a game's points back twice.
CREATE TABLE rating_refunds (
    player_id  KEYTEXT NOT NULL REFERENCES players (id),
    game_id    KEYTEXT NOT NULL REFERENCES games (id),
    variant    TEXT NOT NULL,
    points     BIGINT NOT NULL,
    value      DOUBLE PRECISION NOT NULL, -- the rating afterwards
    created_at BIGINT NOT NULL,
    PRIMARY KEY (player_id, game_id)
);
