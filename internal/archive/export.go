package archive

import (
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

// A Download is a PDN file that is known to exist. It is read from the database
// a few games at a time, as it is written.
type Download struct {
	// Name has only ASCII letters, digits, hyphens and the extension.
	Name  string
	Write func(io.Writer) error
}

func fileName(parts ...string) string {
	name := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' {
			return r
		}
		return ' '
	}, words.Fold("damiera "+strings.Join(parts, " ")))
	return strings.Join(strings.Fields(name[:min(len(name), 80)]), "-") + ".pdn"
}

// ExportGame is one game, imported or played here.
func (s *Service) ExportGame(ctx context.Context, id string) (*Download, error) {
	game, _, _, err := s.find(s.db.Read(ctx), id)
	if err != nil {
		return nil, err
	}
	write := func(w io.Writer) error { return pdn.NewWriter(w).Write(game) }
	return &Download{fileName(id, game.Tag("White"), game.Tag("Black")), write}, nil
}

// ExportMatch is a match's games.
func (s *Service) ExportMatch(ctx context.Context, id string) (*Download, error) {
	r := s.db.Read(ctx)
	if _, err := r.Match(id); err != nil {
		return nil, err
	}
	return s.exportList(r, fileName("match", id), r.MatchGameList(id)), nil
}

// ExportTournament is a tournament's games.
func (s *Service) ExportTournament(ctx context.Context, id string) (*Download, error) {
	r := s.db.Read(ctx)
	names, err := r.TournamentNames([]string{id})
	if err != nil {
		return nil, err
	} else if _, exists := names[id]; !exists {
		return nil, fault.NotFound("tournament")
	}
	return s.exportList(r, fileName(names[id]), r.TournamentGameList(id)), nil
}

// ExportPlayer is the games that a participant has played here.
func (s *Service) ExportPlayer(ctx context.Context, actor auth.Actor, handle string) (*Download, error) {
	r := s.db.Read(ctx)
	player, err := r.PlayerByHandle(handle)
	if err != nil {
		return nil, err
	}
	return s.exportList(r, fileName(player.Handle), r.PlayerGameList(actor, player.ID)), nil
}

// exportList leaves out the games that have neither a move nor a result.
func (s *Service) exportList(r storage.Reader, name string, list storage.GameList) *Download {
	return &Download{name, func(w io.Writer) error {
		for after := ""; ; {
			games, err := list(after, gamesPerRead)
			if err != nil || len(games) == 0 {
				return err
			}
			after = games[len(games)-1].ID
			texts, err := s.textsOf(r, games)
			if err != nil {
				return err
			}
			for _, game := range games {
				if game.Ply == 0 && game.Status != storage.Finished {
					continue
				}
				if _, err := io.WriteString(w, texts[game.ID]); err != nil {
					return err
				}
			}
		}
	}}
}

// ExportSearch is every game that a search finds, oldest first unless it asks otherwise.
func (s *Service) ExportSearch(ctx context.Context, search Search) (*Download, error) {
	r := s.db.Read(ctx)
	search.Order = cmp.Or(search.Order, "oldest")
	found, err := s.cursorOf(r, search)
	if err != nil {
		return nil, err
	}
	return &Download{fileName("archive", search.Player, search.Event), func(w io.Writer) error {
		for {
			rows, err := found.next(gamesPerRead, true)
			if err != nil || len(rows) == 0 {
				return err
			}
			if err := s.writeRows(w, r, rows); err != nil {
				return err
			}
		}
	}}, nil
}

func (s *Service) writeRows(w io.Writer, r storage.Reader, rows []*archivedb.ArchiveGame) error {
	var playedIDs []string
	for _, row := range rows {
		if row.CollectionID == "" {
			playedIDs = append(playedIDs, row.ID)
		}
	}
	games, err := r.Games(playedIDs)
	if err != nil {
		return err
	}
	texts, err := s.textsOf(r, games)
	if err != nil {
		return err
	}
	for _, row := range rows {
		if _, err := io.WriteString(w, cmp.Or(texts[row.ID], row.PDN)); err != nil {
			return err
		}
	}
	return nil
}

// textsOf returns the PDN of games played here, by id.
func (s *Service) textsOf(r storage.Reader, games []*storage.Game) (map[string]string, error) {
	c, err := castOf(r, games)
	if err != nil {
		return nil, err
	}
	texts := make(map[string]string, len(games))
	for _, played := range games {
		game, err := s.recordOf(played, c)
		if err != nil {
			return nil, err
		}
		texts[played.ID] = game.String()
	}
	return texts, nil
}
