package storage

import (
	"database/sql"
	"encoding/json"

	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage/internal/find"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/match"
)

// Pairing is the place of a match in its tournament. Its score follows the
// match's, and is what the format decides from.
type Pairing struct {
	MatchID                            string `gorm:"primaryKey"`
	TournamentID                       string
	Position                           int
	Stage                              tournament.Stage
	GroupNumber, Round, Board, ToFinal int
	FirstID, SecondID                  string
	Requested                          bool
	// Notes is a JSON object, or empty.
	Notes                               string
	Outcome                             tournament.Outcome
	FirstGames, SecondGames, DrawnGames int
	Forfeit                             bool
	// Voided pairings were reset. Their games stay on record.
	Voided bool

	// EncounterID and TeamBoard place a board under the pairing of two teams, whose slot it shares.
	// A team stands in each seat that it left empty.
	EncounterID string
	TeamBoard   int
	// LineUpBy is when an encounter gets its boards, and zero once it has them.
	LineUpBy instant.Wall

	// The rest is for leagues.
	PlayBy, ProposedTime          instant.Wall
	ProposerID                    string
	Agreed                        bool
	FirstProposed, SecondProposed bool
	RemindedAt                    instant.Wall

	// Version is that of the tournament when the row last changed.
	Version int64
}

// NoteMap decodes the notes.
func (p *Pairing) NoteMap() (notes map[string]string) {
	if p.Notes != "" {
		_ = json.Unmarshal([]byte(p.Notes), &notes) // Written by SetNotes alone.
	}
	return notes
}

// SetNotes encodes the notes.
func (p *Pairing) SetNotes(notes map[string]string) {
	if len(notes) > 0 {
		encoded, _ := json.Marshal(notes) // Strings always encode.
		p.Notes = string(encoded)
	}
}

// PairingsSince lists the pairings changed after a version of their tournament.
// The cost is by the column, so those of a league or of teams are read only for such an event.
func (r Reader) PairingsSince(tournamentID string, version int64, league, teams bool) ([]*Pairing, error) {
	p := Pairing{TournamentID: tournamentID}
	columns := `match_id, position, stage, group_number, round, board, to_final, first_id, second_id,
		requested, notes, outcome, first_games, second_games, drawn_games, forfeit, voided, version`
	fields := []any{
		&p.MatchID, &p.Position, (*string)(&p.Stage), &p.GroupNumber, &p.Round, &p.Board, &p.ToFinal, &p.FirstID, &p.SecondID,
		&p.Requested, &p.Notes, (*string)(&p.Outcome), &p.FirstGames, &p.SecondGames, &p.DrawnGames, &p.Forfeit, &p.Voided, &p.Version,
	}
	if league {
		columns += ", play_by, proposed_time, proposer_id, agreed, first_proposed, second_proposed, reminded_at"
		fields = append(fields,
			&p.PlayBy, &p.ProposedTime, &p.ProposerID, &p.Agreed, &p.FirstProposed, &p.SecondProposed, &p.RemindedAt)
	}
	if teams {
		columns += ", encounter_id, team_board, line_up_by"
		fields = append(fields, &p.EncounterID, &p.TeamBoard, &p.LineUpBy)
	}
	query := r.orm.Raw("SELECT "+columns+" FROM pairings WHERE tournament_id = ? AND version > ?", tournamentID, version)
	return find.Scan(query, func(rows *sql.Rows, found **Pairing) error {
		err := rows.Scan(fields...)
		*found = new(p)
		return err
	})
}

// MatchProgress is how the match of an open pairing stands.
type MatchProgress struct {
	MatchID                      string
	Status                       Status
	FirstWins, SecondWins, Draws int
	Outcome                      match.Outcome
	Reason                       string
}

// OpenPairingMatches lists the matches whose result a tournament has not taken in,
// but for those that are being played and have the score of their pairings.
func (r Reader) OpenPairingMatches(tournamentID string) ([]MatchProgress, error) {
	query := r.orm.Raw(`SELECT m.id, m.status, m.first_wins, m.second_wins, m.draws, m.outcome, m.reason
		FROM pairings p JOIN matches m ON m.id = p.match_id
		WHERE p.tournament_id = ? AND p.outcome = '' AND NOT p.voided
			AND (m.status <> 'active' OR m.first_wins <> p.first_games OR m.second_wins <> p.second_games OR m.draws <> p.drawn_games)`, tournamentID)
	return find.Scan(query, func(rows *sql.Rows, m *MatchProgress) error {
		return rows.Scan(&m.MatchID, (*string)(&m.Status), &m.FirstWins, &m.SecondWins, &m.Draws,
			(*string)(&m.Outcome), &m.Reason)
	})
}

// BegunMatches lists a tournament's unfinished matches in which a player has
// moved. The plies of a drawn opening are the server's.
func (r Reader) BegunMatches(tournamentID string, openingPlies int) ([]string, error) {
	return find.All[string](r.orm.Table("games").Select("match_id").
		Where("tournament_id <> '' AND tournament_id = ? AND finished_at = 0", tournamentID).
		Where("number > 1 OR ply > ? OR opening = 0 AND ply > 0", openingPlies))
}
