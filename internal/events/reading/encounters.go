package reading

import (
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/state"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
)

// EncounterQuery chooses among a tournament's encounters. Zero fields allow anything.
type EncounterQuery struct {
	Stage tournament.Stage `query:"stage" enum:"rounds,knockout,third_place,upper,lower,play_in,final"`
	Round int              `query:"round" minimum:"0"`
	paging.Request
}

// Encounters lists those that are published and count, by stage, round and table.
func (snap *Snapshot) Encounters() []events.TeamEncounter {
	return snap.encounterViews(snap.chooseEncounters(EncounterQuery{}))
}

// EncountersPage is a page of those that a query chooses.
func (snap *Snapshot) EncountersPage(query EncounterQuery) (paging.List[events.TeamEncounter], error) {
	return paging.ByOffset(query.Request, func(offset, limit int) ([]events.TeamEncounter, error) {
		return snap.encounterViews(window(snap.chooseEncounters(query), offset, limit)), nil
	})
}

func (snap *Snapshot) chooseEncounters(query EncounterQuery) []*storage.Pairing {
	chosen := slices.DeleteFunc(slices.Clone(snap.Pairings), func(p *storage.Pairing) bool {
		return !snap.HasTeams() || p.Voided || query.Stage != "" && query.Stage != p.Stage || query.Round != 0 && query.Round != p.Round
	})
	slices.SortFunc(chosen, func(a, b *storage.Pairing) int { return compareSlots(state.SlotOf(a), state.SlotOf(b)) })
	return chosen
}

func (snap *Snapshot) encounterViews(pairings []*storage.Pairing) []events.TeamEncounter {
	views := make([]events.TeamEncounter, len(pairings))
	for i, p := range pairings {
		views[i] = snap.EncounterOf(snap.PairingView(p))
	}
	return views
}

// Encounter returns the one with an id, even if it was reset.
func (snap *Snapshot) Encounter(id string) (events.TeamEncounter, error) {
	p, err := snap.EncounterByID(id)
	if err != nil {
		return events.TeamEncounter{}, err
	}
	return snap.EncounterOf(snap.PairingView(p)), nil
}

// EncounterOf adds its boards to a pairing of teams, which need not be published.
func (snap *Snapshot) EncounterOf(p events.Pairing) events.TeamEncounter {
	view := events.TeamEncounter{
		ID: p.MatchID, Slot: p.Slot, ToFinal: p.ToFinal, Status: p.Status, Outcome: p.Outcome, Forfeit: p.Forfeit,
		Teams: []string{p.First.Username}, Participants: []players.Card{p.First},
		Matches: []string{}, Boards: []events.EncounterBoard{}, BoardPoints: []float64{0, 0},
	}
	if p.Second != nil {
		view.Teams, view.Participants = append(view.Teams, p.Second.Username), append(view.Participants, *p.Second)
	}
	switch stored := snap.ByMatch()[p.MatchID]; {
	case stored == nil:
	case state.AwaitsLineUps(stored):
		view.LineUpBy = stored.LineUpBy.Optional()
		for _, team := range view.Participants {
			_, given := snap.LineUp(snap.Entry(team.ID), snap.Members(team.ID), state.LineUpRound(p.Slot))
			view.LinedUp = append(view.LinedUp, given)
		}
	default:
		snap.addBoards(&view, stored)
	}
	return view
}

func (snap *Snapshot) addBoards(view *events.TeamEncounter, encounter *storage.Pairing) {
	score := snap.ScoreOf(encounter)
	if view.BoardPoints = score.Points[:]; !encounter.Voided {
		view.DecidedBy = string(score.DecidedBy)
	}
	for i, p := range snap.BoardsOf(encounter) {
		seated := snap.BoardOf(encounter, p).Players
		board := events.EncounterBoard{
			Number: p.TeamBoard, Players: []*players.Card{snap.Cards[seated[0]], snap.Cards[seated[1]]}, Pairing: snap.PairingView(p),
		}
		if p.Outcome != "" && !snap.IsDecider(p) {
			board.Points = score.ByBoard[i][:]
		}
		view.Matches, view.Boards = append(view.Matches, p.MatchID), append(view.Boards, board)
	}
}
