package exports

import (
	"bytes"
	"context"
	"encoding/csv"
	"slices"
	"strconv"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/i18n"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/tournament"
	"github.com/damiera/damiera/tournament/roster"
)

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

// optional leaves the cell of a zero empty.
func optional(value int) string {
	if value == 0 {
		return ""
	}
	return strconv.Itoa(value)
}

func (t *sheet) bytes() ([]byte, error) { return CSV(t.lang, t.rows) }

// CSV writes rows as the spreadsheets of a language open them.
func CSV(lang i18n.Language, rows [][]string) ([]byte, error) {
	file := bytes.NewBufferString("\ufeff") // Excel needs the mark to read UTF-8.
	writer := csv.NewWriter(file)
	if writer.UseCRLF = true; lang.DecimalComma() {
		writer.Comma = ';'
	}
	err := writer.WriteAll(rows)
	return file.Bytes(), err
}

const csvType = "text/csv; charset=utf-8"

// StandingsCSV returns the standings, in a file that can also be imported as a roster.
func (s *Service) StandingsCSV(ctx context.Context, id string, lang i18n.Language) (events.File, error) {
	snap, err := s.reading.Read(ctx, id)
	if err != nil {
		return events.File{}, err
	}
	t := sheet{lang: lang}
	headings := []string{"csv.rank", "csv.name", "csv.account", "csv.club", "csv.rating", "csv.group", "csv.status",
		"csv.points", "csv.won", "csv.drawn", "csv.lost"}
	for _, tieBreak := range snap.Settings.TieBreaks {
		headings = append(headings, "csv.tie_break."+string(tieBreak))
	}
	beforeTally := len(headings)
	t.heading(append(headings, "csv.byes", "csv.forfeits_won", "csv.forfeits_lost", "csv.games_won", "csv.games_drawn", "csv.games_lost")...)
	for _, standing := range snap.Ranking() {
		row := snap.StandingView(standing, false)
		account := row.Player
		if row.Participant.Kind == storage.Guest {
			account = ""
		}
		cells := []string{
			strconv.Itoa(row.Rank), roster.Guard(row.Participant.Name), roster.Guard(account), roster.Guard(row.Club), optional(row.Rating),
			optional(row.Group), lang.T("csv.entry." + string(row.Status)), events.Decimal(lang, row.Points),
			strconv.Itoa(row.Won), strconv.Itoa(row.Drawn), strconv.Itoa(row.Lost),
		}
		for _, value := range row.TieBreaks {
			cells = append(cells, events.Decimal(lang, value.Value))
		}
		t.add(slices.Concat(cells, make([]string, beforeTally-len(cells)), tally(standing.Encounters))...)
	}
	body, err := t.bytes()
	return snap.Download("-standings.csv", csvType, body), err
}

// tally counts an entrant's byes, forfeits won and lost, and games won, drawn and lost.
func tally(encounters []tournament.Encounter) (cells []string) {
	var byes, forfeitsWon, forfeitsLost, won, drawn, lost int
	for _, enc := range encounters {
		switch {
		case enc.Opponent == "":
			byes++
		case enc.Forfeit && enc.Verdict == tournament.Won:
			forfeitsWon++
		case enc.Forfeit:
			forfeitsLost++
		}
		won, drawn, lost = won+enc.GamesWon, drawn+enc.GamesDrawn, lost+enc.GamesLost
	}
	for _, count := range []int{byes, forfeitsWon, forfeitsLost, won, drawn, lost} {
		cells = append(cells, strconv.Itoa(count))
	}
	return cells
}

// PairingsCSV returns every match that counts, with its result.
func (s *Service) PairingsCSV(ctx context.Context, id string, lang i18n.Language) (events.File, error) {
	snap, err := s.reading.Read(ctx, id)
	if err != nil {
		return events.File{}, err
	}
	t := sheet{lang: lang}
	t.heading("csv.stage", "csv.group", "csv.round", "csv.board", "csv.first", "csv.second",
		"csv.first_games", "csv.second_games", "csv.drawn_games", "csv.result", "csv.match", "csv.first_points", "csv.second_points")
	type seat struct {
		playerID string
		tournament.Slot
	}
	points := map[seat]string{}
	for _, row := range snap.Ranking() {
		for _, enc := range row.Encounters {
			points[seat{row.Entrant.ID, enc.Slot}] = events.Decimal(lang, enc.Points)
		}
	}
	for _, stored := range snap.Pairings {
		if stored.Voided {
			continue
		}
		p, second := snap.PairingView(stored), ""
		if p.Second != nil {
			second = p.Second.Name
		}
		t.add(lang.T("csv.stage."+string(p.Stage)), optional(p.Group), strconv.Itoa(p.Round), strconv.Itoa(p.Board),
			roster.Guard(p.First.Name), roster.Guard(second), strconv.Itoa(p.FirstGames), strconv.Itoa(p.SecondGames),
			strconv.Itoa(p.DrawnGames), lang.T("csv.result."+resultKey(p)), p.MatchID,
			points[seat{stored.FirstID, p.Slot}], points[seat{stored.SecondID, p.Slot}])
	}
	body, err := t.bytes()
	return snap.Download("-pairings.csv", csvType, body), err
}

func resultKey(p events.Pairing) string {
	switch {
	case p.Second == nil && p.Outcome == tournament.BothLose:
		return "absent"
	case p.Second == nil && p.Requested:
		return "requested_bye"
	case p.Second == nil:
		return "bye"
	case p.Outcome == "":
		return "open"
	case p.Forfeit && p.Outcome != tournament.Drawn:
		return string(p.Outcome) + "_forfeit"
	}
	return string(p.Outcome)
}
