package trf

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/damiera/damiera/tournament/swiss"
)

// Write writes a valid event as TRF26. Names are cut to the 33 columns of their
// field, and ranks follow those of the file's tie-breaks that package swiss knows.
// An event with more games than a file holds is refused with a *swiss.Reason.
func Write(destination io.Writer, f *File) error {
	ranks, err := f.ranks()
	if err != nil {
		return err
	}
	e, err := spreadGames(f.Event)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(destination)
	for _, line := range f.headers(e) {
		writeLine(out, line)
	}
	paired := e.PairedRounds()
	for _, p := range e.Players {
		writeLine(out, playerRecord(p, e.Score(p, paired), ranks[p.Number], paired))
	}
	for _, line := range append(byeRecords(e, paired), boostRecords(e)...) {
		writeLine(out, line)
	}
	for _, p := range e.Prohibitions {
		if p.LastRound == 0 {
			p.LastRound = max(p.FirstRound, e.Rounds, 1)
			if e.Rounds == 0 {
				p.LastRound = maxRoundField
			}
		}
		writeLine(out, fmt.Sprintf("260 %03d %03d%s", max(p.FirstRound, 1), p.LastRound, numberList(p.Players)))
	}
	return out.Flush()
}

// writeLine leaves errors to the writer's Flush.
func writeLine(out *bufio.Writer, line string) {
	_, _ = out.WriteString(strings.TrimRight(line, " ") + "\r\n")
}

func (f *File) ranks() (map[int]int, error) {
	var tieBreaks []swiss.TieBreak
	for _, code := range f.TieBreaks {
		if tieBreak, err := swiss.ParseTieBreak(code); err == nil {
			tieBreaks = append(tieBreaks, tieBreak)
		}
	}
	rows, err := f.Event.Standings(tieBreaks)
	ranks := make(map[int]int, len(rows))
	for _, row := range rows {
		ranks[row.Number] = row.Rank
	}
	return ranks, err
}

// systemRecords keep other programs from pairing rounds of several games as single ones.
func systemRecords(e swiss.Event) []string {
	if e.Games > 1 {
		return []string{"192 " + customSwiss, "XXG " + strconv.Itoa(e.Games)}
	}
	if _, baku := e.FollowsBaku(); baku {
		return []string{"192 " + dutch + bakuSuffix}
	}
	return []string{"192 " + dutch}
}

// headers takes the file's event with its games spread.
func (f *File) headers(e swiss.Event) []string {
	s := e.Scoring
	lines := []string{"012 " + oneLine(f.Name), "062 " + strconv.Itoa(len(e.Players))}
	if e.Rounds > 0 {
		lines = append(lines, "142 "+strconv.Itoa(e.Rounds))
	}
	lines = append(lines, "152 "+strings.ToUpper(colorCodes[e.FirstColor()]), pointsRecord(s))
	lines = append(lines, systemRecords(f.Event)...)
	if s.HalfBye != s.Draw || s.ForfeitLoss != s.Absence {
		// Record 162 has no symbol for these.
		lines = append(lines, fmt.Sprintf("XXS HPB=%.1f FL=%.1f", s.HalfBye.Float(), s.ForfeitLoss.Float()))
	}
	if s.ForfeitWinShort != 0 || s.FullByeShort != 0 {
		lines = append(lines, fmt.Sprintf("XXS FW=%.1f FPB=%.1f", s.Of(swiss.ForfeitWin).Float(), s.Of(swiss.FullBye).Float()))
	}
	if len(f.TieBreaks) > 0 {
		lines = append(lines, "202 "+oneLine(strings.Join(f.TieBreaks, ",")))
	}
	return lines
}

// pointsRecord leaves out what is usual, since bbpPairings 6.0.0 refuses symbol A.
func pointsRecord(s swiss.Scoring) string {
	record := fmt.Sprintf("162  W%4.1f    D%4.1f", s.Win.Float(), s.Draw.Float())
	add := func(symbol string, points, usual swiss.Points) {
		if points != usual {
			record += fmt.Sprintf("    %s%4.1f", symbol, points.Float())
		}
	}
	add("L", s.Loss, 0)
	add("A", s.Absence, 0)
	add("P", s.AllocatedBye, s.Win)
	return record
}

// oneLine keeps a text from starting a record of its own.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.IsSpace(r) {
			return ' '
		}
		return r
	}, text)
}

func playerRecord(p swiss.Player, points swiss.Points, rank, rounds int) string {
	line := columns(fmt.Sprintf("%-*s", firstRoundColumn-1, "001"))
	line.setRight(numberField, strconv.Itoa(p.Number))
	copy(line[nameField.first-1:nameField.last], columns(oneLine(p.Name)))
	if p.Rating > 0 {
		line.setRight(ratingField, strconv.Itoa(p.Rating))
	}
	line.setRight(pointsField, points.String())
	line.setRight(pointsField, fmt.Sprintf("%.1f", points.Float()))
	line.setRight(rankField, strconv.Itoa(rank))

	var record strings.Builder
	record.WriteString(string(line))
	for round := 1; round <= max(rounds, len(p.Results)); round++ {
		result, opponent := p.Result(round), "0000"
		// Of the rounds to come, only a bye given in advance has no record of its own.
		if round > rounds && !result.Outcome.Paired() {
			record.WriteString(strings.Repeat(" ", roundWidth))
			continue
		}
		if result.Opponent != 0 {
			opponent = strconv.Itoa(result.Opponent)
		}
		fmt.Fprintf(&record, "  %4s %s %1s", opponent, colorCodes[result.Color], outcomeCodes[result.Outcome])
	}
	return record.String()
}

// setRight fills a field from the right, unless the text would not fit.
func (c columns) setRight(s span, text string) {
	if len(text) <= s.last-s.first+1 {
		copy(c[s.last-len(text):], columns(text))
	}
}

// byeRecords announces who is left out of the rounds not yet paired.
func byeRecords(e swiss.Event, paired int) (lines []string) {
	last := e.Rounds
	if last == 0 {
		last = swiss.MaxRounds
	}
	for round := paired + 1; round <= last; round++ {
		for _, outcome := range []swiss.Outcome{swiss.FullBye, swiss.HalfBye, swiss.Absent} {
			var numbers []int
			for _, p := range e.Players {
				if round <= len(p.Results) && p.Result(round).Outcome == outcome {
					numbers = append(numbers, p.Number)
				}
			}
			if len(numbers) > 0 {
				lines = append(lines, fmt.Sprintf("240 %s %03d%s", outcomeCodes[outcome], round, numberList(numbers)))
			}
		}
	}
	return lines
}

func numberList(numbers []int) string {
	var list strings.Builder
	for _, n := range numbers {
		fmt.Fprintf(&list, " %4d", n)
	}
	return list.String()
}
