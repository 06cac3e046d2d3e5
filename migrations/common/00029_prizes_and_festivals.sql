-- +goose Up
CREATE TABLE prize_lists (
    tournament_id KEYTEXT PRIMARY KEY REFERENCES tournaments (id),
    rule          TEXT NOT NULL,
    prizes        TEXT NOT NULL
);

CREATE TABLE festivals (
    id          KEYTEXT PRIMARY KEY,
    name        TEXT NOT NULL,
    description TEXT NOT NULL,
    owner_id    KEYTEXT NOT NULL REFERENCES players (id),
    version     BIGINT NOT NULL,
    created_at  BIGINT NOT NULL
);
CREATE INDEX festivals_owner ON festivals (owner_id);

CREATE TABLE festival_organisers (
    festival_id KEYTEXT NOT NULL REFERENCES festivals (id),
    player_id   KEYTEXT NOT NULL REFERENCES players (id),
    PRIMARY KEY (festival_id, player_id)
);
CREATE INDEX festival_organisers_player ON festival_organisers (player_id);

CREATE TABLE festival_sections (
    tournament_id KEYTEXT PRIMARY KEY REFERENCES tournaments (id),
    festival_id   KEYTEXT NOT NULL REFERENCES festivals (id),
    position      BIGINT NOT NULL,
    categories    TEXT NOT NULL,
    min_rating    BIGINT NOT NULL,
    max_rating    BIGINT NOT NULL,
    takes_rest    BOOLEAN NOT NULL
);
CREATE INDEX festival_sections_festival ON festival_sections (festival_id, position);
