-- +goose Up
CREATE TABLE prize_lists (
    tournament_id KEYTEXT PRIMARY KEY REFERENCES tournaments (id),
    rule          TEXT NOT NULL,
    prizes        TEXT NOT NULL
);
