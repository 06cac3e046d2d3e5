-- +goose Up
-- Every move rewrites its game's row. While the new version fits in the same
-- page, no index is touched.
ALTER TABLE games SET (fillfactor = 50);
