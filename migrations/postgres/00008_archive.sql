-- +goose Up
-- Every game that can be searched, numbered in the order of commit.
-- A removed game stays until the index has forgotten it.
CREATE TABLE archive_games (
    number        BIGINT PRIMARY KEY,
    id            KEYTEXT NOT NULL, -- of a game played here, its own
    collection_id KEYTEXT NOT NULL, -- empty for a game played here
    fingerprint   KEYTEXT NOT NULL, -- the same for every copy of a game
    removed       BOOLEAN NOT NULL,
    variant       TEXT NOT NULL,
    white         TEXT NOT NULL, -- empty for an account, whose name may change
    black         TEXT NOT NULL,
    white_id      KEYTEXT NOT NULL, -- empty for an imported game
    black_id      KEYTEXT NOT NULL,
    event         TEXT NOT NULL,
    date          TEXT NOT NULL, -- YYYY.MM.DD, with ?? for what is unknown
    result        TEXT NOT NULL,
    opening       BIGINT NOT NULL,
    plies         BIGINT NOT NULL,
    pdn           TEXT NOT NULL -- of a game played here, only its moves
);
CREATE INDEX archive_games_id ON archive_games (id);
CREATE INDEX archive_games_fingerprint ON archive_games (fingerprint);
CREATE INDEX archive_games_collection ON archive_games (collection_id) WHERE NOT removed;
CREATE INDEX archive_games_removed ON archive_games (number) WHERE removed;

-- The inverted index, derived from archive_games. No game at or after
-- next_offset in the segment is in the block yet.
CREATE TABLE archive_blocks (
    shard       KEYTEXT NOT NULL,
    segment     BIGINT NOT NULL,
    next_offset BIGINT NOT NULL,
    brief       BYTEA NOT NULL, -- of a large block, its counts without its lists of games
    data        BYTEA NOT NULL,
    PRIMARY KEY (shard, segment)
);

-- An uploaded file in compressed pieces, kept until its import ends.
CREATE TABLE import_chunks (
    import_id  KEYTEXT NOT NULL,
    number     BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    data       BYTEA NOT NULL,
    PRIMARY KEY (import_id, number)
);

-- Neither compresses well enough to repay the time.
ALTER TABLE archive_blocks ALTER COLUMN data SET STORAGE EXTERNAL;
ALTER TABLE import_chunks ALTER COLUMN data SET STORAGE EXTERNAL;
