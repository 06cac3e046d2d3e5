-- +goose Up
-- A request that must act only once. The id is a hash and the answer is
-- encrypted, both with what only the request's sender has.
CREATE TABLE receipts (
    id         KEYTEXT PRIMARY KEY,
    -- Play time. The process that is acting keeps putting it off.
    busy_until BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    -- Null until the act has succeeded.
    answer     BYTEA
);
CREATE INDEX receipts_expiry ON receipts (expires_at);
