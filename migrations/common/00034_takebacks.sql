-- +goose Up
ALTER TABLE games ADD COLUMN takebacks BIGINT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN taken_back TEXT NOT NULL DEFAULT ''; -- the moves that were undone, as PLY:FROM-TO
ALTER TABLE games ADD COLUMN takeback_offer TEXT NOT NULL DEFAULT ''; -- the colour that last asked for one
ALTER TABLE games ADD COLUMN takeback_offer_ply BIGINT NOT NULL DEFAULT 0; -- the only ply at which that request stands
ALTER TABLE games ADD COLUMN white_takeback_from BIGINT NOT NULL DEFAULT 0; -- the first ply at which White may ask again
ALTER TABLE games ADD COLUMN black_takeback_from BIGINT NOT NULL DEFAULT 0;
