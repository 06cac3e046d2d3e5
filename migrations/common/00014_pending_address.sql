-- +goose Up
-- The address that replaces a verified one, once its own link is used.
ALTER TABLE emails ADD COLUMN pending_address TEXT NOT NULL DEFAULT '';
