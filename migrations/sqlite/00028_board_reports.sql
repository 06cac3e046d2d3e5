-- +goose Up
ALTER TABLE tournaments ADD COLUMN short_code TEXT NOT NULL DEFAULT '';
-- Signs the addresses on the boards' cards.
ALTER TABLE tournaments ADD COLUMN card_key TEXT NOT NULL DEFAULT '';
UPDATE tournaments SET short_code = substr(id, 13), card_key = hex(randomblob(16));
UPDATE tournaments SET short_code = id
    WHERE short_code IN (SELECT short_code FROM tournaments GROUP BY short_code HAVING count(*) > 1);
CREATE UNIQUE INDEX tournaments_short_code ON tournaments (short_code) WHERE short_code <> '';

-- The different results that players have sent for boards that still lack one.
CREATE TABLE board_reports (
    id            KEYTEXT PRIMARY KEY,
    tournament_id KEYTEXT NOT NULL REFERENCES tournaments (id),
    match_id      KEYTEXT NOT NULL,
    outcome       TEXT NOT NULL,
    first_games   BIGINT NOT NULL,
    second_games  BIGINT NOT NULL,
    drawn_games   BIGINT NOT NULL,
    created_at    BIGINT NOT NULL
);
CREATE INDEX board_reports_board ON board_reports (tournament_id, match_id);
