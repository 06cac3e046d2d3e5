-- +goose Up
-- Without these, each match that is deleted would be looked for in the whole of three tables.
CREATE INDEX challenges_match ON challenges (match_id) WHERE match_id IS NOT NULL;
CREATE INDEX reports_match ON reports (match_id) WHERE match_id IS NOT NULL;
CREATE INDEX desk_acts_match ON desk_acts (match_id) WHERE match_id IS NOT NULL;
