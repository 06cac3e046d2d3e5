-- +goose Up
CREATE TABLE series (
    id          KEYTEXT PRIMARY KEY,
    name        TEXT NOT NULL,
    description TEXT NOT NULL,
    club_id     KEYTEXT NOT NULL, -- the club whose officers keep it, or empty
    owner_id    KEYTEXT NOT NULL REFERENCES players (id), -- who made it, and keeps it if no club does
    rules       TEXT NOT NULL,
    version     BIGINT NOT NULL,
    created_at  BIGINT NOT NULL
);
CREATE INDEX series_club ON series (club_id, id);
CREATE INDEX series_owner ON series (owner_id);

CREATE TABLE series_events (
    series_id     KEYTEXT NOT NULL REFERENCES series (id),
    tournament_id KEYTEXT NOT NULL REFERENCES tournaments (id),
    weight        DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (series_id, tournament_id)
);
CREATE INDEX series_events_tournament ON series_events (tournament_id);

-- The tables below are worked out from events' entries and pairings.

CREATE TABLE placings (
    tournament_id KEYTEXT NOT NULL REFERENCES tournaments (id),
    player_id     KEYTEXT NOT NULL,
    place         BIGINT NOT NULL,
    points        DOUBLE PRECISION NOT NULL,
    category      TEXT NOT NULL,
    PRIMARY KEY (tournament_id, player_id)
);
CREATE INDEX placings_player ON placings (player_id);

CREATE TABLE club_ratings (
    club_id   KEYTEXT NOT NULL,
    audience  KEYTEXT NOT NULL, -- members, from all the club's events; or everyone, from its public ones
    variant   KEYTEXT NOT NULL,
    player_id KEYTEXT NOT NULL,
    value     DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    wins      BIGINT NOT NULL,
    draws     BIGINT NOT NULL,
    losses    BIGINT NOT NULL,
    played_at BIGINT NOT NULL,
    history   TEXT NOT NULL,
    PRIMARY KEY (club_id, audience, variant, player_id)
);
CREATE INDEX club_ratings_player ON club_ratings (player_id);

-- Raised by every change to what a club's ratings come from.
CREATE TABLE club_rating_versions (
    club_id KEYTEXT PRIMARY KEY,
    version BIGINT NOT NULL
);
