package storage

import (
	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage/internal/find"
)

// ComputerPrefix begins the id, and the handle, of every computer participant.
const ComputerPrefix = "computer-"

// afterComputers is the first id past those with ComputerPrefix.
const afterComputers = "computer."

// AddComputer stores a computer participant unless it is stored already.
func (tx *Tx) AddComputer(player *Player) error {
	if err := tx.insertMissing(player); err != nil {
		return err
	}
	return tx.insertMissing(&Handle{Folded: player.Handle, PlayerID: player.ID})
}

// GamesAwaitingComputers lists the active games in which a computer is to move
// or has been offered a draw.
func (r Reader) GamesAwaitingComputers() ([]*Game, error) {
	return find.All[*Game](r.orm.Raw(`
		SELECT * FROM games WHERE finished_at = 0 AND white_id >= @from AND white_id < @to
			AND status = @active AND (fen LIKE 'W%' OR draw_offer = 'black')
		UNION ALL
		SELECT * FROM games WHERE finished_at = 0 AND black_id >= @from AND black_id < @to
			AND status = @active AND (fen LIKE 'B%' OR draw_offer = 'white')`,
		map[string]any{"from": ComputerPrefix, "to": afterComputers, "active": Active}))
}

// PositionInPlay reports whether a game that is not over stands in a position
// after at least the given number of plies.
func (r Reader) PositionInPlay(p engine.Position, fromPly int) (bool, error) {
	n, err := find.Count(r.orm.Model(&Game{}).
		Where("finished_at = 0 AND fen = ? AND variant = ? AND ply >= ?", p.FEN(), p.Variant().String(), fromPly))
	return n > 0, err
}

// Analysis is the computer's review of some moves, or the request for one.
type Analysis struct {
	ID          string
	Variant     string
	StartFEN    string           `gorm:"column:start_fen"`
	DrawRules   engine.DrawRules `gorm:"serializer:json"`
	Moves       string
	RequestedBy string
	Positions   string

	CreatedAt, FinishedAt instant.Wall
}

// TableName spells the plural for GORM.
func (Analysis) TableName() string { return "analyses" }

// Analysis finds an analysis, or returns nil.
func (r Reader) Analysis(id string) (*Analysis, error) {
	return find.Maybe[Analysis](r.orm.Where("id = ?", id))
}

// AddAnalysis stores a request unless the same one is stored already.
func (tx *Tx) AddAnalysis(a *Analysis) error { return tx.insertMissing(a) }

// PendingAnalyses lists who asked for each analysis that is not finished.
func (r Reader) PendingAnalyses() (requesters []string, err error) {
	err = r.orm.Model(&Analysis{}).Where("finished_at = 0").Pluck("requested_by", &requesters).Error
	return requesters, err
}
