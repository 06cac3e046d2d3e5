-- +goose Up
-- An undecided application has details and no player; an accepted one, the reverse. A refused one is deleted.
CREATE TABLE applications (
    id            KEYTEXT PRIMARY KEY,
    tournament_id KEYTEXT NOT NULL REFERENCES tournaments (id),
    key_hash      KEYTEXT NOT NULL,
    details       TEXT NOT NULL,
    player_id     KEYTEXT NOT NULL,
    created_at    BIGINT NOT NULL
);
CREATE INDEX applications_tournament ON applications (tournament_id, player_id, id);
CREATE INDEX applications_player ON applications (player_id);

-- The entrants whom an organiser has ticked as paid.
CREATE TABLE paid_fees (
    tournament_id KEYTEXT NOT NULL REFERENCES tournaments (id),
    player_id     KEYTEXT NOT NULL,
    PRIMARY KEY (tournament_id, player_id)
);
CREATE INDEX paid_fees_player ON paid_fees (player_id);
