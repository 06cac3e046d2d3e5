-- +goose Up
ALTER TABLE clubs ADD COLUMN founder_id KEYTEXT NOT NULL DEFAULT ''; -- counts against that account's quota
ALTER TABLE clubs ADD COLUMN search KEYTEXT NOT NULL DEFAULT ''; -- the folded words of the name and the place
CREATE INDEX clubs_founder ON clubs (founder_id);
