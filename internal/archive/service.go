// Package archive keeps every game record, played here or imported, and lets
// them be searched, explored, replayed and exported.
//
// Games are stored first and indexed afterwards, in short transactions that any
// process can repeat or carry on, so neither live play nor a crash gets in the way.
package archive

import (
	"sync"
	"sync/atomic"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/core"
	"github.com/damiera/damiera/internal/play"
	"github.com/damiera/damiera/internal/storage"
)

// Service is the archive.
type Service struct {
	core *core.Core
	db   *storage.DB
	// site is the server's public address, for the Site tag.
	site      string
	wake      chan struct{}
	working   sync.Mutex
	findings  *findings
	uncounted atomic.Pointer[uncountedGames]
}

// New returns the archive, and adds its background work to c.
func New(c *core.Core, games *play.Service, publicURL string) *Service {
	s := &Service{core: c, db: c.DB, site: publicURL, wake: make(chan struct{}, 1), findings: newFindings()}
	games.OnGameEnd(queuePlayed)
	c.Jobs.Handle(events.RenamedJob, s.queueRenamed)
	c.EventHidden.Add(s.withdrawHidden)
	c.EventDeleted.Add(removeDeleted)
	c.Renamed.Add(s.queueNamed)
	c.Go(s.run)
	return s
}
