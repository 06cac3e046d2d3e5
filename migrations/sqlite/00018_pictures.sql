-- +goose Up
-- Logos, as PNG files of our own making. A new picture gets a new id, so browsers may keep one for ever.
CREATE TABLE pictures (
    id   KEYTEXT PRIMARY KEY,
    data BLOB NOT NULL
);
