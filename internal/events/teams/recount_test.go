package teams_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/testkit/apptest"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

// tally is what a finished event comes to by its stored matches, with none of the code that scores teams.
type tally struct {
	struck      map[string]bool
	matchPoints map[string]float64
	byBoard     map[string][]float64
	// ofPlayers is by board and player, and seated by stage, round and player.
	ofPlayers map[string]float64
	seated    map[string]bool
}

func (e *randomEvent) recount() {
	snap, t := e.read(), e.t
	sum := tally{map[string]bool{}, map[string]float64{}, map[string][]float64{}, map[string]float64{}, map[string]bool{}}
	for _, entrant := range snap.EntryList() {
		id := entrant.Participant.ID
		sum.struck[id], sum.byBoard[id] = snap.Entry(id).Departure == tournament.ExitStruck, make([]float64, e.plan.Boards)
	}
	for _, enc := range snap.Encounters() {
		apptest.Expect(t, "status of an encounter", enc.Status, storage.Finished)
		if len(enc.Teams) == 2 {
			e.addEncounter(sum, enc)
		} else if snap.Traits().Byes && !snap.ByMatch()[enc.ID].Requested {
			sum.matchPoints[enc.Participants[0].ID] += 2
		}
	}
	rows := snap.Standings(true)
	for i, row := range rows {
		id := row.Participant.ID
		got, want := fmt.Sprint(row.Points, row.ByBoard, *row.BoardPoints), fmt.Sprint(sum.matchPoints[id], sum.byBoard[id], total(sum.byBoard[id]))
		apptest.Expect(t, "the points of "+row.Participant.Name, got, want)
		if i == 0 || snap.Traits().Bracket || row.Status == events.Struck || row.Status == events.Disqualified {
			continue
		}
		order := cmp.Or(cmp.Compare(rows[i-1].Points, row.Points), cmp.Compare(*rows[i-1].BoardPoints, *row.BoardPoints))
		if order < 0 || order > 0 && row.Rank != i+1 {
			t.Fatalf("line %d is out of order: %+v", i+1, row)
		}
	}
	shown := map[string]float64{}
	for _, table := range snap.BoardTables() {
		for _, row := range table.Rows {
			shown[fmt.Sprint(table.Board, " ", row.Participant.ID)] = row.Points
		}
	}
	apptest.Expect(t, "the boards' tables", fmt.Sprint(shown), fmt.Sprint(sum.ofPlayers))

	e.Events.States.Forget()
	afresh := e.read()
	remembered, err := json.Marshal([]any{rows, snap.Encounters(), snap.Teams()})
	stored, storedErr := json.Marshal([]any{afresh.Standings(true), afresh.Encounters(), afresh.Teams()})
	e.check(cmp.Or(err, storedErr))
	apptest.Expect(t, "the event read afresh", string(stored), string(remembered))
}

func total(points []float64) (sum float64) {
	for _, p := range points {
		sum += p
	}
	return sum
}

func (e *randomEvent) stored(matchID string) *storage.Match {
	m, err := e.DB.Read(e.t.Context()).Match(matchID)
	e.check(err)
	apptest.Expect(e.t, "status of a match", m.Status, storage.Finished)
	return m
}

var worth = map[match.Outcome][2]float64{match.First: {2, 0}, match.Second: {0, 2}, match.Draw: {1, 1}, match.Neither: {0, 0}}

func (e *randomEvent) addEncounter(sum tally, enc events.TeamEncounter) {
	teamIDs := [2]string{enc.Participants[0].ID, enc.Participants[1].ID}
	counts := !sum.struck[teamIDs[0]] && !sum.struck[teamIDs[1]]
	inTable := counts && (enc.Stage == tournament.StageRounds || e.plan.Format.Traits().Eliminates())
	var points [2][]float64
	var cameToPlay [2]bool
	for i, matchID := range enc.Matches[:e.plan.Boards] {
		m := e.stored(matchID)
		for colour, playerID := range []string{m.FirstID, m.SecondID} {
			side, scored := (colour+i)%2, worth[m.Outcome][colour]
			apptest.Expect(e.t, "the team of a board's player", e.teamOf[playerID], teamIDs[side])
			points[side] = append(points[side], scored)
			cameToPlay[side] = cameToPlay[side] || scored > 0 || m.Reason != play.ByForfeit
			if inTable {
				sum.byBoard[teamIDs[side]][i] += scored
			}
			if playerID == teamIDs[side] {
				apptest.Expect(e.t, "points of an empty seat", scored, 0)
				continue
			}
			seat := fmt.Sprint(enc.Stage, enc.Round, " ", playerID)
			apptest.Expect(e.t, "at two boards", sum.seated[seat], false)
			if sum.seated[seat] = true; counts {
				sum.ofPlayers[fmt.Sprint(i+1, " ", playerID)] += scored
			}
		}
	}
	lead, matches := cmp.Compare(total(points[0]), total(points[1])), e.plan.Boards
	if enc.Stage != tournament.StageRounds {
		lead = cmp.Or(lead, slices.Compare(points[0], points[1]))
	}
	want := []match.Outcome{match.Second, match.Draw, match.First}[lead+1]
	switch {
	case !cameToPlay[0] && !cameToPlay[1]:
		want = match.Neither
	case lead == 0 && enc.Stage != tournament.StageRounds:
		want, matches = e.stored(enc.Matches[matches]).Outcome, matches+1
	}
	apptest.Expect(e.t, "matches of an encounter", len(enc.Matches), matches)
	apptest.Expect(e.t, "outcome of an encounter", e.stored(enc.ID).Outcome, want)
	for side, teamID := range teamIDs {
		if inTable {
			sum.matchPoints[teamID] += worth[want][side]
		}
	}
}
