-- +goose Up
-- The words of people's names, without case or accents.
CREATE TABLE name_words (
    word      KEYTEXT NOT NULL,
    player_id KEYTEXT NOT NULL REFERENCES players (id),
    shown     BOOLEAN NOT NULL, -- part of the name that everyone sees
    PRIMARY KEY (word, player_id)
);
CREATE INDEX name_words_player ON name_words (player_id, word);

-- The year in which the shown name and its words are worked out again; 0 for never.
-- The records that exist are due at once, which fills name_words.
ALTER TABLE people ADD COLUMN review_year BIGINT NOT NULL DEFAULT 1;
CREATE INDEX people_review ON people (review_year) WHERE review_year <> 0;

-- A record without a keeper is the administrators'.
UPDATE people SET keeper_id = '' WHERE keeper_id IN (SELECT id FROM players WHERE kind = 'deleted');

CREATE TABLE claim_links (
    player_id   KEYTEXT PRIMARY KEY REFERENCES players (id),
    secret_hash KEYTEXT NOT NULL,
    maker_id    KEYTEXT NOT NULL,
    expires_at  BIGINT NOT NULL
);
CREATE UNIQUE INDEX claim_links_secret ON claim_links (secret_hash);

CREATE INDEX desk_acts_player ON desk_acts (player_id) WHERE player_id IS NOT NULL;
