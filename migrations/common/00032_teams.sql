-- +goose Up
-- A team's player has an entry that names the team's, which has the captain and the line-ups.
ALTER TABLE entries ADD COLUMN team_id KEYTEXT NOT NULL DEFAULT '';
ALTER TABLE entries ADD COLUMN team_order INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entries ADD COLUMN captain_id KEYTEXT NOT NULL DEFAULT '';
ALTER TABLE entries ADD COLUMN line_ups TEXT NOT NULL DEFAULT ''; -- JSON
CREATE INDEX entries_captain ON entries (captain_id, tournament_id) WHERE captain_id <> '';

-- A board of an encounter is a pairing at the encounter's slot, with positions of its own.
ALTER TABLE pairings ADD COLUMN encounter_id KEYTEXT NOT NULL DEFAULT '';
ALTER TABLE pairings ADD COLUMN team_board INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pairings ADD COLUMN line_up_by BIGINT NOT NULL DEFAULT 0;
DROP INDEX pairings_slot;
CREATE UNIQUE INDEX pairings_slot ON pairings (tournament_id, stage, group_number, round, board, team_board) WHERE NOT voided;
