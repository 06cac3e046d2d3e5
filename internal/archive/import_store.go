package archive

import (
	"context"
	"errors"
	"strings"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/ids"
	"github.com/damiera/damiera/internal/storage"
)

var (
	errTooManyGames = errors.New("the file has too many games")
	errOverQuota    = errors.New("the owner has too many games")
)

// An entry is one game of a file: a row to store, or else a refusal.
type entry struct {
	number, line int
	row          *storage.ArchiveGame
	refusal      *pdn.Error
	warnings     []pdn.Warning
}

// readEntries reads enough games for one short transaction. An error is what ended the file.
func (r *importRun) readEntries() (entries []entry, end error) {
	for size := 0; len(entries) < gamesPerWrite && size < bytesPerWrite; {
		game, err := r.reader.Read()
		e := entry{number: r.reader.Number(), line: r.reader.Line(), warnings: r.reader.Warnings()}
		if e.refusal, _ = errors.AsType[*pdn.Error](err); err != nil && e.refusal == nil {
			return entries, err
		} else if e.number > MaxGamesInFile {
			return entries, errTooManyGames
		}
		if game != nil {
			e.row = newRow(ids.New(), game)
			e.row.CollectionID, e.row.PDN = r.job.CollectionID, game.String()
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
	var fingerprints []string
	for _, e := range entries {
		if e.row != nil {
			fingerprints = append(fingerprints, e.row.Fingerprint)
		}
	}
	return r.update(ctx, func(tx *storage.Tx, state *storage.ArchiveState, job *storage.Import) error {
		collection, err := tx.Collection(job.CollectionID)
		if err != nil {
			return err
		}
		copies, err := tx.ArchivedCopies(fingerprints)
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
		return tx.AddArchiveGames(state, rows)
	})
}

func checkQuota(r storage.Reader, job *storage.Import) error {
	if job.GameQuota == 0 {
		return nil
	}
	collections, err := r.CollectionsOf(job.OwnerID)
	games := 0
	for _, collection := range collections {
		games += collection.Games
	}
	if games > job.GameQuota {
		return errOverQuota
	}
	return err
}

// sortOut counts the entries in the import, and returns the new games and the report's new lines.
func sortOut(
	entries []entry, copies map[string]string, job *storage.Import,
) (rows []*storage.ArchiveGame, notes []storage.ImportNote) {
	for _, e := range entries {
		note := func(kind NoteKind, count *int, n storage.ImportNote) {
			if *count++; *count <= MaxNotes {
				n.ImportID, n.Kind, n.Number, n.Game = job.ID, string(kind), *count, e.number
				notes = append(notes, n)
			}
		}
		switch {
		case e.refusal != nil:
			note(Refused, &job.Refused, refusalNote(e.refusal))
		case copies[e.row.Fingerprint] != "":
			note(Duplicate, &job.Duplicates, storage.ImportNote{Line: e.line, OriginalID: copies[e.row.Fingerprint]})
		default:
			job.Imported++
			rows, copies[e.row.Fingerprint] = append(rows, e.row), e.row.ID
			for _, warning := range e.warnings {
				note(Warning, &job.Warnings, storage.ImportNote{Line: warning.Line, Rule: warning.Rule, Text: warning.Text})
			}
		}
	}
	return rows, notes
}

func refusalNote(refusal *pdn.Error) storage.ImportNote {
	note := storage.ImportNote{
		Line: refusal.Line, Ply: refusal.Ply, Code: string(refusal.Code), Rule: refusal.Rule, Text: refusal.Text,
	}
	if move, ok := errors.AsType[*engine.MoveError](refusal); ok {
		note.Moves = move.MoveList()
	}
	if position, ok := errors.AsType[*engine.FENError](refusal); ok {
		note.Text = shorten(strings.ToValidUTF8(position.Text, ""), maxListedCharacters)
	}
	return note
}
