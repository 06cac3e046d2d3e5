package swiss

import (
	"cmp"
	"slices"
)

// Strength is how much a player is due a colour (Article 1.7).
type Strength uint8

// The strengths, in rising order.
const (
	NoPreference Strength = iota
	Mild
	Strong
	Absolute
)

// A Preference is the colour that a player is due.
type Preference struct {
	Color    Color
	Strength Strength
}

// ColorRule names the rule of Article 5.2 that gave a board its colours.
type ColorRule string

// The colour rules, in order of priority.
const (
	BothPreferences    ColorRule = "both_preferences"    // 5.2.1: nobody is denied
	StrongerPreference ColorRule = "stronger_preference" // 5.2.2
	WiderDifference    ColorRule = "wider_difference"    // 5.2.2, between two absolute preferences
	Alternation        ColorRule = "alternation"         // 5.2.3
	HigherRanked       ColorRule = "higher_ranked"       // 5.2.4
	InitialColor       ColorRule = "initial_color"       // 5.2.5
)

// sign is the colour's effect on a colour difference.
func (c Color) sign() int {
	if c == White {
		return 1
	}
	return -1
}

func abs(n int) int { return max(n, -n) }

// preferenceAfter applies Article 1.7.
func preferenceAfter(colors []Color, difference int) Preference {
	if len(colors) == 0 {
		return Preference{}
	}
	last := colors[len(colors)-1]
	rarer := White
	if difference > 0 {
		rarer = Black
	}
	switch {
	case abs(difference) > 1:
		return Preference{rarer, Absolute}
	case endsWithTwo(colors, last):
		return Preference{last.Opposite(), Absolute}
	case difference != 0:
		return Preference{rarer, Strong}
	}
	return Preference{last.Opposite(), Mild}
}

func endsWithTwo(colors []Color, color Color) bool {
	n := len(colors)
	return n >= 2 && colors[n-1] == color && colors[n-2] == color
}

// allocateColor returns the colour of the higher-ranked player, by Article 5.2.
func (f *field) allocateColor(p pair) (Color, ColorRule) {
	high, low := p.higher.preference, p.lower.preference
	// Both want the same colour, and a positive lead gives it to the higher.
	award := func(lead int) Color {
		if lead > 0 {
			return high.Color
		}
		return high.Color.Opposite()
	}
	wider := abs(p.higher.difference) - abs(p.lower.difference)
	switch {
	case high.Color == NoColor && low.Color == NoColor:
		if p.higher.tpn%2 == 1 {
			return f.initialColor, InitialColor
		}
		return f.initialColor.Opposite(), InitialColor
	case high.Color != low.Color:
		return cmp.Or(high.Color, low.Color.Opposite()), BothPreferences
	case high.Strength != low.Strength:
		return award(cmp.Compare(high.Strength, low.Strength)), StrongerPreference
	case high.Strength == Absolute && wider != 0:
		return award(wider), WiderDifference
	}
	own, theirs := p.higher.colors, p.lower.colors
	for ago := 1; ago <= min(len(own), len(theirs)); ago++ {
		if color := theirs[len(theirs)-ago]; color != own[len(own)-ago] {
			return color, Alternation
		}
	}
	return high.Color, HigherRanked
}

// FirstColor returns the initial colour. If none is set, it is the one that
// explains the first colours given, and White before there are any.
func (e Event) FirstColor() Color {
	if e.InitialColor != NoColor {
		return e.InitialColor
	}
	players := slices.SortedFunc(slices.Values(e.Players), func(a, b Player) int { return a.Number - b.Number })
	for round := range e.PairedRounds() {
		odd := false
		for _, p := range players {
			if !p.pairedBy(round + 1) {
				continue
			}
			odd = !odd
			switch result := p.Result(round + 1); {
			case result.Color == NoColor || result.Opponent == 0:
			case odd:
				return result.Color
			default:
				return result.Color.Opposite()
			}
		}
	}
	return White
}
