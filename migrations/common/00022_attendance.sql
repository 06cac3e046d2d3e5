-- +goose Up
-- The round of the last roll call, in one column or the other.
ALTER TABLE entries ADD COLUMN present_round INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entries ADD COLUMN absent_round INTEGER NOT NULL DEFAULT 0;
