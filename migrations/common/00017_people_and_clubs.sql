-- +goose Up
CREATE TABLE clubs (
    id              KEYTEXT PRIMARY KEY,
    name            TEXT NOT NULL,
    place           TEXT NOT NULL,
    description     TEXT NOT NULL,
    logo_id         KEYTEXT NOT NULL, -- a picture, or empty
    invitation_code TEXT NOT NULL,
    names_minors    BOOLEAN NOT NULL, -- in full, rather than by first name and initial
    version         BIGINT NOT NULL,
    created_at      BIGINT NOT NULL
);

CREATE TABLE memberships (
    club_id   KEYTEXT NOT NULL REFERENCES clubs (id),
    player_id KEYTEXT NOT NULL REFERENCES players (id),
    role      TEXT NOT NULL,
    since     BIGINT NOT NULL,
    PRIMARY KEY (club_id, player_id)
);
CREATE INDEX memberships_player ON memberships (player_id);

-- What is known of the person behind a participant. What everyone may see of it is players.name.
CREATE TABLE people (
    player_id  KEYTEXT PRIMARY KEY REFERENCES players (id),
    name       TEXT NOT NULL,
    first_name TEXT NOT NULL, -- the part of the name, where it is not the first word
    card       TEXT NOT NULL,
    category   TEXT NOT NULL,
    birth_year BIGINT NOT NULL,
    rating     BIGINT NOT NULL,
    club       TEXT NOT NULL, -- as it is shown
    club_id    KEYTEXT NOT NULL, -- the club whose officers keep the record, or empty
    keeper_id  KEYTEXT NOT NULL, -- otherwise, the account that keeps it
    shows_name BOOLEAN NOT NULL, -- an account's choice
    version    BIGINT NOT NULL
);
CREATE INDEX people_keeper ON people (keeper_id) WHERE keeper_id <> '';
CREATE INDEX people_club ON people (club_id) WHERE club_id <> '';

-- Until now a guest belonged to one event, whose owner becomes the keeper.
INSERT INTO people
SELECT p.id, p.name, '', '', '', 0, COALESCE(MAX(CASE WHEN e.rating_given THEN e.rating END), 0),
       COALESCE(MAX(e.club), ''), '', COALESCE(MAX(t.owner_id), ''), FALSE, 1
FROM players p
LEFT JOIN entries e ON e.player_id = p.id
LEFT JOIN tournaments t ON t.id = e.tournament_id
WHERE p.kind = 'guest'
GROUP BY p.id, p.name;

ALTER TABLE entries ADD COLUMN category TEXT NOT NULL DEFAULT '';

ALTER TABLE tournaments ADD COLUMN club_id KEYTEXT NOT NULL DEFAULT '';
ALTER TABLE tournaments ADD COLUMN visibility TEXT NOT NULL DEFAULT 'public';
CREATE INDEX tournaments_club ON tournaments (club_id, id) WHERE club_id <> '';
CREATE INDEX tournaments_hidden ON tournaments (id) WHERE visibility <> 'public';
