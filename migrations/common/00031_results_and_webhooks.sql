-- +goose Up
-- Each result of a match, correction and retraction, as it was stored.
CREATE TABLE results (
    match_id      KEYTEXT NOT NULL,
    match_version BIGINT NOT NULL,
    id            KEYTEXT NOT NULL,
    number        BIGINT NOT NULL, -- its place in the feed; 0 until it has one, -1 while its event is not public
    tournament_id KEYTEXT NOT NULL,
    kind          TEXT NOT NULL,
    outcome       TEXT NOT NULL,
    reason        TEXT NOT NULL,
    first_wins    BIGINT NOT NULL,
    second_wins   BIGINT NOT NULL,
    draws         BIGINT NOT NULL,
    stored_at     BIGINT NOT NULL,
    PRIMARY KEY (match_id, match_version)
);
INSERT INTO results
SELECT m.id, m.version, m.id,
    CASE WHEN coalesce(t.visibility, 'public') = 'public' THEN row_number() OVER (ORDER BY m.finished_at, m.id) ELSE -1 END,
    m.tournament_id, 'recorded', m.outcome, m.reason, m.first_wins, m.second_wins, m.draws, m.finished_at
FROM matches m LEFT JOIN tournaments t ON t.id = m.tournament_id
WHERE m.status = 'finished' AND m.second_id IS NOT NULL;
CREATE INDEX results_order ON results (number, id);

-- At most one row: the last number given, which outlives its result.
CREATE TABLE result_counters (
    id          BIGINT PRIMARY KEY CHECK (id = 1),
    last_number BIGINT NOT NULL
);

CREATE TABLE webhooks (
    id            KEYTEXT PRIMARY KEY,
    tournament_id KEYTEXT NOT NULL REFERENCES tournaments (id),
    owner_id      KEYTEXT NOT NULL REFERENCES players (id),
    url           TEXT NOT NULL,
    secret        TEXT NOT NULL,
    stopped       TEXT NOT NULL, -- why, or empty
    delivered_at  BIGINT NOT NULL, -- its latest success
    created_at    BIGINT NOT NULL
);
CREATE INDEX webhooks_tournament ON webhooks (tournament_id);
CREATE INDEX webhooks_owner ON webhooks (owner_id);

CREATE TABLE webhook_deliveries (
    id          KEYTEXT PRIMARY KEY,
    webhook_id  KEYTEXT NOT NULL REFERENCES webhooks (id),
    type        TEXT NOT NULL,
    facts       TEXT NOT NULL, -- JSON, without names
    due_at      BIGINT NOT NULL, -- 0 once it is delivered or given up
    attempts    BIGINT NOT NULL,
    tried_at    BIGINT NOT NULL, -- this and the next two are of the latest attempt
    http_status BIGINT NOT NULL,
    problem     TEXT NOT NULL,
    created_at  BIGINT NOT NULL
);
CREATE INDEX webhook_deliveries_log ON webhook_deliveries (webhook_id, id);
CREATE INDEX webhook_deliveries_due ON webhook_deliveries (webhook_id, due_at, id) WHERE due_at <> 0;
CREATE INDEX webhook_deliveries_age ON webhook_deliveries (created_at);
