-- +goose Up
-- Every read of a tournament compares its open pairings with their matches, and now needs only the index for its side.
DROP INDEX pairings_open;
CREATE INDEX pairings_open ON pairings (tournament_id, match_id, first_games, second_games, drawn_games, outcome, voided)
    WHERE outcome = '' AND NOT voided;
