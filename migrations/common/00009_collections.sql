-- +goose Up
-- One row, which every change to the archive locks.
CREATE TABLE archive_state (
    id      BIGINT PRIMARY KEY CHECK (id = 1),
    stored  BIGINT NOT NULL, -- the number that the next game gets
    indexed BIGINT NOT NULL -- every game with a lower number is in the index
);
INSERT INTO archive_state VALUES (1, 0, 0);

-- Games that have ended here, or been corrected, and wait to join the archive.
CREATE TABLE archive_queue (
    id      KEYTEXT PRIMARY KEY,
    game_id KEYTEXT NOT NULL
);

CREATE TABLE collections (
    id         KEYTEXT PRIMARY KEY,
    owner_id   KEYTEXT NOT NULL, -- empty if it was made from the command line
    name       TEXT NOT NULL,
    folded     KEYTEXT NOT NULL,
    games      BIGINT NOT NULL,
    deleted    BOOLEAN NOT NULL, -- until its games have been removed
    created_at BIGINT NOT NULL
);
CREATE UNIQUE INDEX collections_name ON collections (owner_id, folded) WHERE NOT deleted;
CREATE INDEX collections_deleted ON collections (id) WHERE deleted;

CREATE TABLE imports (
    id            KEYTEXT PRIMARY KEY,
    collection_id KEYTEXT NOT NULL REFERENCES collections (id) ON DELETE CASCADE,
    owner_id      KEYTEXT NOT NULL,
    file_name     TEXT NOT NULL,
    variant       TEXT NOT NULL, -- empty to let the moves decide
    strict        BOOLEAN NOT NULL,
    game_quota    BIGINT NOT NULL, -- the most games that its owner may keep; 0 for any number
    status        TEXT NOT NULL,
    failure       TEXT NOT NULL,
    bytes         BIGINT NOT NULL,
    bytes_read    BIGINT NOT NULL,
    imported      BIGINT NOT NULL,
    duplicates    BIGINT NOT NULL,
    refused       BIGINT NOT NULL,
    warnings      BIGINT NOT NULL,
    worker        KEYTEXT NOT NULL, -- who may carry it on
    held_until    BIGINT NOT NULL, -- when another worker may take over
    attempts      BIGINT NOT NULL, -- since it last made progress
    created_at    BIGINT NOT NULL,
    finished_at   BIGINT NOT NULL
);
CREATE INDEX imports_collection ON imports (collection_id, id);
CREATE INDEX imports_owner ON imports (owner_id, id);
CREATE INDEX imports_open ON imports (id) WHERE finished_at = 0;

-- An import's report. Each kind of note is numbered from 1.
CREATE TABLE import_notes (
    import_id   KEYTEXT NOT NULL REFERENCES imports (id) ON DELETE CASCADE,
    kind        KEYTEXT NOT NULL,
    number      BIGINT NOT NULL,
    game        BIGINT NOT NULL,
    line        BIGINT NOT NULL,
    ply         BIGINT NOT NULL,
    code        TEXT NOT NULL,
    rule        TEXT NOT NULL,
    text        TEXT NOT NULL,
    moves       TEXT NOT NULL,
    original_id KEYTEXT NOT NULL, -- of a duplicate, the game already in the archive
    PRIMARY KEY (import_id, kind, number)
);
