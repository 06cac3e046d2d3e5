package events

import (
	"cmp"
	"context"
	"strings"

	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

// scene is a state with what it takes to show it. Names and the statuses of
// open matches change without the tournament's version, so they are read afresh.
type scene struct {
	*state
	cards    map[string]*players.Card
	statuses map[string]storage.Status
	now      instant.Now
}

// show reads a tournament at one moment, in five queries at most. More, if not
// nil, may read other things at the same moment.
func (s *Service) show(ctx context.Context, id string, more func(storage.Reader, *scene) error) (*scene, error) {
	memo := memoOf(ctx)
	if known := memo.recall(id); known != nil && more == nil {
		return known, nil
	}
	sc := &scene{now: s.DB.Estimate()}
	err := s.DB.Snapshot(ctx, func(r storage.Reader) error {
		stored, matches, err := s.read(r, id)
		if err != nil {
			return err
		}
		// Results show at once, even before the job that takes them in has run.
		sc.state = stored
		if entries, pairings := stored.news(matches); len(pairings) > 0 {
			sc.state = stored.with(entries, pairings)
		}
		sc.statuses = make(map[string]storage.Status, len(matches))
		for _, m := range matches {
			sc.statuses[m.MatchID] = m.Status
		}
		if sc.cards, err = entrantCards(r, id); err != nil || more == nil {
			return err
		}
		return more(r, sc)
	})
	return memo.keep(sc, err)
}

// read returns a tournament's stored state, and how its open matches stand.
func (s *Service) read(r storage.Reader, id string) (*state, []storage.MatchProgress, error) {
	row, err := r.Tournament(id)
	if err != nil {
		return nil, nil, err
	}
	stored, err := s.cache.load(r, row)
	if err != nil || !stored.started() || row.Status.Over() {
		return stored, nil, err
	}
	matches, err := r.OpenPairingMatches(id)
	return stored, matches, err
}

func entrantCards(r storage.Reader, id string) (map[string]*players.Card, error) {
	found, err := r.EntrantPlayers(id)
	cards, byID := make([]players.Card, len(found)), make(map[string]*players.Card, len(found))
	for i := range found {
		cards[i] = players.CardOf(&found[i])
		byID[found[i].ID] = &cards[i]
	}
	return byID, err
}

// entryByHandle finds an entrant by their present handle.
func (sc *scene) entryByHandle(handle string) (*storage.Entry, error) {
	for id, card := range sc.cards {
		if strings.EqualFold(card.Username, handle) {
			return sc.entry(id), nil
		}
	}
	return nil, fault.NotFound("entry")
}

func (sc *scene) entryView(e *storage.Entry) Entry {
	view := entryView(e, *sc.cards[e.PlayerID])
	// A break is from the pairing, and ends with it.
	if view.Status == Resting && (sc.row.Closed || sc.row.Status.Over()) {
		view.Status = Playing
	}
	return view
}

func entryView(e *storage.Entry, card players.Card) Entry {
	return Entry{
		Player: card.Username, Participant: card, Status: entryStatus(e), CheckedIn: e.CheckedIn,
		Club: e.Club, Rating: e.Rating, Seed: e.Seed, Group: e.GroupNumber, ByeRounds: e.ByeRounds,
	}
}

func entryStatus(e *storage.Entry) EntryStatus {
	switch {
	case e.Disqualified:
		return Disqualified
	case e.Departure == tournament.ExitStruck:
		return Struck
	case e.Departure != "" || e.State == storage.EntryLeft:
		return Withdrawn
	case e.State != storage.EntryDrawn:
		return EntryStatus(e.State)
	case e.Paused:
		return Resting
	}
	return Playing
}

func (sc *scene) status(p *storage.Pairing) storage.Status {
	switch {
	case p.Voided:
		return storage.Cancelled
	case p.Outcome != "":
		return storage.Finished
	}
	return cmp.Or(sc.statuses[p.MatchID], storage.Cancelled)
}

func (sc *scene) pairingView(p *storage.Pairing) Pairing {
	view := Pairing{
		MatchID: p.MatchID, Slot: slotOf(p), ToFinal: p.ToFinal, First: *sc.cards[p.FirstID], Second: sc.cards[p.SecondID],
		Status: sc.status(p), Outcome: p.Outcome, FirstGames: p.FirstGames, SecondGames: p.SecondGames,
		DrawnGames: p.DrawnGames, Forfeit: p.Forfeit, Requested: p.Requested, Reset: p.Voided,
		Notes: p.NoteMap(), PlayBy: p.PlayBy.Optional(), Starter: sc.starter(p),
	}
	rules := sc.rulesFor(p.Stage, p.ToFinal)
	view.SeveralGames = rules.Wins > 1 || rules.MaxGames > 1
	// A pause moves every date by its length.
	view.Overdue = view.Status == storage.Pending && p.PlayBy != 0 && p.PlayBy <= sc.now.Wall && sc.row.Status == storage.Active
	if p.ProposedTime != 0 {
		view.Proposal = &Proposal{Time: p.ProposedTime.Time(), By: *sc.cards[p.ProposerID], Agreed: p.Agreed}
	}
	return view
}

// starter says who moves first in a room, where no game of the server's shows it.
// A bracket's colours go by lot, and the numbers that the two drew on entry are that lot.
func (s *state) starter(p *storage.Pairing) match.Outcome {
	switch {
	case !s.plan.OverTheBoard || p.SecondID == "":
		return ""
	case p.Stage.NeedsWinner() && (s.entry(p.FirstID).Lot+s.entry(p.SecondID).Lot+p.Round)%2 == 0:
		return match.Second
	}
	return match.First
}

func (sc *scene) pairingViews(pairings []*storage.Pairing) []Pairing {
	views := make([]Pairing, len(pairings))
	for i, p := range pairings {
		views[i] = sc.pairingView(p)
	}
	return views
}

// plannedView shows a pairing that is not published yet.
func (sc *scene) plannedView(p tournament.Pairing) Pairing {
	return Pairing{
		Slot: p.Slot, ToFinal: p.ToFinal, First: *sc.cards[p.First], Second: sc.cards[p.Second],
		Status: storage.Pending, Requested: p.Requested, Notes: p.Notes,
	}
}
