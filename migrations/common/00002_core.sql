-- +goose Up
-- Times are milliseconds since 1970, and 0 means "never". They are on the wall
-- clock unless a comment says "play time", which stands still during outages.

CREATE TABLE settings (
    name  KEYTEXT PRIMARY KEY,
    value TEXT NOT NULL
);

-- One row. Play time is the wall clock less lost_ms.
CREATE TABLE heartbeat (
    id      BIGINT PRIMARY KEY CHECK (id = 1),
    beat_at BIGINT NOT NULL,
    lost_ms BIGINT NOT NULL
);
INSERT INTO heartbeat VALUES (1, 0, 0);

CREATE TABLE outages (
    began_at BIGINT PRIMARY KEY,
    ended_at BIGINT NOT NULL
);

-- The server processes that are running.
CREATE TABLE nodes (
    id      KEYTEXT PRIMARY KEY,
    seen_at BIGINT NOT NULL
);

CREATE TABLE jobs (
    id       KEYTEXT PRIMARY KEY,
    kind     KEYTEXT NOT NULL,
    subject  KEYTEXT NOT NULL,
    run_at   BIGINT NOT NULL,
    attempts BIGINT NOT NULL
);
CREATE INDEX jobs_due ON jobs (run_at);

-- A bucket is whole again at full_at.
CREATE TABLE rate_limits (
    bucket  KEYTEXT PRIMARY KEY,
    full_at BIGINT NOT NULL
);
