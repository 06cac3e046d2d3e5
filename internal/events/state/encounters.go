package state

import (
	"cmp"
	"maps"
	"slices"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/team"
)

// IsTeamBoard reports whether a pairing is a board of an encounter.
func IsTeamBoard(p *storage.Pairing) bool { return p.EncounterID != "" }

// IsEncounter reports whether a pairing is one of teams.
func (s *State) IsEncounter(p *storage.Pairing) bool { return s.HasTeams() && !IsTeamBoard(p) }

// IsDecider reports whether a pairing is the deciding match of an encounter.
func (s *State) IsDecider(p *storage.Pairing) bool { return p.TeamBoard > s.Plan.Boards }

// Matches are the pairings that people play, by position: in a team event, the boards.
func (s *State) Matches() []*storage.Pairing {
	if s.HasTeams() {
		return s.TeamBoards
	}
	return s.Pairings
}

// OpenMatches are those of them that count and lack a result.
func (s *State) OpenMatches() []*storage.Pairing { return openAmong(s.Matches()) }

// AllOpen are the open pairings, and the open boards under them.
func (s *State) AllOpen() []*storage.Pairing {
	return append(s.OpenPairings(), openAmong(s.TeamBoards)...)
}

// placeBoards gives a new state the boards among some changed rows, and returns the others.
func (s *State) placeBoards(rows []*storage.Pairing) (others []*storage.Pairing) {
	var boards []*storage.Pairing
	known, index := len(s.TeamBoards), make(map[string][]int, len(s.boardsAt))
	maps.Copy(index, s.boardsAt)
	for _, p := range rows {
		if !IsTeamBoard(p) {
			others = append(others, p)
			continue
		}
		if boards = append(boards, p); p.Position >= known {
			index[p.EncounterID] = append(slices.Clip(index[p.EncounterID]), p.Position)
		}
	}
	s.TeamBoards, s.boardsAt = placed(s.TeamBoards, boards, func(p *storage.Pairing) int { return p.Position }), index
	return others
}

// AppendBoard gives a new board the next position in an editable state.
func (s *State) AppendBoard(p *storage.Pairing) {
	p.Position = len(s.TeamBoards)
	s.TeamBoards = append(s.TeamBoards, p)
	s.boardsAt[p.EncounterID] = append(slices.Clip(s.boardsAt[p.EncounterID]), p.Position)
}

// BoardsOf returns the boards of an encounter that count, in order, with any deciding match last.
func (s *State) BoardsOf(encounter *storage.Pairing) []*storage.Pairing {
	positions := s.boardsAt[encounter.MatchID]
	boards := make([]*storage.Pairing, 0, len(positions))
	for _, at := range positions {
		if p := s.TeamBoards[at]; !p.Voided {
			boards = append(boards, p)
		}
	}
	slices.SortFunc(boards, func(a, b *storage.Pairing) int { return cmp.Compare(a.TeamBoard, b.TeamBoard) })
	return boards
}

// EncounterByID finds an encounter or a team's bye, even one that was reset.
func (s *State) EncounterByID(id string) (*storage.Pairing, error) {
	p := s.ByMatch()[id]
	if p == nil || !s.IsEncounter(p) {
		return nil, fault.NotFound("encounter")
	}
	return p, nil
}

// Swaps reports whether the first player of a board is the second team's. A deciding match is on board 1.
func (s *State) Swaps(board int) bool { return board <= s.Plan.Boards && team.Swaps(board) }

// BoardOf is a board of an encounter by team, and not by colour.
func (s *State) BoardOf(encounter, p *storage.Pairing) team.Board {
	board := team.Board{Players: [2]string{p.FirstID, p.SecondID}, Result: PairingOf(p).Result}
	if s.Swaps(p.TeamBoard) {
		board = team.Board{Players: [2]string{p.SecondID, p.FirstID}, Result: team.Swapped(board.Result)}
	}
	for side, playerID := range board.Players {
		if Plays(encounter, playerID) {
			board.Players[side] = ""
		}
	}
	return board
}

// Played is what an encounter's boards hold.
func (s *State) Played(encounter *storage.Pairing) team.Encounter {
	boards := s.BoardsOf(encounter)
	played := team.Encounter{Teams: [2]string{encounter.FirstID, encounter.SecondID}, Boards: make([]team.Board, 0, len(boards))}
	for _, p := range boards {
		if board := s.BoardOf(encounter, p); s.IsDecider(p) {
			played.Decider = board.Result
		} else {
			played.Boards = append(played.Boards, board)
		}
	}
	return played
}

// ScoreOf is how an encounter stands by its boards.
func (s *State) ScoreOf(encounter *storage.Pairing) team.Score {
	return s.TeamRules().Score(s.Played(encounter), encounter.Stage.NeedsWinner())
}

func (s *State) scoreTeams() team.Scores {
	encounters := make(map[tournament.Slot]team.Encounter, len(s.boardsAt))
	for _, p := range s.Pairings {
		if !p.Voided && len(s.boardsAt[p.MatchID]) > 0 {
			encounters[SlotOf(p)] = s.Played(p)
		}
	}
	return s.TeamRules().Scores(encounters)
}

// Recounted returns a copy of each encounter that has one of some boards, with the result that its boards give it.
func (s *State) Recounted(boards []*storage.Pairing) (encounters []*storage.Pairing) {
	touched := map[string]bool{}
	for _, p := range boards {
		touched[p.EncounterID] = true
	}
	for _, p := range s.Pairings {
		if touched[p.MatchID] && !p.Voided {
			p = new(*p)
			SetResult(p, s.ScoreOf(p).Result)
			encounters = append(encounters, p)
		}
	}
	return encounters
}

// DeciderOf returns an encounter's deciding match, or nil.
func (s *State) DeciderOf(encounter *storage.Pairing) *storage.Pairing {
	if boards := s.BoardsOf(encounter); len(boards) > 0 && s.IsDecider(boards[len(boards)-1]) {
		return boards[len(boards)-1]
	}
	return nil
}

// AwaitsLineUps reports whether an encounter has no boards yet.
func AwaitsLineUps(p *storage.Pairing) bool { return p.LineUpBy != 0 && IsOpen(p) }

// LackingBoards returns the encounters whose wait for line-ups is over, and those that need a deciding match.
func (s *State) LackingBoards(now instant.Wall) []*storage.Pairing {
	if !s.HasTeams() {
		return nil
	}
	return slices.DeleteFunc(s.OpenPairings(), func(p *storage.Pairing) bool {
		if AwaitsLineUps(p) {
			return now < p.LineUpBy || s.StillPlaying(p)
		}
		return s.ScoreOf(p).DecidedBy != team.ByDecider || s.DeciderOf(p) != nil
	})
}

// StillPlaying reports whether a team of a waiting encounter has clocks in another, which was set back meanwhile.
func (s *State) StillPlaying(waiting *storage.Pairing) bool {
	return !s.Plan.OverTheBoard && !s.IsLeague() && slices.ContainsFunc(s.Pairings, func(p *storage.Pairing) bool {
		return IsOpen(p) && !AwaitsLineUps(p) && (Plays(p, waiting.FirstID) || Plays(p, waiting.SecondID))
	})
}

// HasEmptySeat reports whether a team left a board without a player.
func (s *State) HasEmptySeat(p *storage.Pairing) bool {
	return IsTeamBoard(p) && (s.TeamOf(p.FirstID) == "" || s.TeamOf(p.SecondID) == "")
}
