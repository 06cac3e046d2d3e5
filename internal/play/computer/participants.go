package computer

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	brain "github.com/damiera/damiera/engine/computer"
	"github.com/damiera/damiera/internal/people/players"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
)

const (
	// maxCopies is as many as the largest tournament could enter.
	maxCopies = 2000
	// maxOpenGames is how many games against the computer a player may have at once.
	maxOpenGames = 5
	// fullQueue is the turns waiting, for each worker, at which no new match is taken on.
	fullQueue = 32
)

// Opponent is a level that can be challenged.
type Opponent struct {
	Level    int    `json:"level"`
	Username string `json:"username" doc:"Name it as the opponent of a challenge."`
	Name     string `json:"name"`
}

// Opponents lists the levels, weakest first.
func Opponents() []Opponent {
	var opponents []Opponent
	for level := brain.Weakest; level <= brain.Strongest; level++ {
		player := newParticipant(int(level), 1)
		opponents = append(opponents, Opponent{int(level), player.Handle, player.Name})
	}
	return opponents
}

// Participant returns a computer of a level, and stores it if it is new. A
// tournament may enter a level more than once, so copies are numbered from 1.
func Participant(tx *storage.Tx, level, number int) (*storage.Player, error) {
	err := errors.Join(
		fault.CheckRange("level", level, int(brain.Weakest), int(brain.Strongest)),
		fault.CheckRange("number", number, 1, maxCopies))
	if err != nil {
		return nil, err
	}
	player := newParticipant(level, number)
	player.CreatedAt = tx.Now.Wall
	return player, players.AddComputer(tx, player)
}

func newParticipant(level, number int) *storage.Player {
	id, name := storage.ComputerPrefix+strconv.Itoa(level), fmt.Sprint("Computer ", level)
	if number > 1 {
		id, name = fmt.Sprint(id, "-", number), fmt.Sprintf("%s (%d)", name, number)
	}
	return &storage.Player{ID: id, Handle: id, Kind: storage.Computer, Name: name}
}

// levelOf reads a level from a participant's id, so that telling a computer's
// turn from a person's costs no query.
func levelOf(playerID string) (level brain.Level, isComputer bool) {
	rest, isComputer := strings.CutPrefix(playerID, storage.ComputerPrefix)
	if !isComputer {
		return 0, false
	}
	digits, _, _ := strings.Cut(rest, "-")
	number, _ := strconv.Atoi(digits)
	return brain.Level(number), brain.Level(number).Valid()
}

// admit decides whether a player may begin one more match against the computer.
// A match that has begun is always played out.
func (s *Service) admit(tx *storage.Tx, playerID string) error {
	if s.pool.waitingFor(forTurn) >= fullQueue*s.pool.workers {
		return errBusy()
	}
	games, err := tx.OpenGamesOf(playerID)
	if err != nil {
		return err
	}
	open := 0
	for _, game := range games {
		if againstComputer(game.WhiteID, game.BlackID) && game.TournamentID == "" {
			open++
		}
	}
	return s.Limits.Quota("computer_games", open, maxOpenGames)
}

// againstComputer reports whether either of a game's players is a computer.
func againstComputer(whiteID, blackID string) bool {
	_, white := levelOf(whiteID)
	_, black := levelOf(blackID)
	return white || black
}
