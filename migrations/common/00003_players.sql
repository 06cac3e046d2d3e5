-- +goose Up
-- Every participant: accounts, guests, computers and deleted accounts.
CREATE TABLE players (
    id            KEYTEXT PRIMARY KEY,
    handle        TEXT NOT NULL,
    kind          TEXT NOT NULL,
    name          TEXT NOT NULL,
    bot           BOOLEAN NOT NULL,
    admin         BOOLEAN NOT NULL,
    suspended     BOOLEAN NOT NULL,
    password_hash TEXT NOT NULL,
    created_at    BIGINT NOT NULL
);

-- Every handle ever given, in lower case. No row is removed, so none is given twice.
CREATE TABLE handles (
    folded    KEYTEXT PRIMARY KEY,
    player_id KEYTEXT NOT NULL REFERENCES players (id)
);

-- Browser sessions, API sessions and named API tokens.
CREATE TABLE sessions (
    id            KEYTEXT PRIMARY KEY,
    player_id     KEYTEXT NOT NULL REFERENCES players (id),
    kind          TEXT NOT NULL,
    name          TEXT NOT NULL,
    scopes        TEXT NOT NULL,
    secret_hash   TEXT NOT NULL,
    previous_hash TEXT NOT NULL,
    created_at    BIGINT NOT NULL,
    used_at       BIGINT NOT NULL,
    expires_at    BIGINT NOT NULL
);
CREATE INDEX sessions_player ON sessions (player_id);

-- Who has a socket open, and on which process.
CREATE TABLE connections (
    player_id KEYTEXT NOT NULL,
    node_id   KEYTEXT NOT NULL,
    PRIMARY KEY (player_id, node_id)
);

CREATE TABLE sightings (
    player_id KEYTEXT PRIMARY KEY,
    seen_at   BIGINT NOT NULL -- play time
);

CREATE TABLE blocks (
    player_id  KEYTEXT NOT NULL REFERENCES players (id),
    blocked_id KEYTEXT NOT NULL REFERENCES players (id),
    PRIMARY KEY (player_id, blocked_id)
);
CREATE INDEX blocks_blocked ON blocks (blocked_id);

CREATE TABLE notices (
    id         KEYTEXT PRIMARY KEY,
    player_id  KEYTEXT NOT NULL REFERENCES players (id),
    code       TEXT NOT NULL,
    args       TEXT NOT NULL,
    link       TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX notices_player ON notices (player_id, id);
