-- +goose Up
ALTER TABLE games ADD COLUMN stop_offer TEXT NOT NULL DEFAULT ''; -- the colour that offered to stop the match level
ALTER TABLE games ADD COLUMN stop_offer_until BIGINT NOT NULL DEFAULT 0; -- the last ply at which that offer stands

ALTER TABLE challenges ADD COLUMN colour TEXT NOT NULL DEFAULT ''; -- the challenger's in game 1; empty to draw lots
ALTER TABLE challenges ADD COLUMN rematch_of TEXT NOT NULL DEFAULT '';
ALTER TABLE challenges ADD COLUMN attended_until BIGINT NOT NULL DEFAULT 0;
