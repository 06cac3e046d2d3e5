-- +goose Up
-- Every change raises the tournament's version and stamps it on the entries and
-- pairings that it touches. Those rows are never removed, so a process catches
-- up by reading the ones above the version it knows.
CREATE TABLE tournaments (
    id              KEYTEXT PRIMARY KEY,
    owner_id        KEYTEXT NOT NULL REFERENCES players (id),
    name            TEXT NOT NULL,
    format          TEXT NOT NULL,
    status          TEXT NOT NULL,
    plan            TEXT NOT NULL, -- JSON: the organiser's choices
    settings        TEXT NOT NULL, -- JSON: the format's settings, with their defaults
    rules           TEXT NOT NULL, -- JSON: the match rules, with their defaults
    rounds          TEXT NOT NULL, -- JSON: the released rounds and their openings
    draft           TEXT NOT NULL, -- JSON: pairings that await release
    draft_edited    BOOLEAN NOT NULL,
    attention       TEXT NOT NULL,
    closed          BOOLEAN NOT NULL,
    invitation_code TEXT NOT NULL,
    entrants        BIGINT NOT NULL,
    champion_id     KEYTEXT REFERENCES players (id),
    starts_at       BIGINT NOT NULL,
    reminded_at     BIGINT NOT NULL,
    started_at      BIGINT NOT NULL,
    paused_at       BIGINT NOT NULL, -- play time
    ends_at         BIGINT NOT NULL, -- play time
    finished_at     BIGINT NOT NULL,
    version         BIGINT NOT NULL,
    created_at      BIGINT NOT NULL
);
CREATE INDEX tournaments_status ON tournaments (status, id);

-- The owner and the co-organisers.
CREATE TABLE organisers (
    tournament_id KEYTEXT NOT NULL REFERENCES tournaments (id),
    player_id     KEYTEXT NOT NULL REFERENCES players (id),
    PRIMARY KEY (tournament_id, player_id)
);
CREATE INDEX organisers_player ON organisers (player_id);

CREATE TABLE entries (
    tournament_id KEYTEXT NOT NULL REFERENCES tournaments (id),
    player_id     KEYTEXT NOT NULL REFERENCES players (id),
    position      BIGINT NOT NULL, -- in the order of first entry
    state         TEXT NOT NULL,
    entered_at    BIGINT NOT NULL,
    checked_in    BOOLEAN NOT NULL,
    club          TEXT NOT NULL,
    rating        BIGINT NOT NULL,
    rating_given  BOOLEAN NOT NULL,
    lot           BIGINT NOT NULL,
    seed          BIGINT NOT NULL,
    group_number  BIGINT NOT NULL,
    departure     TEXT NOT NULL,
    disqualified  BOOLEAN NOT NULL,
    paused        BOOLEAN NOT NULL,
    bye_rounds    TEXT NOT NULL, -- JSON
    version       BIGINT NOT NULL,
    PRIMARY KEY (tournament_id, player_id)
);
CREATE INDEX entries_version ON entries (tournament_id, version);
CREATE INDEX entries_player ON entries (player_id);

-- The place of a match in its event, and its result as the event has taken it in.
CREATE TABLE pairings (
    match_id        KEYTEXT PRIMARY KEY REFERENCES matches (id),
    tournament_id   KEYTEXT NOT NULL REFERENCES tournaments (id),
    position        BIGINT NOT NULL, -- in the order of publication
    stage           TEXT NOT NULL,
    group_number    BIGINT NOT NULL,
    round           BIGINT NOT NULL,
    board           BIGINT NOT NULL,
    to_final        BIGINT NOT NULL,
    first_id        KEYTEXT NOT NULL,
    second_id       KEYTEXT NOT NULL, -- empty for a bye
    requested       BOOLEAN NOT NULL,
    notes           TEXT NOT NULL, -- JSON
    outcome         TEXT NOT NULL,
    first_games     BIGINT NOT NULL,
    second_games    BIGINT NOT NULL,
    drawn_games     BIGINT NOT NULL,
    forfeit         BOOLEAN NOT NULL,
    voided          BOOLEAN NOT NULL,
    play_by         BIGINT NOT NULL,
    proposed_time   BIGINT NOT NULL,
    proposer_id     KEYTEXT NOT NULL,
    agreed          BOOLEAN NOT NULL,
    first_proposed  BOOLEAN NOT NULL,
    second_proposed BOOLEAN NOT NULL,
    reminded_at     BIGINT NOT NULL,
    version         BIGINT NOT NULL
);
CREATE INDEX pairings_version ON pairings (tournament_id, version);
CREATE INDEX pairings_open ON pairings (tournament_id) WHERE outcome = '' AND NOT voided;
-- Makes it impossible to publish a match twice.
CREATE UNIQUE INDEX pairings_slot ON pairings (tournament_id, stage, group_number, round, board) WHERE NOT voided;

-- The public log, announcements included.
CREATE TABLE desk_acts (
    id            KEYTEXT PRIMARY KEY,
    tournament_id KEYTEXT NOT NULL REFERENCES tournaments (id),
    author_id     KEYTEXT REFERENCES players (id), -- null for the server
    act           TEXT NOT NULL,
    player_id     KEYTEXT REFERENCES players (id),
    match_id      KEYTEXT REFERENCES matches (id),
    text          TEXT NOT NULL,
    details       TEXT NOT NULL, -- JSON
    created_at    BIGINT NOT NULL
);
CREATE INDEX desk_acts_tournament ON desk_acts (tournament_id, id);
