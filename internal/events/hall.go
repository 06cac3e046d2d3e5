package events

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/localtime"
)

// Limits of what a notice says.
const (
	MaxVenue       = 200
	MaxHallLine    = 200
	MaxArbiters    = 10
	MaxArbiterName = 80
	MaxTimedRounds = 40

	firstYear, lastYear = 2000, 2200
)

// Hall is what an event's notice says. None of it affects play.
type Hall struct {
	Venue      string      `json:"venue,omitempty" doc:"The room and its address, in up to 200 characters."`
	Arbiters   []string    `json:"arbiters,omitempty" doc:"Up to 10 names of 80 characters, the chief arbiter first."`
	Timetable  []RoundTime `json:"timetable,omitempty" doc:"When rounds 1 to 40 are to begin. It starts none of them."`
	TimeZone   string      `json:"time_zone,omitempty" doc:"Such as Europe/Rome. Pages give the timetable in it, or else in each reader's."`
	RateOfPlay string      `json:"rate_of_play,omitempty" doc:"In words, in up to 200 characters."`
	Fee        string      `json:"fee,omitempty" doc:"In words, in up to 200 characters. No payment is taken."`
	// Emptied tells a hall that was given empty from one that was left out, which an update keeps.
	Emptied bool `json:"-"`
}

// RoundTime is a line of a timetable.
type RoundTime struct {
	Round int       `json:"round"`
	At    time.Time `json:"at"`
}

// IsZero reports whether the hall says nothing.
func (h Hall) IsZero() bool {
	return h.Venue == "" && h.RateOfPlay == "" && h.Fee == "" && len(h.Arbiters)+len(h.Timetable) == 0
}

// UnmarshalJSON sets Emptied too.
func (h *Hall) UnmarshalJSON(data []byte) error {
	type plain Hall
	err := json.Unmarshal(data, (*plain)(h))
	h.Emptied = h.IsZero()
	return err
}

// TimeOf is when the timetable has a round begin, or nil.
func (h Hall) TimeOf(round int) *time.Time {
	for _, line := range h.Timetable {
		if line.Round == round {
			return &line.At
		}
	}
	return nil
}

// tidied is a copy without stray spaces, and with its timetable in order.
func (h Hall) tidied() Hall {
	tidy := Hall{Venue: strings.TrimSpace(h.Venue), RateOfPlay: strings.TrimSpace(h.RateOfPlay), Fee: strings.TrimSpace(h.Fee)}
	for _, name := range h.Arbiters {
		if name = strings.TrimSpace(name); name != "" {
			tidy.Arbiters = append(tidy.Arbiters, name)
		}
	}
	for _, line := range h.Timetable {
		tidy.Timetable = append(tidy.Timetable, RoundTime{Round: line.Round, At: line.At.UTC().Truncate(time.Second)})
	}
	if tidy.Timetable != nil {
		tidy.TimeZone = strings.TrimSpace(h.TimeZone)
	}
	slices.SortStableFunc(tidy.Timetable, func(a, b RoundTime) int { return cmp.Compare(a.Round, b.Round) })
	return tidy
}

func (h Hall) check() error {
	_, err := localtime.Zone("hall.time_zone", h.TimeZone)
	err = cmp.Or(err,
		fault.CheckLine("hall.venue", h.Venue, 0, MaxVenue),
		fault.CheckLine("hall.rate_of_play", h.RateOfPlay, 0, MaxHallLine),
		fault.CheckLine("hall.fee", h.Fee, 0, MaxHallLine),
	)
	if len(h.Arbiters) > MaxArbiters {
		return fault.Invalid("hall.arbiters", "too_many_arbiters", "Max", MaxArbiters)
	}
	for _, name := range h.Arbiters {
		err = cmp.Or(err, fault.CheckLine("hall.arbiters", name, 1, MaxArbiterName))
	}
	return cmp.Or(err, h.checkTimetable())
}

func (h Hall) checkTimetable() error {
	const field = "hall.timetable"
	var last RoundTime
	for _, line := range h.Timetable {
		switch {
		case line.Round < 1 || line.Round > MaxTimedRounds:
			return fault.Invalid(field, "timetable_round", "Max", MaxTimedRounds)
		case line.At.Year() < firstYear || line.At.Year() > lastYear:
			return fault.Invalid(field, "timetable_year", "Round", line.Round, "Min", firstYear, "Max", lastYear)
		case line.Round == last.Round:
			return fault.Invalid(field, "timetable_twice", "Round", line.Round)
		case !line.At.After(last.At):
			return fault.Invalid(field, "timetable_order", "Round", line.Round, "Earlier", last.Round)
		}
		last = line
	}
	return nil
}

func (h *Hall) freeText() []*string {
	h.Arbiters = slices.Clone(h.Arbiters) // A cached plan may share them.
	texts := []*string{&h.Venue, &h.RateOfPlay, &h.Fee}
	for i := range h.Arbiters {
		texts = append(texts, &h.Arbiters[i])
	}
	return texts
}
