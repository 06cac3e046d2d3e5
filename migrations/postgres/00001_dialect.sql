-- +goose Up
-- Ids and keys sort by their bytes, whatever the database's locale.
CREATE DOMAIN keytext AS TEXT COLLATE "C";
