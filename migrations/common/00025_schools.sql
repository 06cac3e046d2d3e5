-- +goose Up
-- The club whose officers made and look after an account, or empty.
ALTER TABLE players ADD COLUMN pupil_of KEYTEXT NOT NULL DEFAULT '';
CREATE INDEX players_pupils ON players (pupil_of) WHERE pupil_of <> '';

CREATE TABLE pupils (
    player_id KEYTEXT PRIMARY KEY REFERENCES players (id),
    class     TEXT NOT NULL
);

-- At most one row: what the operator says of the site. Empty fields have defaults.
CREATE TABLE site_identities (
    id      BIGINT PRIMARY KEY CHECK (id = 1),
    name    TEXT NOT NULL,
    contact TEXT NOT NULL,
    privacy TEXT NOT NULL,
    logo_id KEYTEXT NOT NULL,
    version BIGINT NOT NULL
);
