-- +goose Up
CREATE TABLE challenges (
    id            KEYTEXT PRIMARY KEY,
    kind          TEXT NOT NULL,
    challenger_id KEYTEXT NOT NULL REFERENCES players (id),
    opponent_id   KEYTEXT REFERENCES players (id),
    rules         TEXT NOT NULL, -- JSON
    variant       TEXT NOT NULL,
    speed         TEXT NOT NULL,
    rated         BOOLEAN NOT NULL,
    rating        BIGINT NOT NULL, -- the challenger's
    provisional   BOOLEAN NOT NULL,
    status        TEXT NOT NULL,
    reason        TEXT NOT NULL,
    match_id      KEYTEXT REFERENCES matches (id),
    version       BIGINT NOT NULL,
    created_at    BIGINT NOT NULL,
    expires_at    BIGINT NOT NULL
);
CREATE INDEX challenges_pending ON challenges (kind, id) WHERE status = 'pending';
CREATE INDEX challenges_sent ON challenges (challenger_id) WHERE status = 'pending';
CREATE INDEX challenges_received ON challenges (opponent_id) WHERE status = 'pending';

CREATE TABLE chat_messages (
    id         KEYTEXT PRIMARY KEY,
    match_id   KEYTEXT NOT NULL REFERENCES matches (id),
    author_id  KEYTEXT NOT NULL REFERENCES players (id),
    text       TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX chat_messages_match ON chat_messages (match_id, id);
CREATE INDEX chat_messages_author ON chat_messages (author_id);

CREATE TABLE chat_mutes (
    match_id  KEYTEXT NOT NULL REFERENCES matches (id),
    player_id KEYTEXT NOT NULL REFERENCES players (id),
    PRIMARY KEY (match_id, player_id)
);

CREATE TABLE reports (
    id          KEYTEXT PRIMARY KEY,
    reporter_id KEYTEXT NOT NULL REFERENCES players (id),
    subject_id  KEYTEXT NOT NULL REFERENCES players (id),
    match_id    KEYTEXT REFERENCES matches (id),
    text        TEXT NOT NULL,
    created_at  BIGINT NOT NULL,
    closed_by   KEYTEXT REFERENCES players (id),
    closed_at   BIGINT NOT NULL,
    resolution  TEXT NOT NULL
);
CREATE INDEX reports_open ON reports (id) WHERE closed_at = 0;
