package events

import (
	"context"
	"encoding/json"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/storage"
)

// maxExportedActs bounds the log in an export.
const maxExportedActs = 100_000

// File is a download.
type File struct {
	Name, ContentType string
	Body              []byte
}

func (s *state) file(suffix, contentType string, body []byte) File {
	return File{Name: "tournament-" + s.row.ID + suffix, ContentType: contentType, Body: body}
}

// Export is everything public about a tournament but its games' moves.
type Export struct {
	Tournament Tournament `json:"tournament"`
	Entries    []Entry    `json:"entries"`
	Pairings   []Pairing  `json:"pairings"`
	Standings  []Standing `json:"standings"`
	Log        []LogEntry `json:"log"`
}

// ExportJSON returns an [Export] as a file.
func (s *Service) ExportJSON(ctx context.Context, id string) (File, error) {
	var export Export
	sc, err := s.show(ctx, id, func(r storage.Reader, sc *scene) (err error) {
		if export.Tournament, err = s.describe(r, sc, auth.Actor{}); err == nil {
			export.Log, err = sc.log(r, "", paging.Window{Size: maxExportedActs})
		}
		return err
	})
	if err != nil {
		return File{}, err
	}
	export.Entries, export.Pairings = sc.entryViews(), sc.pairingViews(sc.pairings)
	// Results and shares repeat the pairings, several times over.
	export.Standings = sc.standingViews(sc.standings(), false)
	body, err := json.Marshal(export)
	return sc.file(".json", "application/json", body), err
}
