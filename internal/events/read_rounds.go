package events

import (
	"context"
	"slices"

	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// fixtures are the matches of a round robin or of groups that are still to come.
func (s *state) fixtures() []tournament.Pairing {
	if !s.started() || s.row.Status.Over() {
		return nil
	}
	return s.event().Fixtures()
}

// Rounds lists the published rounds, and those to come of a round robin or groups.
func (s *Service) Rounds(ctx context.Context, id string) ([]Round, error) {
	sc, err := s.show(ctx, id, nil)
	if err != nil {
		return nil, err
	}
	return sc.rounds(), nil
}

func (sc *scene) rounds() []Round {
	rounds, at := []Round{}, map[roundKey]int{}
	count := func(slot tournament.Slot, toFinal int) *Round {
		key := roundOf(slot)
		if _, found := at[key]; !found {
			at[key] = len(rounds)
			rounds = append(rounds, Round{Stage: slot.Stage, Number: slot.Round, ToFinal: toFinal})
			if released := sc.released(slot); released != nil && len(released.Openings) > 0 {
				rounds[at[key]].Opening = released.Openings[0]
			}
		}
		rounds[at[key]].Matches++
		return &rounds[at[key]]
	}
	for _, p := range sc.pairings {
		if p.Voided {
			continue
		}
		round := count(slotOf(p), p.ToFinal)
		round.Published = true
		if isOpen(p) {
			round.Open++
		}
		if round.PlayBy == nil {
			round.PlayBy = p.PlayBy.Optional()
		}
	}
	for _, fixture := range sc.fixtures() {
		count(fixture.Slot, 0).Open++
	}
	slices.SortFunc(rounds, func(a, b Round) int {
		return compareSlots(tournament.Slot{Stage: a.Stage, Round: a.Number}, tournament.Slot{Stage: b.Stage, Round: b.Number})
	})
	return rounds
}

// Round returns one round with its pairings.
func (s *Service) Round(ctx context.Context, id string, stage tournament.Stage, number int) (Round, error) {
	sc, err := s.show(ctx, id, nil)
	if err != nil {
		return Round{}, err
	}
	rounds, key := sc.rounds(), roundKey{stage, number}
	at := slices.IndexFunc(rounds, func(r Round) bool { return roundKey{r.Stage, r.Number} == key })
	if at < 0 {
		return Round{}, fault.NotFound("round")
	}
	round := rounds[at]
	for _, p := range sc.pairings {
		if !p.Voided && roundOf(slotOf(p)) == key {
			round.Pairings = append(round.Pairings, sc.pairingView(p))
		}
	}
	for _, fixture := range sc.fixtures() {
		if roundOf(fixture.Slot) == key {
			round.Pairings = append(round.Pairings, sc.plannedView(fixture))
		}
	}
	slices.SortFunc(round.Pairings, func(a, b Pairing) int { return compareSlots(a.Slot, b.Slot) })
	if stage == tournament.StageRounds && !sc.isArena() {
		round.Resting = sc.resting(round.Pairings)
	}
	return round, nil
}

// resting returns the entrants still in the event who have none of the pairings.
func (sc *scene) resting(pairings []Pairing) []players.Card {
	paired := map[string]bool{}
	for _, p := range pairings {
		paired[p.First.ID] = true
		if p.Second != nil {
			paired[p.Second.ID] = true
		}
	}
	var resting []players.Card
	for _, entrant := range sc.event().Entrants {
		if !paired[entrant.ID] && !entrant.Left() {
			resting = append(resting, *sc.cards[entrant.ID])
		}
	}
	return resting
}

// Boards returns the matches that still lack a result.
func (s *Service) Boards(ctx context.Context, id string) ([]Pairing, error) {
	sc, err := s.show(ctx, id, nil)
	if err != nil {
		return nil, err
	}
	return sc.pairingViews(sc.openPairings()), nil
}

// Fixture returns a match's place in its tournament.
func (s *Service) Fixture(ctx context.Context, matchID string) (Fixture, error) {
	id, err := s.tournamentOf(ctx, matchID)
	if err != nil {
		return Fixture{}, err
	}
	var fixture Fixture
	_, err = s.show(ctx, id, func(r storage.Reader, sc *scene) error {
		summaries, err := s.summaries(r, sc.row)
		if err == nil {
			fixture = Fixture{Tournament: summaries[0], Pairing: sc.pairingView(sc.matches()[matchID])}
		}
		return err
	})
	return fixture, err
}

func (s *Service) tournamentOf(ctx context.Context, matchID string) (string, error) {
	m, err := s.DB.Read(ctx).Match(matchID)
	if err != nil {
		return "", err
	}
	if m.TournamentID == "" {
		return "", fault.NotFound("fixture")
	}
	return m.TournamentID, nil
}

// Log returns a page of the public log, newest first.
func (s *Service) Log(ctx context.Context, id string, page paging.Request) (paging.List[LogEntry], error) {
	return s.logPage(ctx, id, "", page)
}

// Announcements returns a page of the organisers' announcements, newest first.
func (s *Service) Announcements(ctx context.Context, id string, page paging.Request) (paging.List[LogEntry], error) {
	return s.logPage(ctx, id, actAnnounced, page)
}

func (s *Service) logPage(ctx context.Context, id, act string, page paging.Request) (paging.List[LogEntry], error) {
	return paging.ByKey(page, func(e LogEntry) string { return e.ID }, func(w paging.Window) (log []LogEntry, err error) {
		_, err = s.show(ctx, id, func(r storage.Reader, sc *scene) (err error) {
			log, err = sc.log(r, act, w)
			return err
		})
		return log, err
	})
}

func (sc *scene) log(r storage.Reader, kind string, w paging.Window) ([]LogEntry, error) {
	acts, err := r.DeskActs(sc.row.ID, kind, w)
	if err != nil {
		return nil, err
	}
	var playerIDs []string
	for _, act := range acts {
		playerIDs = append(playerIDs, act.AuthorID, act.PlayerID)
	}
	cards, err := players.Cards(r, playerIDs...)
	log := make([]LogEntry, len(acts))
	for i, act := range acts {
		log[i] = LogEntry{ID: act.ID, Act: act.Act, Text: act.Text, Details: act.Details, At: act.CreatedAt.Time()}
		if act.AuthorID != "" {
			log[i].Author = new(cards[act.AuthorID])
		}
		if act.PlayerID != "" {
			log[i].Player = new(cards[act.PlayerID])
		}
		if act.MatchID != "" {
			log[i].Match = new(sc.pairingView(sc.matches()[act.MatchID]))
		}
	}
	return log, err
}
