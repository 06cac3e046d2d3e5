-- +goose Up
-- Marks the file as Damiera's ("DAMA"). The type KEYTEXT needs no definition
-- here: SQLite reads it as text, which it sorts by its bytes.
PRAGMA application_id = 1145130305;
