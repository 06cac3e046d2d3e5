-- +goose Up
CREATE TABLE matches (
    id              KEYTEXT PRIMARY KEY,
    tournament_id   KEYTEXT NOT NULL, -- empty for a challenge
    first_id        KEYTEXT REFERENCES players (id),
    second_id       KEYTEXT REFERENCES players (id),
    status          TEXT NOT NULL,
    rules           TEXT NOT NULL, -- JSON
    terms           TEXT NOT NULL, -- JSON
    games           TEXT NOT NULL, -- JSON: each game's id, colours, opening and outcome
    first_wins      BIGINT NOT NULL,
    second_wins     BIGINT NOT NULL,
    draws           BIGINT NOT NULL,
    outcome         TEXT NOT NULL,
    reason          TEXT NOT NULL,
    first_ready_at  BIGINT NOT NULL,
    second_ready_at BIGINT NOT NULL,
    rematch_id      KEYTEXT NOT NULL, -- the challenge that offers one
    version         BIGINT NOT NULL,
    created_at      BIGINT NOT NULL,
    finished_at     BIGINT NOT NULL
);
CREATE INDEX matches_tournament ON matches (tournament_id, id) WHERE tournament_id <> '';
CREATE INDEX matches_first ON matches (first_id, id);
CREATE INDEX matches_second ON matches (second_id, id);
CREATE INDEX matches_first_pending ON matches (first_id) WHERE status = 'pending';
CREATE INDEX matches_second_pending ON matches (second_id) WHERE status = 'pending';

-- No index names a column that a move changes, so a move rewrites no index.
CREATE TABLE games (
    id                KEYTEXT PRIMARY KEY,
    match_id          KEYTEXT NOT NULL REFERENCES matches (id),
    tournament_id     KEYTEXT NOT NULL,
    number            BIGINT NOT NULL,
    stage             TEXT NOT NULL,
    variant           TEXT NOT NULL,
    white_id          KEYTEXT NOT NULL REFERENCES players (id),
    black_id          KEYTEXT NOT NULL REFERENCES players (id),
    start_fen         TEXT NOT NULL, -- empty for the usual start
    opening           BIGINT NOT NULL,
    rated             BOOLEAN NOT NULL,
    status            TEXT NOT NULL,
    result            TEXT NOT NULL,
    reason            TEXT NOT NULL,
    moves             TEXT NOT NULL, -- full paths, space-separated
    readings          TEXT NOT NULL, -- the mover's clock after each move, in ms
    ply               BIGINT NOT NULL,
    fen               TEXT NOT NULL,
    draw_offer        TEXT NOT NULL,
    white_offer_from  BIGINT NOT NULL, -- the first ply at which White may offer a draw again
    black_offer_from  BIGINT NOT NULL,
    initial_ms        BIGINT NOT NULL,
    increment_ms      BIGINT NOT NULL,
    per_move_ms       BIGINT NOT NULL,
    white_ms          BIGINT NOT NULL,
    black_ms          BIGINT NOT NULL,
    white_lag_ms      BIGINT NOT NULL,
    black_lag_ms      BIGINT NOT NULL,
    white_ready       BOOLEAN NOT NULL,
    black_ready       BOOLEAN NOT NULL,
    runs_from         BIGINT NOT NULL, -- play time
    deadline          BIGINT NOT NULL, -- play time
    moved_at          BIGINT NOT NULL, -- play time
    white_rating      BIGINT NOT NULL,
    black_rating      BIGINT NOT NULL,
    white_provisional BOOLEAN NOT NULL,
    black_provisional BOOLEAN NOT NULL,
    white_rating_gain BIGINT NOT NULL,
    black_rating_gain BIGINT NOT NULL,
    version           BIGINT NOT NULL,
    created_at        BIGINT NOT NULL,
    finished_at       BIGINT NOT NULL
);
CREATE INDEX games_match ON games (match_id, number);
CREATE INDEX games_tournament ON games (tournament_id, id) WHERE tournament_id <> '';
CREATE INDEX games_white ON games (white_id, id);
CREATE INDEX games_black ON games (black_id, id);
CREATE INDEX games_open ON games (id) WHERE finished_at = 0;
CREATE INDEX games_white_open ON games (white_id) WHERE finished_at = 0;
CREATE INDEX games_black_open ON games (black_id) WHERE finished_at = 0;

CREATE TABLE ratings (
    player_id  KEYTEXT NOT NULL REFERENCES players (id),
    variant    TEXT NOT NULL,
    value      DOUBLE PRECISION NOT NULL,
    deviation  DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    wins       BIGINT NOT NULL,
    draws      BIGINT NOT NULL,
    losses     BIGINT NOT NULL,
    played_at  BIGINT NOT NULL,
    PRIMARY KEY (player_id, variant)
);
CREATE INDEX ratings_best ON ratings (variant, value);

-- The key makes it impossible to rate a game twice.
CREATE TABLE rating_changes (
    game_id    KEYTEXT NOT NULL REFERENCES games (id),
    player_id  KEYTEXT NOT NULL REFERENCES players (id),
    variant    TEXT NOT NULL,
    value      DOUBLE PRECISION NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (game_id, player_id)
);
CREATE INDEX rating_changes_player ON rating_changes (player_id, variant, created_at);

-- Running totals of finished games, a row for each player of a pair.
CREATE TABLE rivalries (
    player_id   KEYTEXT NOT NULL REFERENCES players (id),
    opponent_id KEYTEXT NOT NULL REFERENCES players (id),
    wins        BIGINT NOT NULL,
    draws       BIGINT NOT NULL,
    losses      BIGINT NOT NULL,
    PRIMARY KEY (player_id, opponent_id)
);
