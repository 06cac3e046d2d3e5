package roster

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// teamHeadings are read as details are. In Italian, a board is a "damiera".
//
//nolint:misspell // Half of the words are Italian.
var teamHeadings = []struct {
	field       Field
	keys, aides []string
}{
	{TeamField, strings.Fields(`squadra squadre team teams formazione equipe`),
		strings.Fields(`nome name denominazione di della la tua of the your appartenenza`)},
	{BoardField, strings.Fields(`damiera scacchiera tavolo tavola board brd bd bo ordine ord order posizione pos position`),
		strings.Fields(`n no nr num numero number di della in squadra team gioco schieramento formazione playing`)},
	{CaptainField, strings.Fields(`capitano capitana cap capit captain capt cpt ruolo role`),
		strings.Fields(`e di della squadra team nome name is the x si no`)},
}

// teamField is the one that a column's heading names, in a roster of teams, or empty.
func (t table) teamField(column int) Field {
	heading, _, _ := strings.Cut(t.header().cell(column), "(")
	if !t.ofTeams || strings.TrimSpace(heading) == "CAP" && t.holdsPostcodes(column) {
		return ""
	}
	said := words(strings.NewReplacer("º", "", "ª", "").Replace(heading))
	for _, h := range teamHeadings {
		if saysOnly(said, h.keys, h.aides) {
			return h.field
		}
	}
	return ""
}

// holdsPostcodes tells an Italian "CAP" from a captain.
func (t table) holdsPostcodes(column int) bool {
	return slices.ContainsFunc(t.records, func(r record) bool { return isNumber(r.cell(column)) && !isRowNumber(r.cell(column)) })
}

// placeTeamFields gives each of them to the first column that it heads, or to the last for the
// board, since an earlier "Pos." counts the lines. Without a header, the team is the text that repeats.
func (t table) placeTeamFields(fields []Field, body []record) {
	if !t.headed() {
		name, team := slices.Index(fields, NameField), slices.Index(fields, ClubField)
		if name >= 0 && team >= 0 {
			belowTitles := body[max(0, slices.IndexFunc(body, hasSeveralCells)):]
			if distinct(belowTitles, name) < distinct(belowTitles, team) {
				name, team = team, name
			}
			fields[name], fields[team] = NameField, TeamField
		}
		return
	}
	for i := range fields {
		field := t.teamField(i)
		earlier := slices.Index(fields, field)
		if field == "" || earlier >= 0 && field != BoardField {
			continue
		}
		if fields[i] = field; earlier >= 0 {
			fields[earlier] = Ignored
		}
	}
}

func distinct(records []record, column int) int {
	seen := map[string]bool{}
	for _, r := range records {
		seen[fold(r.cell(column))] = true
	}
	delete(seen, "")
	return len(seen)
}

var numberedSeat = regexp.MustCompile(`^(?:(?:giocatore|player|atleta|damiera|scacchiera|board)\d{1,2}|\d{1,2}[aoºª]?(?:giocatore|damiera|scacchiera))$`)

// teamsRunAcross reports whether a header has "Player 1", "Player 2" and so on, with a team on each line.
func (t table) teamsRunAcross() bool {
	return slices.ContainsFunc(t.records[:min(len(t.records), headerWithin)], func(r record) bool {
		return count(r.cells, func(cell string) bool { return numberedSeat.MatchString(fold(cell)) }) > 1 &&
			slices.ContainsFunc(r.cells, func(cell string) bool { return meaningOf(cell).field() == ClubField })
	})
}

// teamLines say to which team each line belongs.
type teamLines struct {
	of map[int]string
	// alone are the lines that hold nothing but a team's name.
	alone map[int]bool
	// titles are the lines of one cell above the first team of a roster without a header.
	titles []int
	// namedOnce says that no team's name is repeated down its lines, so that an empty cell stands for the one above.
	namedOnce bool
}

var (
	teamCaption = regexp.MustCompile(`^(?i)(?:(?:squadra|team)\s*:\s*(\S.*)|((?:squadra|team)\s.+?):?)$`)
	dittoMark   = regexp.MustCompile(`^(?i)(?:["“”„〃'’]+|idem|ditto)$`)
)

// findTeams reads every line, even one that is skipped, whose team the lines below it may share.
func (t table) findTeams(columns []Column) teamLines {
	holding := func(field Field) int {
		return slices.IndexFunc(columns, func(c Column) bool { return c.Field == field })
	}
	column := holding(TeamField)
	byCaptions := column < 0 && slices.ContainsFunc(t.records, func(r record) bool { return captionOf(r, -1) != "" })
	if column < 0 && !byCaptions {
		column = holding(ClubField)
	}
	found := teamLines{of: map[int]string{}, alone: map[int]bool{}, namedOnce: true}
	var current, above string
	var blank []int
	for i, r := range t.records {
		var cell string
		if column >= 0 {
			cell = r.cell(column)
		}
		kind, caption := t.furniture(i), captionOf(r, column)
		switch {
		case isRule(r) || kind == Header || kind == Total || t.headed() && i < t.headerAt && captionOf(r, -1) == "":
			continue
		case caption != "":
			found.alone[r.line], current, cell = true, caption, ""
		case cell == "":
			if blank = append(blank, r.line); current == "" && !t.headed() && i < headerWithin && !hasSeveralCells(r) {
				found.titles = append(found.titles, r.line)
			}
		case !dittoMark.MatchString(cell) && kind == "":
			found.namedOnce, current = found.namedOnce && fold(cell) != fold(above), cell
		}
		found.of[r.line], above = current, cell
	}
	if current == "" {
		found.titles = nil // With no team at all, they are players who lack one.
	}
	for _, line := range blank {
		if !found.namedOnce {
			delete(found.of, line) // Among lines that all name their team, it is a slip.
		}
	}
	return found
}

// captionOf is the team that a line of one cell names: in the teams' column, or after the word for a team.
func captionOf(r record, column int) string {
	filled := r.filled()
	if len(filled) != 1 || reserveWord.MatchString(fold(filled[0])) {
		return ""
	}
	if parts := teamCaption.FindStringSubmatch(filled[0]); parts != nil {
		return cmp.Or(parts[1], parts[2])
	}
	if column < 0 || strings.HasPrefix(filled[0], "# ") {
		return ""
	}
	return strings.TrimSuffix(r.cell(column), ":")
}
