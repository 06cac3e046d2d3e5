package boardreports

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/desk"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/rounddb"
	"github.com/damiera/damiera/tournament"
)

const maxReportsOfBoard = 6

var (
	reportsOfBoard = limits.Rate{Name: "board report", Burst: 10, Every: time.Minute}
	// A whole hall may share one address.
	reportsFromNetwork = limits.Rate{Name: "board reports from", Burst: 500, Every: time.Second}
)

// BoardCard is all that the holder of a card is told.
type BoardCard struct {
	Tournament string `json:"tournament,omitempty" doc:"Its name, unless it is private."`
	ShortPath  string `json:"short_path,omitempty" doc:"Its short address, unless it is private."`
	tournament.Slot
	ToFinal   int              `json:"to_final,omitempty"`
	TeamBoard int              `json:"team_board,omitempty" doc:"In an encounter of teams, its board."`
	Decider   bool             `json:"decider,omitempty" doc:"It is that encounter's deciding match."`
	First     string           `json:"first" doc:"A name."`
	Second    string           `json:"second"`
	Possible  []ReportedResult `json:"possible" doc:"Empty if they are too many to list."`
	Reported  []ReportedResult `json:"reported" doc:"What has been sent, and awaits the arbiter."`
}

func openBoard(s *state.State, matchID string) (*storage.Pairing, error) {
	switch p := s.OfMatch(matchID); {
	case takesReports(s, p):
		return p, nil
	case p != nil && !p.Voided && p.Outcome != "":
		return nil, fault.Conflict("board_has_result")
	}
	return nil, fault.Conflict("card_expired")
}

// Card returns the board of a token, while it waits for its result.
func (s *Service) Card(ctx context.Context, token string) (BoardCard, error) {
	m, err := matchOf(s.DB.Read(ctx), token)
	if err != nil {
		return BoardCard{}, err
	}
	var rows []*rounddb.BoardReport
	snap, err := s.reading.ReadWith(ctx, m.TournamentID, func(r storage.Reader, _ *reading.Snapshot) (err error) {
		rows, err = rounddb.ReportsOfBoard(r, m.TournamentID, m.ID)
		return err
	})
	if err != nil {
		return BoardCard{}, err
	}
	p, err := openBoard(snap.State, m.ID)
	if err != nil {
		return BoardCard{}, err
	}
	card := BoardCard{
		Slot: state.SlotOf(p), ToFinal: p.ToFinal, First: snap.Cards[p.FirstID].Name, Second: snap.Cards[p.SecondID].Name,
		TeamBoard: p.TeamBoard, Decider: snap.IsDecider(p), Possible: []ReportedResult{}, Reported: []ReportedResult{},
	}
	if snap.Row.Visibility != storage.Private {
		card.Tournament, card.ShortPath = snap.Row.Name, events.ShortPath(snap.Row.ShortCode)
	}
	for _, result := range desk.PlayedResults(m) {
		card.Possible = append(card.Possible, asReported(result))
	}
	for _, row := range rows {
		card.Reported = append(card.Reported, resultOf(row))
	}
	return card, nil
}

// Send reports a board's result from a network address. Sending the same result again changes nothing.
func (s *Service) Send(ctx context.Context, token, address string, sent ReportedResult) error {
	if err := s.Limits.Attempt(ctx, reportsFromNetwork, limits.Network(address)); err != nil {
		return err
	}
	m, err := matchOf(s.DB.Read(ctx), token)
	if err != nil {
		return err
	}
	if err := s.States.Warm(ctx, m.TournamentID); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *storage.Tx) error {
		row, err := tx.LockTournament(m.TournamentID)
		if err != nil {
			return err
		}
		stored, err := s.States.Load(tx.Reader, row)
		if err != nil {
			return err
		}
		_, closed := openBoard(stored, m.ID)
		result, err := playedResult(m, sent)
		if err = cmp.Or(closed, err); err != nil {
			return err
		}
		return s.store(tx, m, result)
	})
}

func playedResult(m *storage.Match, sent ReportedResult) (ReportedResult, error) {
	if sent.Outcome != "" {
		if err := fault.CheckChoice("outcome", sent.Outcome, tournament.FirstWins, tournament.SecondWins, tournament.Drawn); err != nil {
			return sent, err
		}
	}
	result, err := desk.CheckResult(m, sent.input())
	return asReported(result), err
}

func (s *Service) store(tx *storage.Tx, m *storage.Match, result ReportedResult) error {
	if err := s.Limits.Take(tx, reportsOfBoard, m.ID); err != nil {
		return err
	}
	earlier, err := rounddb.ReportsOfBoard(tx, m.TournamentID, m.ID)
	if err != nil || slices.ContainsFunc(earlier, func(row *rounddb.BoardReport) bool { return resultOf(row) == result }) {
		return err
	}
	if len(earlier) >= maxReportsOfBoard {
		return fault.Conflict("too_many_results", "Max", maxReportsOfBoard)
	}
	s.Hub.ChangedBy(tx, topic, m.TournamentID)
	return tx.Insert(&rounddb.BoardReport{
		ID: ids.New(), TournamentID: m.TournamentID, MatchID: m.ID, CreatedAt: tx.Now.Wall,
		Outcome: result.Outcome, FirstGames: result.FirstGames, SecondGames: result.SecondGames, DrawnGames: result.DrawnGames,
	})
}
