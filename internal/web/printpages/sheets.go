package printpages

import (
	"slices"
	"strconv"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/web/eventpages"
	"github.com/damiera/damiera/internal/web/ui"
)

// printable is a tournament, with what can be printed of it.
type printable struct{ eventpages.EventPage }

// HasRounds reports whether there are rounds to print. An arena has matches only.
func (e printable) HasRounds() bool { return e.Drawn() && !e.Format.Traits().Continuous }

// HasCrosstable reports whether there are tables or rounds in which everyone plays.
func (e printable) HasCrosstable() bool { return e.HasRounds() && !e.Eliminates() }

// Finished reports whether the standings are final.
func (e printable) Finished() bool { return e.Status == storage.Finished }

// choice is a round in the form that chooses one.
type choice struct {
	events.Round
	Key     string
	Current bool
}

func roundKey(round events.Round) string {
	return string(round.Stage) + "-" + strconv.Itoa(round.Number)
}

func showSheets(v *ui.Visit, e printable) error {
	var choices []choice
	if e.HasRounds() {
		rounds := e.Snapshot.Rounds()
		current := eventpages.CurrentRound(rounds)
		for i, round := range rounds {
			choices = append(choices, choice{round, roundKey(round), i == current})
		}
	}
	return v.Render("print", struct {
		printable
		Rounds []choice
	}{e, choices})
}

// askedRound is the round that the query names, or else the current one.
func askedRound(v *ui.Visit, e printable) (events.Round, error) {
	rounds := e.Snapshot.Rounds()
	at := eventpages.CurrentRound(rounds)
	if key := v.Form.Text("round"); key != "" {
		at = slices.IndexFunc(rounds, func(round events.Round) bool { return roundKey(round) == key })
	}
	if at < 0 || !e.HasRounds() {
		return events.Round{}, fault.NotFound("round")
	}
	return e.Snapshot.Filled(rounds[at]), nil
}

// askedNumber reads a number of the query from 1 to most, which is 0 if it is left out.
func askedNumber(v *ui.Visit, name string, most int) (int, error) {
	text := v.Form.Text(name)
	if text == "" {
		return 0, nil
	}
	number, _ := strconv.Atoi(text) // What is no number is out of range.
	return number, fault.CheckRange(name, number, 1, most)
}
