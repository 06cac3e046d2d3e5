-- +goose Up
-- One row, raised whenever a participant comes to be shown differently. Until then a process may keep the names that it has read.
CREATE TABLE name_changes (
    id    BIGINT PRIMARY KEY,
    count BIGINT NOT NULL
);
