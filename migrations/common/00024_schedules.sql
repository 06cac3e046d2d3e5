-- +goose Up
CREATE TABLE schedules (
    id          KEYTEXT PRIMARY KEY,
    owner_id    KEYTEXT NOT NULL REFERENCES players (id),
    plan        TEXT NOT NULL, -- JSON: that of each event
    club_id     KEYTEXT NOT NULL, -- this and the next four repeat the plan, for searches
    visibility  TEXT NOT NULL,
    format      TEXT NOT NULL,
    variant     TEXT NOT NULL,
    words       TEXT NOT NULL,
    first_start TEXT NOT NULL, -- a local date and time
    time_zone   TEXT NOT NULL,
    repeat      TEXT NOT NULL,
    last_date   TEXT NOT NULL, -- or empty
    days_ahead  BIGINT NOT NULL,
    checked_at  BIGINT NOT NULL, -- every date up to then has been dealt with
    due_at      BIGINT NOT NULL, -- when there is next something to do
    version     BIGINT NOT NULL,
    created_at  BIGINT NOT NULL
);
CREATE INDEX schedules_due ON schedules (due_at);
CREATE INDEX schedules_owner ON schedules (owner_id);
CREATE INDEX schedules_club ON schedules (club_id) WHERE club_id <> '';

-- Only the dates that were changed, or whose event has been made, have a row.
CREATE TABLE schedule_dates (
    schedule_id   KEYTEXT NOT NULL REFERENCES schedules (id),
    day           KEYTEXT NOT NULL, -- as the rule gives it, wherever it has moved
    skipped       BOOLEAN NOT NULL,
    moved_to      TEXT NOT NULL, -- a local date and time; like the next two, empty for the usual
    name          TEXT NOT NULL,
    place         TEXT NOT NULL,
    tournament_id KEYTEXT NOT NULL,
    problem       TEXT NOT NULL, -- JSON: why the event could not be made
    PRIMARY KEY (schedule_id, day)
);
CREATE INDEX schedule_dates_tournament ON schedule_dates (tournament_id);

ALTER TABLE tournaments ADD COLUMN schedule_id KEYTEXT NOT NULL DEFAULT '';
ALTER TABLE tournaments ADD COLUMN place TEXT NOT NULL DEFAULT '';
-- SQL cannot drop accents, so the server fills these two in for the events that exist.
ALTER TABLE tournaments ADD COLUMN variant TEXT NOT NULL DEFAULT '';
ALTER TABLE tournaments ADD COLUMN words TEXT NOT NULL DEFAULT '';
CREATE INDEX tournaments_unindexed ON tournaments (id) WHERE words = '';
CREATE INDEX tournaments_unentered ON tournaments (starts_at) WHERE schedule_id <> '' AND entrants = 0;
CREATE INDEX tournaments_date ON tournaments ((CASE WHEN started_at = 0 THEN starts_at ELSE started_at END));
