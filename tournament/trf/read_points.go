package trf

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/damiera/damiera/internal/platform/textenc"
	"github.com/damiera/damiera/tournament/swiss"
)

// A pointsKind is a result that can have its own value, by its code in record XXS.
type pointsKind string

const (
	whiteWin     pointsKind = "WW"
	blackWin     pointsKind = "BW"
	whiteDraw    pointsKind = "WD"
	blackDraw    pointsKind = "BD"
	whiteLoss    pointsKind = "WL"
	blackLoss    pointsKind = "BL"
	forfeitWin   pointsKind = "FW"
	forfeitLoss  pointsKind = "FL"
	zeroBye      pointsKind = "ZPB"
	halfBye      pointsKind = "HPB"
	fullBye      pointsKind = "FPB"
	allocatedBye pointsKind = "PAB"
	unknownGame  pointsKind = "X"
)

var (
	wins     = []pointsKind{whiteWin, blackWin, forfeitWin, fullBye}
	draws    = []pointsKind{whiteDraw, blackDraw, halfBye}
	losses   = []pointsKind{whiteLoss, blackLoss}
	absences = []pointsKind{zeroBye, forfeitLoss}
)

// pointsSymbols says what each symbol of record 162, of XXS and of the BB records sets.
var pointsSymbols = map[string][]pointsKind{
	"W": wins, "BBW": wins, "WW": {whiteWin}, "BW": {blackWin}, "FW": {forfeitWin}, "FPB": {fullBye}, "F": {fullBye},
	"D": draws, "BBD": draws, "WD": {whiteDraw}, "BD": {blackDraw}, "HPB": {halfBye}, "H": {halfBye},
	"L": losses, "BBL": losses, "WL": {whiteLoss}, "BL": {blackLoss},
	"A": absences, "Z": absences, "ZPB": {zeroBye}, "BBZ": {zeroBye}, "FL": {forfeitLoss}, "BBF": {forfeitLoss},
	"P": {allocatedBye}, "U": {allocatedBye}, "PAB": {allocatedBye}, "BBU": {allocatedBye},
	"X": {unknownGame},
}

// A pointsSetting is one symbol of a record, with its value.
type pointsSetting struct {
	kinds  []pointsKind
	points swiss.Points
	line   int
}

// pointsTable holds the last setting of each kind.
type pointsTable map[pointsKind]pointsSetting

var (
	pointsSymbol = regexp.MustCompile(`^([A-Za-z]+)[\s=]*([^\sA-Za-z]+)\s*`)
	pointsValue  = regexp.MustCompile(`^\d{0,4}([.,]\d0*)?$`)
)

const (
	unstated       swiss.Points = -1
	maxRoundPoints              = 100 * swiss.Point
)

func parsePoints(text string) (swiss.Points, error) {
	value, err := textenc.ParseDecimal("0" + text) // Nothing counts as zero.
	if err != nil || !pointsValue.MatchString(text) {
		return 0, swiss.Because("not_points", "%q is not a number of points, such as 4.5", text)
	}
	return swiss.Points(math.Round(value * float64(swiss.Point))), nil
}

// pointSystem hands each setting of a record to set.
func (r *reader) pointSystem(text string, set func(pointsKind, pointsSetting) error) error {
	for text != "" {
		parts := pointsSymbol.FindStringSubmatch(text)
		if parts == nil {
			return swiss.Because("not_points_setting", "%q is not a symbol and its points, such as W 2.0", text)
		}
		text = text[len(parts[0]):]
		kinds, ok := pointsSymbols[strings.ToUpper(parts[1])]
		if !ok {
			return swiss.Because("not_points_symbol", "%q is not a symbol of a point system: use W, D, L, A or P", parts[1])
		}
		points, err := parsePoints(parts[2])
		if err != nil {
			return err
		}
		if points > maxRoundPoints {
			return swiss.Because("points_too_high", "a round cannot be worth more than %v points", maxRoundPoints)
		}
		for _, kind := range kinds {
			if err := set(kind, pointsSetting{kinds, points, r.line}); err != nil {
				return err
			}
		}
	}
	return nil
}

// state is for record 162 and the BB records, whose order means nothing: the
// narrower symbol holds, and two as narrow must agree.
func (t pointsTable) state(kind pointsKind, setting pointsSetting) error {
	earlier, set := t[kind]
	if set && len(earlier.kinds) == len(setting.kinds) && earlier.points != setting.points {
		return twoValues(kind, earlier.points, setting.points)
	}
	if !set || len(setting.kinds) < len(earlier.kinds) {
		t[kind] = setting
	}
	return nil
}

// override is for XXS, in which the later symbol holds.
func (t pointsTable) override(kind pointsKind, setting pointsSetting) error {
	t[kind] = setting
	return nil
}

func twoValues(kind pointsKind, a, b swiss.Points) *swiss.Reason {
	var result *swiss.Reason
	switch kind {
	case whiteWin, blackWin:
		result = swiss.Because("win", "a win")
	case whiteDraw, blackDraw:
		result = swiss.Because("draw", "a draw")
	case whiteLoss, blackLoss:
		result = swiss.Because("loss", "a loss")
	default:
		result = swiss.Because("unplayed", "a round without a game (%s)", kind)
	}
	return swiss.Because("two_values", "%v is worth both %v and %v points", result, a, b)
}

func (t pointsTable) value(kind pointsKind, otherwise swiss.Points) swiss.Points {
	if setting, set := t[kind]; set {
		return setting.points
	}
	return otherwise
}

func (r *reader) pointsFor(kind pointsKind, otherwise swiss.Points) swiss.Points {
	return r.xxs.value(kind, r.points.value(kind, otherwise))
}

// settleScoring lets XXS refine the other records for rounds without a game.
// The allocated bye follows a win in those, but stays at 1 in XXS.
func (r *reader) settleScoring() error {
	const point, half = swiss.Point, swiss.Point / 2
	var played [3]swiss.Points
	for i, kinds := range [][]pointsKind{wins, draws, losses} {
		usual := []swiss.Points{point, half, 0}[i]
		for _, kind := range kinds[:2] {
			if stated, set := r.points[kind]; set && r.pointsFor(kind, usual) != stated.points {
				return refusal(Contradiction, r.xxs[kind].line, twoValues(kind, stated.points, r.xxs[kind].points))
			}
		}
		white, black := kinds[0], kinds[1]
		if played[i] = r.pointsFor(white, usual); played[i] != r.pointsFor(black, usual) {
			line := max(r.xxs[white].line, r.xxs[black].line, r.points[white].line, r.points[black].line)
			return refusal(Unsupported, line,
				swiss.Because("points_by_colour", "points that depend on the colour are not supported: %s differs from %s", white, black))
		}
	}
	win := played[0]
	r.file.Event.Scoring = swiss.Scoring{
		Win: win, Draw: played[1], Loss: played[2], ForfeitLoss: r.pointsFor(forfeitLoss, 0), Absence: r.pointsFor(zeroBye, 0),
		HalfBye: r.pointsFor(halfBye, half), AllocatedBye: r.pointsFor(allocatedBye, r.points.value(whiteWin, point)),
		ForfeitWinShort: win - r.pointsFor(forfeitWin, point), FullByeShort: win - r.pointsFor(fullBye, point),
	}
	return nil
}

// checkPoints lets the stated points include the byes announced for later
// rounds, or leave out a round that is still being played.
func (r *reader) checkPoints() error {
	event := r.file.Event
	paired := event.PairedRounds()
	inPlay := slices.ContainsFunc(event.Players, func(p swiss.Player) bool { return p.Result(paired).Outcome == swiss.Pending })
	for i, p := range event.Players {
		earned := event.Score(p, paired)
		allowed := []swiss.Points{unstated, earned, event.Score(p, paired+1), event.Score(p, len(p.Results))}
		// Some programs state the score by which the next round is paired.
		allowed = append(allowed, earned+p.VirtualIn(paired+1))
		if inPlay {
			allowed = append(allowed, event.Score(p, paired-1))
		}
		if p.Result(paired).Outcome == swiss.Pending {
			allowed = append(allowed, earned+r.pointsFor(unknownGame, event.Scoring.Draw))
		}
		if stated := r.players[i].points; !slices.Contains(allowed, stated) {
			return refusal(WrongPoints, r.players[i].line, swiss.Because("wrong_points",
				"player %d has %v points, but the results make %v, at %v for a win and %v for a draw (record 162 sets these)",
				p.Number, stated, earned, event.Scoring.Win, event.Scoring.Draw))
		}
	}
	return nil
}
