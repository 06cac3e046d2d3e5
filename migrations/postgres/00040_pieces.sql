-- +goose Up
-- SQLite writes a large change in pieces, which wait here. On PostgreSQL both tables stay empty.
CREATE TABLE pieces (
    change_id  KEYTEXT NOT NULL,
    number     BIGINT NOT NULL,
    statements BYTEA NOT NULL,
    PRIMARY KEY (change_id, number)
);

-- The changes whose pieces are being carried out.
CREATE TABLE decided_changes (
    id       KEYTEXT PRIMARY KEY,
    made_at  BIGINT NOT NULL,
    subjects TEXT NOT NULL -- the ids of its tournaments and clubs, space-separated
);

-- Without these, deleting a game reads both tables whole.
CREATE INDEX measures_game ON measures (game_id);
CREATE INDEX rating_refunds_game ON rating_refunds (game_id);
