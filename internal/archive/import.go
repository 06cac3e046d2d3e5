package archive

import (
	"cmp"
	"context"
	"io"
	"strings"
	"time"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/ids"
	"github.com/damiera/damiera/internal/platform/limits"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

// Limits of an import.
const (
	MaxUploadBytes = 128 << 20
	MaxGamesInFile = 500_000
	// MaxNotes bounds each kind of line in a report. The counts go on.
	MaxNotes = 1000

	maxOpenImportsOf = 3
	maxGamesOf       = 200_000
)

var importRate = limits.Rate{Name: "import", Burst: 30, Every: 2 * time.Minute}

// An Upload says what to do with a PDN file.
type Upload struct {
	Collection string `query:"collection" required:"true" doc:"The name of one of the caller's collections, which is made if need be."`
	FileName   string `query:"file_name" doc:"For the report."`
	Variant    string `query:"variant" enum:"$variants" doc:"For games with no GameType. By default their moves decide."`
	Strict     bool   `query:"strict" doc:"Refuse what the PDN 3.0 reading grammar does not allow."`
}

func (u *Upload) check() error {
	u.Collection = strings.TrimSpace(u.Collection)
	u.FileName = listable(u.FileName)
	return cmp.Or(
		fault.CheckLine("collection", u.Collection, 1, maxNameCharacters),
		checkOptional("variant", u.Variant, engine.VariantNames()...),
	)
}

// StartImport stores a file, which is then imported in the background.
func (s *Service) StartImport(ctx context.Context, actor auth.Actor, upload Upload, file io.Reader) (*Import, error) {
	if err := actor.Require(auth.ScopeOrganise); err != nil {
		return nil, err
	}
	if err := upload.check(); err != nil {
		return nil, err
	}
	if err := s.checkOpenImports(s.db.Read(ctx), actor.PlayerID); err != nil {
		return nil, err
	}
	if err := s.core.Limits.Attempt(ctx, importRate, actor.PlayerID); err != nil {
		return nil, err
	}
	job := &archivedb.Import{OwnerID: actor.PlayerID, Status: storage.Pending}
	if s.core.Limits.On() && !actor.Admin {
		job.GameQuota = maxGamesOf
	}
	if err := s.accept(ctx, job, upload, file, MaxUploadBytes); err != nil {
		return nil, err
	}
	s.nudge()
	return importView(s.db.Read(ctx), job)
}

// ImportNow imports a file for whoever runs the server, and returns when that
// is done. If it is interrupted, a server on the same database carries on.
func (s *Service) ImportNow(ctx context.Context, upload Upload, file io.Reader, progress func(*Import)) (*Import, error) {
	if err := upload.check(); err != nil {
		return nil, err
	}
	job := &archivedb.Import{Status: storage.Active}
	if err := s.accept(ctx, job, upload, file, pdn.MaxFileBytes); err != nil {
		return nil, err
	}
	if err := s.runImport(ctx, job, func(job *archivedb.Import) { progress(countsOf(job)) }); err != nil {
		return nil, err
	}
	if err := s.tidy(ctx); err != nil {
		return nil, err
	}
	r := s.db.Read(ctx)
	job, err := archivedb.FindImport(r, job.ID)
	if err != nil {
		return nil, err
	}
	return importView(r, job)
}

// accept stores the file and then the import, which the caller holds if it is active.
func (s *Service) accept(ctx context.Context, job *archivedb.Import, upload Upload, file io.Reader, limit int64) (err error) {
	job.ID, job.FileName, job.Variant, job.Strict = ids.New(), upload.FileName, upload.Variant, upload.Strict
	if job.Bytes, err = s.storeFile(ctx, job.ID, file, limit); err != nil {
		return err
	}
	err = s.change(ctx, func(tx *storage.Tx, _ *archivedb.ArchiveState) error {
		if err := s.checkOpenImports(tx.Reader, job.OwnerID); err != nil {
			return err
		}
		collection, err := s.collectionFor(tx, job.OwnerID, upload.Collection)
		if err != nil {
			return err
		}
		if job.CollectionID, job.CreatedAt = collection.ID, tx.Now.Wall; job.Status == storage.Active {
			hold(job, tx)
		}
		return tx.Insert(job)
	})
	// After an outage it is not known whether the import was stored, so its file is kept.
	if err != nil && fault.From(err).Kind != fault.KindUnavailable {
		s.discardFile(ctx, job.ID, job.Bytes)
	}
	return err
}

func (s *Service) checkOpenImports(r storage.Reader, ownerID string) error {
	if ownerID == "" {
		return nil
	}
	open, err := archivedb.OpenImports(r)
	if err != nil {
		return err
	}
	owned := 0
	for _, job := range open {
		if job.OwnerID == ownerID {
			owned++
		}
	}
	return s.core.Limits.Quota("imports", owned, maxOpenImportsOf)
}

// CancelImport stops an import. The games that it has stored stay.
func (s *Service) CancelImport(ctx context.Context, actor auth.Actor, id string) (*Import, error) {
	if err := actor.Require(auth.ScopeOrganise); err != nil {
		return nil, err
	}
	err := s.change(ctx, func(tx *storage.Tx, _ *archivedb.ArchiveState) error {
		job, err := ownImport(tx.Reader, actor, id)
		if err != nil {
			return err
		} else if job.Status.Over() {
			return fault.Conflict("import_over")
		}
		job.Status, job.FinishedAt = storage.Cancelled, tx.Now.Wall
		return tx.Update(job)
	})
	if err != nil {
		return nil, err
	}
	s.nudge()
	return s.Import(ctx, actor, id)
}
