package events

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/i18n"
	"github.com/damiera/damiera/internal/paging"
	"github.com/damiera/damiera/internal/storage"
)

// maxExportedActs bounds the log in an export.
const maxExportedActs = 100_000

// File is a download.
type File struct {
	Name, ContentType string
	Body              []byte
}

func (s *state) file(suffix, contentType string, body []byte) File {
	return File{Name: "tournament-" + s.row.ID + suffix, ContentType: contentType, Body: body}
}

// sheet is a CSV file as the spreadsheets of one language open it.
type sheet struct {
	lang i18n.Language
	rows [][]string
}

func (t *sheet) heading(keys ...string) {
	for i, key := range keys {
		keys[i] = t.lang.T(key)
	}
	t.add(keys...)
}

func (t *sheet) add(cells ...string) { t.rows = append(t.rows, cells) }

// text keeps a spreadsheet from running what someone typed as a formula. The
// guard also follows each separator, in case the file is split by the other one.
func text(typed string) string {
	var guarded strings.Builder
	cellStarts := true
	for _, r := range typed {
		if cellStarts && strings.ContainsRune("=+-@＝＋－＠", r) {
			guarded.WriteByte('\'')
		}
		guarded.WriteRune(r)
		cellStarts = r == ',' || r == ';' || cellStarts && (r == ' ' || r == '"')
	}
	return guarded.String()
}

func decimal(lang i18n.Language, value float64) string {
	digits := strconv.FormatFloat(value, 'f', -1, 64)
	if lang == i18n.Italian {
		return strings.Replace(digits, ".", ",", 1)
	}
	return digits
}

// optional leaves the cell of a zero empty.
func optional(value int) string {
	if value == 0 {
		return ""
	}
	return strconv.Itoa(value)
}

func (t *sheet) bytes() ([]byte, error) {
	file := bytes.NewBufferString("\ufeff") // Excel needs the mark to read UTF-8.
	writer := csv.NewWriter(file)
	if writer.UseCRLF = true; t.lang == i18n.Italian {
		writer.Comma = ';'
	}
	err := writer.WriteAll(t.rows)
	return file.Bytes(), err
}

const csvType = "text/csv; charset=utf-8"

// StandingsCSV returns the standings, in a file that can also be imported as a roster.
func (s *Service) StandingsCSV(ctx context.Context, id string, lang i18n.Language) (File, error) {
	sc, err := s.show(ctx, id, nil)
	if err != nil {
		return File{}, err
	}
	t := sheet{lang: lang}
	headings := []string{"csv.rank", "csv.name", "csv.account", "csv.club", "csv.rating", "csv.group", "csv.status",
		"csv.points", "csv.won", "csv.drawn", "csv.lost"}
	for _, tieBreak := range sc.settings.TieBreaks {
		headings = append(headings, "csv.tie_break."+string(tieBreak))
	}
	t.heading(headings...)
	for _, row := range sc.standingViews(sc.standings(), false) {
		account := row.Player
		if row.Participant.Kind == storage.Guest {
			account = ""
		}
		cells := []string{
			strconv.Itoa(row.Rank), text(row.Participant.Name), text(account), text(row.Club), optional(row.Rating),
			optional(row.Group), lang.T("csv.entry." + string(row.Status)), decimal(lang, row.Points),
			strconv.Itoa(row.Won), strconv.Itoa(row.Drawn), strconv.Itoa(row.Lost),
		}
		for _, value := range row.TieBreaks {
			cells = append(cells, decimal(lang, value.Value))
		}
		t.add(append(cells, make([]string, len(headings)-len(cells))...)...)
	}
	body, err := t.bytes()
	return sc.file("-standings.csv", csvType, body), err
}

// PairingsCSV returns every match that counts, with its result.
func (s *Service) PairingsCSV(ctx context.Context, id string, lang i18n.Language) (File, error) {
	sc, err := s.show(ctx, id, nil)
	if err != nil {
		return File{}, err
	}
	t := sheet{lang: lang}
	t.heading("csv.stage", "csv.group", "csv.round", "csv.board", "csv.first", "csv.second",
		"csv.first_games", "csv.second_games", "csv.drawn_games", "csv.result", "csv.match")
	for _, stored := range sc.pairings {
		if stored.Voided {
			continue
		}
		p, second, result := sc.pairingView(stored), "", "bye"
		if p.Second != nil {
			second, result = p.Second.Name, string(p.Outcome)
		}
		if result == "" {
			result = "open"
		} else if p.Forfeit && p.Second != nil {
			result += "_forfeit"
		}
		t.add(lang.T("csv.stage."+string(p.Stage)), optional(p.Group), strconv.Itoa(p.Round), strconv.Itoa(p.Board),
			text(p.First.Name), text(second), strconv.Itoa(p.FirstGames), strconv.Itoa(p.SecondGames),
			strconv.Itoa(p.DrawnGames), lang.T("csv.result."+result), p.MatchID)
	}
	body, err := t.bytes()
	return sc.file("-pairings.csv", csvType, body), err
}

// ExportJSON returns everything public about a tournament but its games' moves.
func (s *Service) ExportJSON(ctx context.Context, id string) (File, error) {
	var export struct {
		Tournament Tournament `json:"tournament"`
		Entries    []Entry    `json:"entries"`
		Pairings   []Pairing  `json:"pairings"`
		Standings  []Standing `json:"standings"`
		Log        []LogEntry `json:"log"`
	}
	sc, err := s.show(ctx, id, func(r storage.Reader, sc *scene) (err error) {
		if export.Tournament, err = s.describe(r, sc, auth.Actor{}); err == nil {
			export.Log, err = sc.log(r, "", paging.Window{Size: maxExportedActs})
		}
		return err
	})
	if err != nil {
		return File{}, err
	}
	export.Entries, export.Pairings = sc.entryViews(), sc.pairingViews(sc.pairings)
	// Results and shares repeat the pairings, several times over.
	export.Standings = sc.standingViews(sc.standings(), false)
	body, err := json.Marshal(export)
	return sc.file(".json", "application/json", body), err
}
