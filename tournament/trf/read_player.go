package trf

import (
	"strings"
	"unicode/utf8"

	"github.com/damiera/damiera/tournament/swiss"
)

// A playerLine is what a player record holds besides the swiss.Player.
type playerLine struct {
	line   int
	points swiss.Points
}

// maxRating is the most that the field holds.
const maxRating = 9999

// outcomesByCode also has the letters of unrated games, and the marks of a result that is not known.
var outcomesByCode = func() map[string]swiss.Outcome {
	outcomes := map[string]swiss.Outcome{"W": swiss.Win, "D": swiss.Draw, "L": swiss.Loss, "?": swiss.Pending, "*": swiss.Pending}
	for outcome, code := range outcomeCodes {
		outcomes[strings.TrimSpace(code)] = outcome
	}
	return outcomes
}()

// columns is a line, one rune a column.
type columns []rune

func (c columns) field(s span) string {
	return strings.TrimSpace(string(c[min(s.first-1, len(c)):min(s.last, len(c))]))
}

// checkGaps catches fields that have slipped, which could otherwise be misread.
func (c columns) checkGaps(gaps ...int) error {
	for _, column := range gaps {
		if found := c.field(span{column, column}); found != "" {
			return swiss.Because("out_of_line", "the fields are out of line: column %d should be blank, but holds %q", column, found)
		}
	}
	return nil
}

func (r *reader) player(line string) error {
	switch {
	case len(r.players) == swiss.MaxPlayers:
		return swiss.Because("too_many_players", "an event has at most %d players", swiss.MaxPlayers)
	case strings.Contains(line, "\t"):
		return swiss.Because("tab", "a player record is laid out with spaces, but this one has a tab")
	case utf8.RuneCountInString(line) >= firstRoundColumn+roundWidth*swiss.MaxRounds:
		return swiss.Because("too_many_rounds", "an event has at most %d rounds", swiss.MaxRounds)
	}
	player, points, err := columns(line).player()
	if err != nil {
		var retryErr error
		if player, points, retryErr = widenName(line).player(); retryErr != nil {
			return err
		}
	}
	r.file.Event.Players = append(r.file.Event.Players, player)
	r.players = append(r.players, playerLine{r.line, points})
	return nil
}

// widenName repairs the line of a program that pads names by bytes, not characters.
func widenName(line string) columns {
	if len(line) <= nameField.last {
		return columns(line)
	}
	head, tail := line[:nameField.last], line[nameField.last:]
	return columns(head + strings.Repeat(" ", len(head)-utf8.RuneCountInString(head)) + tail)
}

func (c columns) player() (p swiss.Player, points swiss.Points, err error) {
	if err := c.checkGaps(numberField.first-1, numberField.last+1, nameField.last+1, ratingField.last+1,
		pointsField.first-1, pointsField.last+1); err != nil {
		return p, 0, err
	}
	if p.Number, err = number(c.field(numberField), theNumber, 1, swiss.MaxPlayers); err != nil {
		return p, 0, err
	}
	p.Name = c.field(nameField)
	if rating := c.field(ratingField); rating != "" {
		if p.Rating, err = number(rating, theRating, 0, maxRating); err != nil {
			return p, 0, err
		}
	}
	points = unstated
	if text := c.field(pointsField); text != "" {
		if points, err = parsePoints(text); err != nil {
			return p, 0, err
		}
	}
	for column := firstRoundColumn; column <= len(c); column += roundWidth {
		result, err := c.result(column)
		if err != nil {
			return p, 0, swiss.Because("player_round", "player %d, round %d: %v", p.Number, len(p.Results)+1, err)
		}
		p.Results = append(p.Results, result)
	}
	return p, points, nil
}

func (c columns) result(start int) (result swiss.Result, err error) {
	if err := c.checkGaps(start, start+1, start+6, start+8); err != nil {
		return result, err
	}
	opponent := c.field(span{start + 2, start + 5})
	color, code := c.field(span{start + 7, start + 7}), c.field(span{start + 9, start + 9})
	if opponent+color+code == "" {
		return swiss.Result{Outcome: swiss.Available}, nil
	}
	if opponent != "" {
		if result.Opponent, err = number(opponent, theOpponent, 0, swiss.MaxPlayers); err != nil {
			return result, err
		}
	}
	switch strings.ToLower(color) {
	case colorCodes[swiss.White]:
		result.Color = swiss.White
	case colorCodes[swiss.Black]:
		result.Color = swiss.Black
	case colorCodes[swiss.NoColor], "":
	default:
		return result, swiss.Because("bad_colour", "the colour is %q, not w, b or -", color)
	}
	var known bool
	if result.Outcome, known = outcomesByCode[strings.ToUpper(code)]; !known {
		return result, swiss.Because("bad_result", "the result is %q, not one of 1 = 0 + - W D L H F U Z", code)
	}
	if result.Opponent == 0 && (result.Outcome == swiss.Pending || result.Outcome == swiss.ForfeitLoss) {
		return swiss.Result{Outcome: swiss.Absent}, nil
	}
	return result, nil
}
