package archive

import (
	"context"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

// An Import is the progress and the counts of one file.
type Import struct {
	ID         string         `json:"id"`
	Collection CollectionName `json:"collection"`
	FileName   string         `json:"file_name"`
	Status     storage.Status `json:"status" enum:"pending,active,finished,cancelled"`
	Failure    string         `json:"failure,omitempty" enum:"no_games,too_many_games,over_quota,internal" doc:"Why it ended before the file did."`
	Percent    int            `json:"percent" doc:"100 once the games can be searched for."`
	Imported   int            `json:"imported" doc:"Games that were new to the archive."`
	Duplicates int            `json:"duplicates" doc:"Games that the archive had already, and counts once."`
	Shared     int            `json:"shared" doc:"The duplicates that were new to the collection, and joined it."`
	Refused    int            `json:"refused"`
	Warnings   int            `json:"warnings" doc:"Oddities in games that were imported."`
	CreatedAt  time.Time      `json:"created_at"`
	FinishedAt *time.Time     `json:"finished_at"`
}

// NoteKind is a part of an import's report.
type NoteKind string

// The parts of a report.
const (
	Refused   NoteKind = "refused"
	Warning   NoteKind = "warning"
	Duplicate NoteKind = "duplicate"
)

// A Note is a line of an import's report.
type Note struct {
	Game       int    `json:"game" doc:"Its place in the file, from 1."`
	Line       int    `json:"line"`
	Ply        int    `json:"ply,omitempty"`
	Error      string `json:"error,omitempty" doc:"The code that damiera pdn check gives."`
	Rule       string `json:"rule,omitempty"`
	Message    string `json:"message"`
	OriginalID string `json:"original_id,omitempty" doc:"Of a duplicate, the game that the archive has."`
}

func countsOf(job *archivedb.Import) *Import {
	view := &Import{
		ID: job.ID, Collection: CollectionName{ID: job.CollectionID}, FileName: job.FileName,
		Status: job.Status, Failure: job.Failure, Percent: int(99 * job.BytesRead / max(job.Bytes, 1)),
		Imported: job.Imported, Duplicates: job.Duplicates, Shared: job.Shared, Refused: job.Refused, Warnings: job.Warnings,
		CreatedAt: job.CreatedAt.Time(), FinishedAt: job.FinishedAt.Optional(),
	}
	if job.Status == storage.Finished {
		view.Percent = 100
	}
	return view
}

func importView(r storage.Reader, job *archivedb.Import) (*Import, error) {
	view := countsOf(job)
	collections, err := archivedb.CollectionsByID(r, []string{job.CollectionID})
	if len(collections) > 0 {
		view.Collection.Name = collections[0].Name
	}
	return view, err
}

func ownImport(r storage.Reader, actor auth.Actor, id string) (*archivedb.Import, error) {
	if err := actor.Require(auth.ScopeRead); err != nil {
		return nil, err
	}
	job, err := archivedb.FindImport(r, id)
	if err == nil && job.OwnerID != actor.PlayerID && actor.RequireAdmin() != nil {
		return nil, fault.Forbidden("not_your_import")
	}
	return job, err
}

// Import finds an import, for its owner or an administrator.
func (s *Service) Import(ctx context.Context, actor auth.Actor, id string) (*Import, error) {
	r := s.db.Read(ctx)
	job, err := ownImport(r, actor, id)
	if err != nil {
		return nil, err
	}
	return importView(r, job)
}

// Imports lists a page of the actor's imports, newest first.
func (s *Service) Imports(ctx context.Context, actor auth.Actor, page paging.Request) (paging.List[*Import], error) {
	var none paging.List[*Import]
	if err := actor.Require(auth.ScopeRead); err != nil {
		return none, err
	}
	w, err := page.Window()
	if err != nil {
		return none, err
	}
	r := s.db.Read(ctx)
	jobs, err := archivedb.ImportsOf(r, actor.PlayerID, w)
	if err != nil {
		return none, err
	}
	views := make([]*Import, len(jobs))
	for i, job := range jobs {
		if views[i], err = importView(r, job); err != nil {
			return none, err
		}
	}
	return paging.Cut(w, views, func(view *Import) string { return view.ID }), nil
}

// Notes lists a page of one part of an import's report.
func (s *Service) Notes(
	ctx context.Context, actor auth.Actor, id string, kind NoteKind, page paging.Request, lang i18n.Language,
) (paging.List[Note], error) {
	r := s.db.Read(ctx)
	if _, err := ownImport(r, actor, id); err != nil {
		return paging.List[Note]{}, err
	}
	if err := fault.CheckChoice("kind", kind, Refused, Warning, Duplicate); err != nil {
		return paging.List[Note]{}, err
	}
	return paging.ByOffset(page, func(offset, limit int) ([]Note, error) {
		stored, err := archivedb.ImportNotes(r, id, string(kind), offset, limit)
		return noteViews(stored, lang), err
	})
}

// Report is all the notes of a kind, for whoever runs the server.
func (s *Service) Report(ctx context.Context, id string, kind NoteKind) ([]Note, error) {
	stored, err := archivedb.ImportNotes(s.db.Read(ctx), id, string(kind), 0, MaxNotes)
	return noteViews(stored, i18n.English), err
}

func noteViews(stored []archivedb.ImportNote, lang i18n.Language) []Note {
	notes := make([]Note, len(stored))
	for i, n := range stored {
		notes[i] = Note{n.Game, n.Line, n.Ply, n.Code, n.Rule, explainNote(n, lang), n.OriginalID}
	}
	return notes
}

func explainNote(n archivedb.ImportNote, lang i18n.Language) string {
	variant, _ := engine.ParseVariant(n.Moves) // The default, unless refusalNote named another.
	switch code := pdn.Code(n.Code); {
	case n.Kind == string(Duplicate):
		return lang.T("pdn.duplicate")
	case code == pdn.Illegal, code == pdn.Ambiguous:
		return n.Text + ": " + lang.T("move."+n.Rule, play.WithBoard(variant, "Move", n.Text, "Moves", n.Moves)...)
	case code == pdn.BadPosition:
		return lang.T("fen."+n.Rule, play.WithBoard(variant, "Text", n.Text)...)
	case n.Text == "":
		return lang.T("pdn." + n.Rule)
	}
	return lang.T("pdn."+n.Rule) + ": " + n.Text
}
