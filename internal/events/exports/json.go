package exports

import (
	"context"
	"encoding/json"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/reading"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
)

// maxExportedActs bounds the log in an export.
const maxExportedActs = 100_000

// Export is everything public about a tournament but its games' moves.
type Export struct {
	Tournament events.Tournament `json:"tournament"`
	Entries    []events.Entry    `json:"entries"`
	Pairings   []events.Pairing  `json:"pairings"`
	Standings  []events.Standing `json:"standings"`
	Log        []events.LogEntry `json:"log"`

	Teams         []events.Team          `json:"teams,omitempty"`
	Encounters    []events.TeamEncounter `json:"encounters,omitempty" doc:"With their boards. In a team event, pairings are encounters too."`
	BoardTables   []events.BoardTable    `json:"board_tables,omitempty"`
	ClubStandings []events.ClubStanding  `json:"club_standings,omitempty"`
}

// ExportJSON returns an [Export] as a file.
func (s *Service) ExportJSON(ctx context.Context, id string) (events.File, error) {
	var export Export
	snap, err := s.reading.ReadWith(ctx, id, func(r storage.Reader, snap *reading.Snapshot) (err error) {
		if export.Tournament, err = s.reading.Describe(r, snap, auth.Actor{}); err == nil {
			export.Log, err = snap.LogLines(r, "", paging.Window{Size: maxExportedActs})
		}
		return err
	})
	if err != nil {
		return events.File{}, err
	}
	export.Entries, export.Pairings = snap.EntryList(), snap.PairingViews(snap.Pairings)
	// Results and shares repeat the pairings, several times over.
	export.Standings = snap.StandingViews(snap.Ranking(), false)
	export.Teams, export.Encounters, export.BoardTables = snap.Teams(), snap.Encounters(), snap.BoardTables()
	export.ClubStandings = snap.ClubStandings()
	body, err := json.Marshal(export)
	return snap.Download(".json", "application/json", body), err
}
