-- +goose Up
-- A long backlog of one kind is neither read nor scanned for the jobs of another.
CREATE INDEX jobs_due_by_kind ON jobs (kind, run_at);
CREATE INDEX jobs_subject ON jobs (subject);

-- At most one row: the pair with which pushes are signed (RFC 8292).
CREATE TABLE push_keys (
    id          BIGINT PRIMARY KEY CHECK (id = 1),
    public_key  TEXT NOT NULL,
    private_key TEXT NOT NULL
);

-- The players who have set up notifications.
CREATE TABLE recipients (
    player_id         KEYTEXT PRIMARY KEY REFERENCES players (id),
    push              TEXT NOT NULL, -- this and the next are JSON lists of kinds
    mail              TEXT NOT NULL,
    language          TEXT NOT NULL,
    unsubscribe_token KEYTEXT NOT NULL UNIQUE,
    mailed_at         BIGINT NOT NULL,
    version           BIGINT NOT NULL
);

-- A subscription ends with its login, so the next user of a shared computer is told nothing.
CREATE TABLE push_subscriptions (
    id            KEYTEXT PRIMARY KEY,
    player_id     KEYTEXT NOT NULL REFERENCES players (id),
    session_id    KEYTEXT NOT NULL UNIQUE REFERENCES sessions (id) ON DELETE CASCADE,
    endpoint      KEYTEXT NOT NULL UNIQUE,
    public_key    TEXT NOT NULL,
    secret        TEXT NOT NULL,
    failing_since BIGINT NOT NULL, -- 0 after a success
    created_at    BIGINT NOT NULL
);
CREATE INDEX push_subscriptions_player ON push_subscriptions (player_id);

-- What waits to be sent. It holds no names and no text.
CREATE TABLE notifications (
    id         KEYTEXT PRIMARY KEY,
    player_id  KEYTEXT NOT NULL,
    target     KEYTEXT NOT NULL, -- a subscription or, for mail, the player
    code       TEXT NOT NULL,
    subject    KEYTEXT NOT NULL, -- a game, challenge, match or notice
    ply        BIGINT NOT NULL,
    moved_at   BIGINT NOT NULL,
    page       KEYTEXT NOT NULL, -- whoever looks at this or the next needs no telling
    other_page KEYTEXT NOT NULL,
    due_at     BIGINT NOT NULL,
    attempts   BIGINT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX notifications_target ON notifications (target, due_at);
CREATE INDEX notifications_player ON notifications (player_id);

-- What has been found in games and challenges already, so that no server finds it again.
CREATE TABLE noted_occasions (
    subject   KEYTEXT NOT NULL,
    player_id KEYTEXT NOT NULL,
    code      KEYTEXT NOT NULL,
    ply       BIGINT NOT NULL,
    moved_at  BIGINT NOT NULL,
    noted_at  BIGINT NOT NULL,
    PRIMARY KEY (subject, player_id, code, ply, moved_at)
);

-- Who has which page in view, and on which process.
CREATE TABLE looks (
    player_id KEYTEXT NOT NULL,
    page      KEYTEXT NOT NULL,
    node_id   KEYTEXT NOT NULL,
    PRIMARY KEY (player_id, page, node_id)
);
