package archive

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

var (
	errTooManyGames = errors.New("the file has too many games")
	errOverQuota    = errors.New("the owner has too many games")
)

// An entry is one game of a file: a row to store, or else a refusal.
type entry struct {
	number, line int
	row          *archivedb.ArchiveGame
	gameID       string // its GameId tag
	refusal      *pdn.Error
	warnings     []pdn.Warning
}

// readEntries reads enough games for one short transaction. An error is what ended the file.
func (r *importRun) readEntries() (entries []entry, end error) {
	for size := 0; len(entries) < r.pace.items && size < bytesPerWrite; {
		game, err := r.reader.Read()
		e := entry{number: r.reader.Number(), line: r.reader.Line(), warnings: r.reader.Warnings()}
		if e.refusal, _ = errors.AsType[*pdn.Error](err); err != nil && e.refusal == nil {
			return entries, err
		} else if e.number > MaxGamesInFile {
			return entries, errTooManyGames
		}
		if game != nil {
			e.row, e.gameID = newRow(ids.New(), game), game.Tag("GameId")
			e.row.CollectionID, e.row.Origin, e.row.PDN = r.job.CollectionID, originOf(e.gameID, game), game.String()
			size += len(e.row.PDN)
			e.checkReadable()
		}
		entries = append(entries, e)
	}
	return entries, nil
}

// checkReadable refuses a huge game that would pass a limit once written out.
func (e *entry) checkReadable() {
	if len(e.row.PDN) < pdn.MaxTagBytes {
		return
	}
	_, err := parseRow(e.row)
	if refusal, refused := errors.AsType[*pdn.Error](err); refused {
		refusal.Line, e.refusal, e.row = e.line, refusal, nil
	}
}

// store commits games together with the import's counts, so that each is imported exactly once.
func (r *importRun) store(ctx context.Context, entries []entry) error {
	return r.update(ctx, func(tx *storage.Tx, state *archivedb.ArchiveState, job *archivedb.Import) error {
		defer r.pace.since(time.Now())
		collection, err := archivedb.FindCollection(tx, job.CollectionID)
		if err != nil {
			return err
		}
		copies, err := knownCopies(tx.Reader, entries)
		if err != nil {
			return err
		}
		rows, notes := sortOut(entries, copies, job)
		job.BytesRead, job.Attempts = r.file.read, 1
		collection.Games += len(rows)
		if err := tx.Update(collection); err != nil {
			return err
		}
		if err := checkQuota(tx.Reader, job); err != nil && len(rows) > 0 {
			return err
		}
		if len(notes) > 0 {
			if err := tx.Insert(notes); err != nil {
				return err
			}
		}
		return replaceGames(tx, state, nil, rows)
	})
}

// knownCopies finds what the archive has of the entries' games, by fingerprint.
func knownCopies(r storage.Reader, entries []entry) (map[string][]*archivedb.ArchiveGame, error) {
	if err := adoptFingerprints(r, entries); err != nil {
		return nil, err
	}
	var fingerprints []string
	for _, e := range entries {
		if e.row != nil {
			fingerprints = append(fingerprints, e.row.Fingerprint)
		}
	}
	return copiesOf(r, fingerprints)
}

func checkQuota(r storage.Reader, job *archivedb.Import) error {
	if job.GameQuota == 0 {
		return nil
	}
	collections, err := archivedb.CollectionsOf(r, job.OwnerID)
	games := 0
	for _, collection := range collections {
		games += collection.Games
	}
	if games > job.GameQuota {
		return errOverQuota
	}
	return err
}

// sortOut counts the entries in the import, and returns the games new to its collection and the report's new lines.
func sortOut(
	entries []entry, copies map[string][]*archivedb.ArchiveGame, job *archivedb.Import,
) (rows []*archivedb.ArchiveGame, notes []archivedb.ImportNote) {
	for _, e := range entries {
		note := func(kind NoteKind, count *int, n archivedb.ImportNote) {
			if *count++; *count <= MaxNotes {
				n.ImportID, n.Kind, n.Number, n.Game = job.ID, string(kind), *count, e.number
				notes = append(notes, n)
			}
		}
		if e.refusal != nil {
			note(Refused, &job.Refused, refusalNote(e.refusal))
			continue
		}
		known := copies[e.row.Fingerprint]
		own := slices.IndexFunc(known, func(row *archivedb.ArchiveGame) bool { return row.CollectionID == job.CollectionID })
		if own < 0 {
			own, known = len(known), append(known, e.row)
			rows, copies[e.row.Fingerprint] = append(rows, e.row), known
			for _, warning := range e.warnings {
				note(Warning, &job.Warnings, archivedb.ImportNote{Line: warning.Line, Rule: warning.Rule, Text: warning.Text})
			}
		}
		if known[0] == e.row {
			job.Imported++
			continue
		}
		if known[own] == e.row {
			job.Shared++
		}
		// The report leads to a game that nobody else can delete.
		original := known[own]
		if known[0].CollectionID == "" {
			original = known[0]
		}
		note(Duplicate, &job.Duplicates, archivedb.ImportNote{Line: e.line, OriginalID: original.ID})
	}
	return rows, notes
}

func refusalNote(refusal *pdn.Error) archivedb.ImportNote {
	note := archivedb.ImportNote{
		Line: refusal.Line, Ply: refusal.Ply, Code: string(refusal.Code), Rule: refusal.Rule, Text: refusal.Text,
	}
	var variant engine.Variant
	if move, ok := errors.AsType[*engine.MoveError](refusal); ok {
		note.Moves, variant = move.MoveList(), move.Variant
	}
	if position, ok := errors.AsType[*engine.FENError](refusal); ok {
		note.Text, variant = listable(position.Text), position.Variant
	}
	// These two texts suggest no moves but quote the board, so the note names an unusual one in their place.
	quotesBoard := note.Rule == "no_such_square" || note.Rule == "too_many_pieces"
	if quotesBoard && !slices.Equal(play.WithBoard(variant), play.WithBoard(engine.DefaultVariant)) {
		note.Moves = variant.String()
	}
	return note
}
