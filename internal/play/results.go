package play

import "github.com/damiera/damiera/internal/storage"

// ResultKind says what has happened to a match's result.
type ResultKind string

// The kinds, which are stored.
const (
	Recorded  ResultKind = "recorded"
	Corrected ResultKind = "corrected"
	Retracted ResultKind = "retracted"
)

// ResultNews is the same thing happening to some saved matches, none of which is a bye or an encounter of teams.
type ResultNews struct {
	Kind    ResultKind
	Matches []*storage.Match
}

// tellResults runs the hook ResultStored.
func (s *Service) tellResults(tx *storage.Tx, kind ResultKind, matches ...*storage.Match) error {
	news := ResultNews{Kind: kind}
	for _, m := range matches {
		if m.SecondID != "" && !m.Terms.Encounter && (kind == Retracted || m.Status == storage.Finished) {
			news.Matches = append(news.Matches, m)
		}
	}
	if len(news.Matches) == 0 {
		return nil
	}
	return s.ResultStored.Run(tx, news)
}

// saveWithoutResult stores a locked match that now has no result, and had the given status.
func (s *Service) saveWithoutResult(tx *storage.Tx, m *storage.Match, was storage.Status) error {
	if err := s.SaveMatch(tx, m); err != nil || was != storage.Finished {
		return err
	}
	return s.tellResults(tx, Retracted, m)
}
