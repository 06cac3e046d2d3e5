package printpages

import (
	"cmp"
	"slices"

	"github.com/damiera/damiera/internal/events"
	"github.com/damiera/damiera/internal/events/prizes"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/web/ui"
)

const (
	usualDiplomas = 3
	maxPlaces     = 5000
)

type diploma struct {
	events.Standing
	Place  string
	Prizes []string
	// Rewarded is true of whoever has a prize, or only a share in one.
	Rewarded bool
	// OnBoard marks that of a team's player, whose rank is in a board's table.
	OnBoard bool
}

func printDiplomas(v *ui.Visit, e printable) error {
	who := cmp.Or(v.Form.Text("for"), "first")
	places, err := askedNumber(v, "places", maxPlaces)
	if err = cmp.Or(fault.CheckChoice("for", who, "first", "prizes", "all"), err); err != nil {
		return err
	}
	diplomas, err := earnedDiplomas(v, e)
	if err != nil {
		return err
	}
	diplomas = slices.DeleteFunc(diplomas, func(d diploma) bool {
		return who == "first" && (d.OnBoard || d.Rank > cmp.Or(places, usualDiplomas)) || who == "prizes" && !d.Rewarded
	})
	page, err := paging.Slice(paging.Request{Limit: paging.MaxLimit, Cursor: v.QueryParam("cursor")}, diplomas)
	if err != nil {
		return err
	}
	return v.Render("print_diplomas", struct {
		printable
		Diplomas paging.List[diploma]
	}{e, page})
}

// earnedDiplomas has one for everyone who took a place in a finished event.
func earnedDiplomas(v *ui.Visit, e printable) (diplomas []diploma, err error) {
	if !e.Finished() {
		return nil, nil
	}
	awards, err := v.App.Events.Prizes.AwardsIn(v.Ctx, e.Snapshot)
	won, place := prizesWon(awards), func(rank int) string { return v.T("print.place."+ordinalForm(rank), "Rank", rank) }
	for _, row := range e.Snapshot.StandingViews(e.Snapshot.Event().Placed(e.Snapshot.Ranking()), false) {
		names, rewarded := won[row.Player]
		diplomas = append(diplomas, diploma{Standing: row, Place: place(row.Rank), Prizes: names, Rewarded: rewarded})
	}
	for _, award := range awards.Items {
		if award.Team != nil {
			diplomas = append(diplomas, diploma{
				Standing: events.Standing{Entry: events.Entry{Participant: *award.Participant, Club: award.Team.Name}},
				Place:    v.T("print.on_board", "Number", award.Board) + ": " + place(award.Rank), Prizes: []string{award.Name}, Rewarded: true, OnBoard: true,
			})
		}
	}
	return diplomas, err
}

// prizesWon names the prizes of each winner, by handle.
func prizesWon(awards prizes.Awards) map[string][]string {
	won := map[string][]string{}
	for _, payout := range awards.Payouts {
		won[payout.Player] = nil
	}
	for _, award := range awards.Items {
		if award.Player != nil {
			won[*award.Player] = append(won[*award.Player], award.Name)
		}
	}
	return won
}

// ordinalForm chooses among the texts for 1st, 2nd, 3rd and 4th.
func ordinalForm(rank int) string {
	if last := rank % 10; last >= 1 && last <= 3 && rank%100/10 != 1 {
		return []string{"first", "second", "third"}[last-1]
	}
	return "later"
}

func printReport(v *ui.Visit, e printable) error {
	return v.Render("print_report", struct {
		printable
		Rounds []roundResults
	}{e, e.playedRounds()})
}

// playedRounds are the published rounds. An arena's matches make one, without a number.
func (e printable) playedRounds() (rounds []roundResults) {
	if e.Format.Traits().Continuous {
		all := slices.DeleteFunc(e.Snapshot.PairingViews(e.Snapshot.Pairings), func(p events.Pairing) bool { return p.Reset })
		return []roundResults{{Round: events.Round{Pairings: all}}}
	}
	for _, round := range e.Snapshot.Rounds() {
		if round.Published {
			rounds = append(rounds, e.results(e.Snapshot.Filled(round)))
		}
	}
	return rounds
}
