package seams

import "github.com/damiera/damiera/tournament"

// gauntlet is a whole format, and this file is all that it takes. The top seed
// meets each of the others in turn, a round each, for some laps.
var gauntlet = tournament.Register(tournament.Definition{
	Name:             "toy_gauntlet",
	MaxField:         8,
	TieBreaks:        []tournament.TieBreak{tournament.Wins, tournament.Lot},
	DefaultTieBreaks: []tournament.TieBreak{tournament.Lot},
	Options: []tournament.Option{
		{Name: "options.laps", Kind: tournament.Integer, Min: 1, Max: 3, Default: 1},
		{Name: "options.begin_with", Kind: tournament.Choice, Choices: []string{"weakest", "strongest"}},
		{Name: "options.holder_moves_second", Kind: tournament.Switch, Rare: true},
	},
	Size: gauntletSize,
	Due:  gauntletDue,
})

func gauntletSize(s tournament.Settings, field int) tournament.Size {
	matches := int(s.Options["laps"].(float64)) * (field - 1)
	return tournament.Size{Rounds: matches, Matches: matches}
}

func gauntletDue(e tournament.Event) (due []tournament.Pairing, more bool, err error) {
	played, rivals := len(e.Pairings), e.Entrants[1:]
	if played == gauntletSize(e.Settings, len(e.Entrants)).Matches || played > 0 && e.Pairings[played-1].Open() {
		return nil, false, nil
	}
	turn := played % len(rivals)
	if e.Settings.Options["begin_with"] == "weakest" {
		turn = len(rivals) - 1 - turn
	}
	p := tournament.Pairing{First: e.Entrants[0].ID, Second: rivals[turn].ID}
	p.Slot = tournament.Slot{Stage: tournament.StageRounds, Round: played + 1, Board: 1}
	if e.Settings.Options["holder_moves_second"] == true {
		p.First, p.Second = p.Second, p.First
	}
	return []tournament.Pairing{p}, false, nil
}
