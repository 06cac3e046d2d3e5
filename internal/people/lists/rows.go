package lists

import (
	"cmp"
	"strconv"

	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/platform/instant"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament/roster"
)

// RosterPreview is what importing a roster would do.
type RosterPreview struct {
	Rows []RosterRow `json:"rows"`
	// Problems counts the rows that keep the roster from being imported.
	Problems int `json:"problems"`
	RosterReading
}

// RosterRow is one person of a roster.
type RosterRow struct {
	Line      int    `json:"line"`
	Name      string `json:"name"`
	FirstName string `json:"first_name,omitempty"`
	Club      string `json:"club,omitempty"`
	Rating    int    `json:"rating,omitempty"`
	Account   string `json:"account,omitempty"`
	Card      string `json:"card,omitempty"`
	Category  string `json:"category,omitempty"`
	BirthYear int    `json:"birth_year,omitempty"`
	Problem   string `json:"problem,omitempty" doc:"The code of why the row cannot be imported."`
	Text      string `json:"text,omitempty" doc:"The cell at fault."`

	Player    string `json:"player,omitempty" doc:"The handle of the known person whom the row is taken for."`
	MatchedBy string `json:"matched_by,omitempty" enum:"account,card,name"`
	Namesake  bool   `json:"namesake,omitempty" doc:"The row is taken for someone new, although the name is known."`

	Effect  Effect        `json:"effect,omitempty" enum:"added,updated,unchanged,own_record" doc:"In a list of members."`
	Changes []FieldChange `json:"changes,omitempty" doc:"To a member's record."`

	ShownAs string `json:"shown_as,omitempty" doc:"In a class: the name that everyone sees, if that is not a new username."`

	Section string `json:"section,omitempty" doc:"In a festival: the name of the section that takes the row."`

	Team    string `json:"team,omitempty" doc:"In a team event."`
	Order   int    `json:"order,omitempty" doc:"The row's place among its team's players, from 1."`
	Captain bool   `json:"captain,omitempty"`
	// Membership is the row's place in its team, as the file gives it.
	Membership roster.Membership `json:"-"`

	// Known is the person whose handle is Player.
	Known *storage.KnownPerson `json:"-"`
	// Ambiguous is a namesake who could be one of those known, if only the row said which.
	Ambiguous bool `json:"-"`
}

// Effect is what a row does to a club.
type Effect string

// The effects.
const (
	Added     Effect = "added"
	Updated   Effect = "updated"
	Unchanged Effect = "unchanged"
	OwnRecord Effect = "own_record" // the row differs from a record that the club does not keep
)

// FieldChange is a field of a record before and after.
type FieldChange struct {
	Field string `json:"field" enum:"name,first_name,card,category,birth_year,rating"`
	From  string `json:"from"`
	To    string `json:"to"`
}

func rowOf(read roster.Row, now instant.Wall) RosterRow {
	row := RosterRow{
		Line: read.Line, Name: read.Name, FirstName: read.FirstName, Club: read.Club, Rating: read.Rating, Account: read.Account,
		Card: read.Card, Category: read.Category, BirthYear: read.BirthYear, Problem: string(read.Problem), Text: read.Text,
		Team: read.Team, Captain: read.Captain, Membership: read.Membership,
	}
	details := row.Details()
	details.Name = cmp.Or(row.Name, row.Account)
	if _, err := details.Checked(now); err != nil {
		switch fault.From(err).Field {
		case "card":
			row.refuse(string(roster.LongCard), row.Card)
		case "category":
			row.refuse(string(roster.LongCategory), row.Category)
		case "birth_year":
			row.refuse(string(roster.BadBirthYear), strconv.Itoa(row.BirthYear))
		default:
			row.Refuse(string(roster.BadCharacters))
		}
	}
	return row
}

// Details are those that the row gives.
func (r RosterRow) Details() persons.Details {
	return persons.Details{
		Name: r.Name, FirstName: r.FirstName, Card: r.Card, Category: r.Category, BirthYear: r.BirthYear, Rating: r.Rating, Club: r.Club,
	}
}

// Refuse gives the row a problem, unless it has one or the code is empty.
func (r *RosterRow) Refuse(problem string) { r.refuse(problem, cmp.Or(r.Account, r.Name)) }

// RefuseTeam is Refuse for a problem of the row's team.
func (r *RosterRow) RefuseTeam(problem string) { r.refuse(problem, r.Team) }

func (r *RosterRow) refuse(problem, text string) {
	if r.Problem == "" && problem != "" {
		r.Problem, r.Text = problem, text
	}
}

// Message explains a row's problem, or is empty.
func (r RosterRow) Message(lang i18n.Language) string {
	if r.Problem == "" {
		return ""
	}
	return r.fault().Message(lang)
}

func (r RosterRow) fault() *fault.Error {
	refusal := fault.Invalid("roster", "bad_roster_row", "Line", r.Line, "Text", r.Text)
	refusal.Key = "roster." + r.Problem
	return refusal.With("line", r.Line).With("problem", r.Problem)
}

// CountProblems sets Problems, once every row has been checked.
func (p *RosterPreview) CountProblems() {
	p.Problems = 0
	for _, row := range p.Rows {
		if row.Problem != "" {
			p.Problems++
		}
	}
}

// Refusal is the problem of the first row that has one, or nil.
func (p RosterPreview) Refusal() error {
	for _, row := range p.Rows {
		if row.Problem != "" {
			return row.fault()
		}
	}
	return nil
}
