-- +goose Up
-- The games of a segment that the archive as a whole leaves out, a bit each:
-- copies of a game that it has elsewhere, and the removed.
CREATE TABLE archive_uncounted (
    segment BIGINT PRIMARY KEY,
    games   BLOB NOT NULL
);

-- Of an imported game that a Damiera wrote, what stays the same when names change.
ALTER TABLE archive_games ADD COLUMN origin KEYTEXT NOT NULL DEFAULT '';
CREATE INDEX archive_games_origin ON archive_games (origin) WHERE origin <> '';

-- The duplicates that were new to the collection, and joined it.
ALTER TABLE imports ADD COLUMN shared BIGINT NOT NULL DEFAULT 0;

DROP INDEX archive_games_collection;
CREATE INDEX archive_games_collection ON archive_games (collection_id, number) WHERE NOT removed;

-- Games that are listed under a former name of their tournament join again.
INSERT INTO archive_queue (id, game_id)
SELECT games.id, games.id FROM archive_games
JOIN games ON games.id = archive_games.id
JOIN tournaments ON tournaments.id = games.tournament_id
WHERE NOT archive_games.removed AND archive_games.event <> tournaments.name;

-- PDN does not escape a backslash. The tags end at the first empty line.
UPDATE archive_games
SET pdn = replace(substr(pdn, 1, instr(pdn, char(10, 10))), '\\', '\')
    || substr(pdn, instr(pdn, char(10, 10)) + 1)
WHERE instr(pdn, '\\') > 0;
