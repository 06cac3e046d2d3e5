package computer

import (
	"bufio"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/damiera/damiera/engine"
	brain "github.com/damiera/damiera/engine/computer"
)

// loadEndgames reads or builds the tables while the server plays without them.
func (s *Service) loadEndgames(ctx context.Context) {
	for _, variant := range engine.Variants() {
		if !brain.HasEndgames(variant) {
			continue
		}
		s.Report("endgame tables", s.pool.run(ctx, forEndgames, func(seat *seat) error {
			tables, err := s.endgamesOf(ctx, variant, seat.pause)
			s.endgames[variant].Store(tables)
			return err
		}))
	}
}

// endgamesOf treats the cache as a convenience: whatever is wrong with it, the
// tables are built.
func (s *Service) endgamesOf(ctx context.Context, variant engine.Variant, pause func()) (*brain.Endgames, error) {
	if s.config.CacheDir == "" {
		return brain.BuildEndgames(ctx, variant, pause)
	}
	path := filepath.Join(s.config.CacheDir, "endgames-"+variant.String()+".gz")
	tables, err := readEndgames(path, variant)
	if err == nil {
		return tables, nil
	}
	if !errors.Is(err, fs.ErrNotExist) {
		s.Log.Warn("the cached endgame tables are unusable, and will be built again", "file", path, "error", err)
	}
	if tables, err = brain.BuildEndgames(ctx, variant, pause); err != nil {
		return nil, err
	}
	if err := writeEndgames(path, tables); err != nil {
		s.Log.Warn("the endgame tables cannot be cached, and will be built at each start", "file", path, "error", err)
	}
	return tables, nil
}

func readEndgames(path string, variant engine.Variant) (*brain.Endgames, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return brain.ReadEndgames(file, variant)
}

// writeEndgames renames a finished file into place, since other processes may
// share the folder.
func writeEndgames(path string, tables *brain.Endgames) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), "endgames-*.tmp")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	buffered := bufio.NewWriter(file)
	if err := errors.Join(tables.Write(buffered), buffered.Flush(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
