package roster

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Membership is a row's place in a team.
type Membership struct {
	Team string
	// Board is the number that the file gives, among the team's players or among its reserves, or 0.
	Board            int
	Reserve, Captain bool
	// captainName is a cell of the captains' column that is no mark.
	captainName string
}

// The problems of a roster of teams.
const (
	NoTeam         Problem = "no_team"
	BadBoard       Problem = "bad_board"
	DuplicateBoard Problem = "duplicate_board"
	TwoCaptains    Problem = "two_captains"
	// UnknownCaptain is neither a mark nor the name of one of the team's players.
	UnknownCaptain Problem = "unknown_captain"
)

// Compare orders the players of a team: by board, then those without one, then the reserves likewise.
func (m Membership) Compare(other Membership) int {
	place := func(m Membership) int {
		const unnumbered, reserve = MaxRating + 1, 2 * (MaxRating + 1)
		if m.Reserve {
			return reserve + cmp.Or(m.Board, unnumbered)
		}
		return cmp.Or(m.Board, unnumbered)
	}
	return cmp.Compare(place(m), place(other))
}

// TeamKey is the same for a team's name in any case, with or without accents and punctuation.
func TeamKey(name string) string { return cmp.Or(fold(norm.NFKC.String(name)), name) }

//nolint:misspell // Half of the words are Italian.
var (
	nameMark    = regexp.MustCompile(`(?i)\s*(?:[(\[]\s*(?:(c|k|cap|capt|cpt|capitan[oa]|captain)|r|ris|res|riserva|reserve)\.?\s*[)\]]|(©))`)
	reserveWord = regexp.MustCompile(`^(?:(\d{1,2})[aoºª]?)?(?:r|ris|riserva|riserve|res|reserve|reserves|sub)(\d{1,2})?$`)
	boardNumber = regexp.MustCompile(`^(?:damiera|scacchiera|tavolo|board)?(\d{1,4})(?:[aoºª]|st|nd|rd|th)?(?:damiera|scacchiera|tavolo|board)?$`)
	romanBoards = strings.Fields(`i ii iii iv v vi vii viii ix x`)

	captainMarks = strings.Fields(`x v c k s y si yes ok 1 true vero cap capt cpt capitano capitana captain`)
	otherRoles   = strings.Fields(`n no 0 false falso g t giocatore giocatrice atleta titolare player vice vicecapitano vicecaptain`)
)

// takeMarks returns a record without the "(C)" or "(R)" beside its name.
func (row *Row) takeMarks(r record, columns []Column) record {
	r.cells = slices.Clone(r.cells)
	for i, cell := range r.cells {
		if field := columns[i].Field; field != NameField && field != AccountField {
			continue
		}
		for _, mark := range nameMark.FindAllStringSubmatch(cell, -1) {
			captain := mark[1]+mark[2] != ""
			row.Captain, row.Reserve = row.Captain || captain, row.Reserve || !captain
		}
		r.cells[i] = strings.TrimSpace(nameMark.ReplaceAllString(cell, ""))
	}
	return r
}

// typedMark is a listMark that may lack its space, or be a sheet's cell.
var typedMark = regexp.MustCompile(`^\s*(?:\d{1,2}[.)\t]|[-*•]\s)`)

// TypedPlayer reads a line of a team typed by hand: a name, perhaps after a list's number and with a captain's mark.
func TypedPlayer(line string) (name string, captain bool) {
	var row Row
	marked := record{cells: []string{tidy(typedMark.ReplaceAllString(line, ""))}}
	name = row.takeMarks(marked, []Column{{Field: NameField}}).cells[0]
	return name, row.Captain
}

func (row *Row) readMembership(team, board, captain string) {
	if row.Team = row.check(team); row.Team == "" {
		row.refuse(NoTeam, cmp.Or(row.Name, row.Account))
	}
	row.readBoard(board)
	switch word := fold(wholeNumber(captain)); {
	case slices.Contains(captainMarks, word), word == "" && strings.ContainsAny(captain, "*✓✔☑✅©•+"):
		row.Captain = true
	case reserveWord.MatchString(word):
		row.Reserve = true
	case word != "" && !slices.Contains(otherRoles, word):
		row.captainName = shorten(tidy(captain))
	}
}

func (row *Row) readBoard(cell string) {
	word := fold(wholeNumber(cell))
	reserve, number := reserveWord.FindStringSubmatch(word), boardNumber.FindStringSubmatch(word)
	switch {
	case slices.Contains(unrated, word):
	case scientificPattern.MatchString(cell):
		row.Board, _ = parseRating(cell) // One that is too large orders nothing.
	case reserve != nil:
		row.Reserve = true
		row.Board, _ = strconv.Atoi(cmp.Or(reserve[1], reserve[2])) // Without a number it is 0.
	case number != nil && len(digits.FindAllString(wholeNumber(cell), 2)) == 1:
		row.Board, _ = strconv.Atoi(number[1]) // It is a few digits.
	default:
		if row.Board = slices.Index(romanBoards, word) + 1; row.Board == 0 {
			row.refuse(BadBoard, cell)
		}
	}
}

// wholeNumber takes off the decimals that a spreadsheet has added to one, and leaves any other cell.
func wholeNumber(cell string) string {
	if number := formattedNumber.FindStringSubmatch(cell); number != nil {
		return number[1]
	}
	return cell
}

// checkTeams spells each team as its first line does, and finds its captain and what its lines say twice.
func (r *Roster) checkTeams() {
	teams := map[string][]*Row{}
	for i := range r.Lines {
		if row := &r.Lines[i].Row; !r.Lines[i].LeftOut && row.Team != "" {
			teams[TeamKey(row.Team)] = append(teams[TeamKey(row.Team)], row)
		}
	}
	for _, rows := range teams {
		markNamedCaptains(rows)
		taken, captains := map[Membership]bool{}, 0
		for _, row := range rows {
			row.Team = rows[0].Team
			seat := Membership{Board: row.Board, Reserve: row.Reserve}
			if row.Board > 0 && taken[seat] {
				row.refuse(DuplicateBoard, row.Team)
			}
			if taken[seat] = true; !row.Captain {
				continue
			}
			if captains++; captains > 1 {
				row.refuse(TwoCaptains, row.Team)
			}
		}
	}
}

func markNamedCaptains(rows []*Row) {
	byName := map[string]*Row{}
	for _, row := range rows {
		byName[NameKey(row.Name)], byName[NameKey(row.Account)] = row, row
	}
	for _, row := range rows {
		if row.captainName == "" {
			continue
		}
		if named := byName[NameKey(row.captainName)]; named != nil {
			named.Captain = true
		} else {
			row.refuse(UnknownCaptain, row.captainName)
		}
		row.captainName = ""
	}
}
