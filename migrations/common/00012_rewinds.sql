-- +goose Up
-- A server that finds that the database has gone back in time draws a new mark, which tells the others.
ALTER TABLE heartbeat ADD COLUMN history_mark BIGINT NOT NULL DEFAULT 0;
