-- +goose Up
-- Accounts may share an address, so that adding one reveals nothing about others.
CREATE TABLE emails (
    player_id KEYTEXT PRIMARY KEY REFERENCES players (id),
    address   TEXT NOT NULL,
    folded    KEYTEXT NOT NULL,
    verified  BOOLEAN NOT NULL,
    language  TEXT NOT NULL
);
CREATE INDEX emails_folded ON emails (folded);

-- One-time links. The secret of a mailed one is made as it is sent.
CREATE TABLE links (
    id          KEYTEXT PRIMARY KEY,
    player_id   KEYTEXT NOT NULL REFERENCES players (id),
    purpose     TEXT NOT NULL,
    secret_hash TEXT NOT NULL,
    basis       TEXT NOT NULL, -- a hash of what must not change meanwhile
    sent        BOOLEAN NOT NULL,
    expires_at  BIGINT NOT NULL
);
CREATE INDEX links_player ON links (player_id);

-- The username or address that someone typed, until a job has looked it up.
CREATE TABLE reset_requests (
    id      KEYTEXT PRIMARY KEY,
    account TEXT NOT NULL
);

-- What administrators have done.
CREATE TABLE admin_acts (
    id         KEYTEXT PRIMARY KEY,
    admin_id   KEYTEXT REFERENCES players (id), -- null for the command line
    act        TEXT NOT NULL,
    player_id  KEYTEXT REFERENCES players (id),
    text       TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX admin_acts_player ON admin_acts (player_id, id);

CREATE INDEX handles_player ON handles (player_id);
