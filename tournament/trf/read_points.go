package trf

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/damiera/damiera/tournament/swiss"
)

// A pointsKind is one value of a swiss.Scoring, named for messages.
type pointsKind string

const (
	win          pointsKind = "a win"
	draw         pointsKind = "a draw"
	loss         pointsKind = "a loss"
	forfeitLoss  pointsKind = "a forfeit loss"
	zeroBye      pointsKind = "an absence"
	anyAbsence   pointsKind = "an absence or a forfeit loss"
	halfBye      pointsKind = "a half-point bye"
	allocatedBye pointsKind = "the allocated bye"
	unknownGame  pointsKind = "an unknown result"
)

// pointsKinds holds the symbols of record 162, of XXS and of the BB records.
var pointsKinds = map[string]pointsKind{
	"W": win, "WW": win, "BW": win, "FW": win, "FPB": win, "BBW": win,
	"D": draw, "WD": draw, "BD": draw, "BBD": draw,
	"L": loss, "WL": loss, "BL": loss, "BBL": loss,
	"A": anyAbsence, "ZPB": zeroBye, "BBZ": zeroBye, "FL": forfeitLoss, "BBF": forfeitLoss,
	"P": allocatedBye, "PAB": allocatedBye, "BBU": allocatedBye,
	"HPB": halfBye, "X": unknownGame,
}

var (
	pointsSetting = regexp.MustCompile(`^([A-Za-z]+)[\s=]*([^\sA-Za-z]+)\s*`)
	pointsValue   = regexp.MustCompile(`^(\d{0,4})(?:[.,](\d)0*)?$`)
)

const (
	unstated       swiss.Points = -1
	maxRoundPoints swiss.Points = 100*swiss.Point - 1
)

func parsePoints(text string) (swiss.Points, error) {
	parts := pointsValue.FindStringSubmatch(text)
	if parts == nil {
		return 0, fmt.Errorf("%q is not a number of points, such as 4.5", text)
	}
	// The pattern leaves only digits or nothing, which counts as zero.
	whole, _ := strconv.Atoi(parts[1])
	tenths, _ := strconv.Atoi(parts[2])
	return swiss.Points(whole)*swiss.Point + swiss.Points(tenths), nil
}

func (r *reader) pointSystem(text string) error {
	for text != "" {
		setting := pointsSetting.FindStringSubmatch(text)
		if setting == nil {
			return fmt.Errorf("%q is not a symbol and its points, such as W 2.0", text)
		}
		text = text[len(setting[0]):]
		kind, ok := pointsKinds[strings.ToUpper(setting[1])]
		if !ok {
			return fmt.Errorf("%q is not a symbol of a point system: use W, D, L, A or P", setting[1])
		}
		points, err := parsePoints(setting[2])
		if err != nil {
			return err
		}
		if points > maxRoundPoints {
			return fmt.Errorf("%s cannot be worth more than %v points", kind, maxRoundPoints)
		}
		if earlier, set := r.points[kind]; set && earlier != points {
			return fmt.Errorf("%s is worth both %v and %v points", kind, earlier, points)
		}
		r.points[kind] = points
	}
	return nil
}

func (r *reader) scoring() swiss.Scoring {
	value := func(kind pointsKind, otherwise swiss.Points) swiss.Points {
		if points, set := r.points[kind]; set {
			return points
		}
		return otherwise
	}
	s := swiss.NewScoring(value(win, swiss.Point), value(draw, swiss.Point/2), value(loss, 0))
	s.Absence = value(zeroBye, value(anyAbsence, 0))
	s.ForfeitLoss = value(forfeitLoss, value(anyAbsence, 0))
	s.HalfBye = value(halfBye, s.HalfBye)
	s.AllocatedBye = value(allocatedBye, s.AllocatedBye)
	return s
}
