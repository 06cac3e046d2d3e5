-- +goose Up
CREATE TABLE follows (
    player_id   KEYTEXT NOT NULL REFERENCES players (id),
    followed_id KEYTEXT NOT NULL REFERENCES players (id),
    PRIMARY KEY (player_id, followed_id)
);
CREATE INDEX follows_followed ON follows (followed_id);

CREATE TABLE club_follows (
    player_id KEYTEXT NOT NULL REFERENCES players (id),
    club_id   KEYTEXT NOT NULL REFERENCES clubs (id),
    PRIMARY KEY (player_id, club_id)
);
CREATE INDEX club_follows_club ON club_follows (club_id);

CREATE INDEX games_pair ON games (white_id, black_id, id);
