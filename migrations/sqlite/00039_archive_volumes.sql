-- +goose Up
-- The volumes of the index whose blocks have been merged. The rows of a merged
-- shard are named SHARD/PART, and stand under the volume's last segment.
ALTER TABLE archive_state ADD COLUMN merged BIGINT NOT NULL DEFAULT 0;
-- Rises with every change to archive_uncounted.
ALTER TABLE archive_state ADD COLUMN recounts BIGINT NOT NULL DEFAULT 0;

ALTER TABLE archive_blocks DROP COLUMN brief;

-- A tournament that has stopped being public. Until they have been removed,
-- searches leave out its games whose numbers are lower than below.
CREATE TABLE archive_withdrawals (
    tournament_id KEYTEXT PRIMARY KEY,
    below         BIGINT NOT NULL
);
