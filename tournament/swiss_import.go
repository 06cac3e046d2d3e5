package tournament

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/damiera/damiera/tournament/swiss"
)

// ImportSwiss turns a record, such as a TRF file holds, into an event that can
// be carried on. Entrants have their pairing numbers for ids, and no lots. Each game,
// or each round of several, becomes a match. Whoever is to miss all the rounds that remain has
// withdrawn. A bye chosen in advance belongs to the next round: see [ImportSwissDraft].
//
// A record that an event cannot hold is refused with a [*SettingError], an
// [ErrFieldSize] or a [*swiss.PlayerError]. Most have a [*swiss.Reason] in their chain.
func ImportSwiss(record swiss.Event, tieBreaks []TieBreak) (Event, error) {
	if err := record.Validate(); err != nil {
		return Event{}, err
	}
	if n := len(record.Players); n < 2 || n > maxSwissField {
		reason := swiss.Because("field_size", "a Swiss takes 2 to %d players, not %d", maxSwissField, n)
		return Event{}, unfitError{fmt.Errorf("%w: %s takes 2 to %d, not %d", ErrFieldSize, Swiss, maxSwissField, n), reason}
	}
	in := importer{Event: record, paired: record.PairedRounds()}
	in.Players = slices.SortedFunc(slices.Values(record.Players), func(a, b swiss.Player) int { return a.Number - b.Number })
	var e Event
	for i, p := range in.Players {
		entrant, err := in.entrant(p)
		if err != nil {
			return Event{}, err
		}
		entrant.ID, entrant.Seed = strconv.Itoa(p.Number), i+1
		e.Entrants = append(e.Entrants, entrant)
	}
	var err error
	if e.Settings, err = in.settings(tieBreaks); err != nil {
		return Event{}, err
	}
	for round := 1; round <= in.paired; round++ {
		pairings, err := in.round(round)
		if err != nil {
			return Event{}, err
		}
		e.Pairings = append(e.Pairings, pairings...)
	}
	return e, nil
}

// ImportSwissDraft pairs the next round of a record around the bye that its
// arbiter has chosen, as boards for [Event.CheckRound]. Without such a bye it returns none.
func ImportSwissDraft(record swiss.Event) ([]Pairing, error) {
	round := record.PairedRounds() + 1
	if !record.ByeInAdvance(round) {
		return nil, nil
	}
	record.EffortLimit = maxSwissEffort
	pairing, err := record.Pair(round)
	if _, named := errors.AsType[*swiss.PlayerError](err); named {
		return nil, err
	} else if err != nil || pairing.Bye != 0 {
		return nil, swiss.Because("bye_leaves_no_pairing", "round %d cannot be paired around the bye that was chosen", round)
	}
	var boards []Pairing
	for _, board := range pairing.Boards {
		boards = append(boards, Pairing{First: strconv.Itoa(board.White.Number), Second: strconv.Itoa(board.Black.Number)})
	}
	for _, p := range record.Players {
		if p.Result(round).Outcome.Paired() {
			boards = append(boards, Pairing{First: strconv.Itoa(p.Number)})
		}
	}
	return boards, nil
}

type importer struct {
	swiss.Event
	paired int
}

// An unfitError is one of this package's errors, with its cause in parts.
type unfitError struct {
	error
	reason *swiss.Reason
}

func (e unfitError) Unwrap() []error { return []error{e.error, e.reason} }

func unfitSetting(setting, problem string, reason *swiss.Reason) error {
	return unfitError{&SettingError{setting, problem}, reason}
}

// coming lists the rounds not yet paired for which a player has the given entry.
func (in importer) coming(p swiss.Player, outcome swiss.Outcome) (rounds []int) {
	for round := in.paired + 1; round <= min(len(p.Results), in.Rounds); round++ {
		if p.Result(round).Outcome == outcome {
			rounds = append(rounds, round)
		}
	}
	return rounds
}

func (in importer) withdrawn(p swiss.Player) bool {
	return in.paired < in.Rounds && len(in.coming(p, swiss.Absent)) == in.Rounds-in.paired &&
		p.Result(in.paired).Outcome != swiss.Pending
}

func (in importer) entrant(p swiss.Player) (Entrant, error) {
	if rounds := in.coming(p, swiss.FullBye); len(rounds) > 0 {
		return Entrant{}, p.Fault(0, rounds[0], swiss.Because("full_bye_to_come", "a full-point bye cannot be granted for a round to come"))
	}
	for i, result := range p.Results {
		round, outcome := i+1, result.Outcome
		if round > in.paired+1 && outcome.Paired() {
			return Entrant{}, p.Fault(0, round, swiss.Because("bye_too_early", "the bye can be chosen only for the next round"))
		}
		if (outcome == swiss.ForfeitWin || outcome == swiss.FullBye) && in.Scoring.Of(outcome) != in.Scoring.Win {
			return Entrant{}, p.Fault(0, round, swiss.Because("unplayed_win_points", "a forfeit win or a full-point bye must score as a win"))
		}
	}
	entrant := Entrant{Name: p.Name, Rating: p.Rating, ByeRounds: in.coming(p, swiss.HalfBye)}
	if in.withdrawn(p) {
		entrant.Exit = ExitRetired
	}
	return entrant, nil
}

func (in importer) settings(tieBreaks []TieBreak) (Settings, error) {
	points := in.Scoring
	if points.ForfeitLoss != points.Absence {
		return Settings{}, unfitSetting("points", "must be the same for a forfeit and for an absence",
			swiss.Because("forfeit_points", "a forfeit loss and an absence must score the same"))
	}
	options := SwissOptions{
		AllocatedBye: new(points.AllocatedBye.Float()), RequestedBye: new(points.HalfBye.Float()),
		MissedRound: points.Absence.Float(), ScoringByes: new(1), TopSeedMoves: sides[in.FirstColor()],
	}
	var limits SwissLimits
	for _, p := range in.Players {
		// The byes already promised must score.
		if promised := in.coming(p, swiss.HalfBye); len(promised) > 0 {
			*options.ScoringByes = max(*options.ScoringByes, countHalfByes(p))
			options.LastRoundBye = options.LastRoundBye || slices.Contains(promised, in.Rounds)
		}
		for _, round := range in.coming(p, swiss.Absent) {
			if !in.withdrawn(p) {
				limits.Absences = append(limits.Absences, Absence{strconv.Itoa(p.Number), round})
			}
		}
	}
	var err error
	if limits.Forbidden, err = in.forbidden(); err != nil {
		return Settings{}, err
	}
	if last, baku := in.FollowsBaku(); baku {
		options.Acceleration, limits.LastAccelerated = Baku, strconv.Itoa(last)
	} else if in.stillAccelerated() {
		return Settings{}, unfitSetting(accelerationOption.Name, "must be by the Baku method",
			swiss.Because("other_acceleration", "its virtual points are not those of the Baku method for %d rounds", in.Rounds))
	}
	game := points.PerGame(in.Games)
	return Settings{
		Format: Swiss, Rounds: in.Rounds, Swiss: options, SwissLimits: limits, TieBreaks: tieBreaks, CountedGames: in.Games,
		Points: Points{Win: game.Win.Float(), Draw: game.Draw.Float(), Loss: game.Loss.Float()},
	}.Normalise()
}

// stillAccelerated reports whether virtual points bear on a round to come. A
// pairing looks at the floats of the two rounds before it.
func (in importer) stillAccelerated() bool {
	return in.paired < in.Rounds && slices.ContainsFunc(in.Players, func(p swiss.Player) bool {
		recent := p.Virtual[min(max(in.paired-2, 0), len(p.Virtual)):]
		return len(recent) > 0 && slices.Max(recent) > 0
	})
}

func (in importer) forbidden() (pairs [][2]string, err error) {
	for _, p := range in.Prohibitions {
		last := cmp.Or(p.LastRound, in.Rounds)
		switch {
		case last <= in.paired || p.FirstRound > in.Rounds:
			continue
		case p.FirstRound > in.paired+1 || last < in.Rounds:
			return nil, unfitSetting("forbidden", "must hold for all the rounds that remain",
				swiss.Because("forbidden_rounds", "a forbidden pair must hold for all the rounds that remain"))
		}
		for i, a := range p.Players {
			for _, b := range p.Players[:i] {
				// One pair too many is enough to be refused.
				if a != b && len(pairs) <= maxForbiddenPairs {
					pairs = append(pairs, [2]string{strconv.Itoa(b), strconv.Itoa(a)})
				}
			}
		}
	}
	return pairs, nil
}

var importedResults = map[[2]swiss.Outcome]Result{
	{swiss.Pending, swiss.Pending}:         {},
	{swiss.Win, swiss.Loss}:                {Outcome: FirstWins, FirstGames: 1},
	{swiss.Loss, swiss.Win}:                {Outcome: SecondWins, SecondGames: 1},
	{swiss.Draw, swiss.Draw}:               {Outcome: Drawn, DrawnGames: 1},
	{swiss.Loss, swiss.Loss}:               {Outcome: BothLose},
	{swiss.ForfeitWin, swiss.ForfeitLoss}:  {Outcome: FirstWins, Forfeit: true},
	{swiss.ForfeitLoss, swiss.ForfeitWin}:  {Outcome: SecondWins, Forfeit: true},
	{swiss.ForfeitLoss, swiss.ForfeitLoss}: {Outcome: BothLose, Forfeit: true},
}

// round lists a round's matches, those of the leaders first, and then its byes.
func (in importer) round(round int) ([]Pairing, error) {
	players := slices.Clone(in.Players)
	scores, byNumber := map[int]swiss.Points{}, map[int]swiss.Player{}
	for _, p := range players {
		scores[p.Number], byNumber[p.Number] = in.Score(p, round-1), p
	}
	slices.SortStableFunc(players, func(a, b swiss.Player) int { return cmp.Compare(scores[b.Number], scores[a.Number]) })

	var matches, byes []Pairing
	seated := map[int]bool{}
	for _, p := range players {
		switch own, id := p.Result(round), strconv.Itoa(p.Number); {
		case seated[p.Number]:
		case own.Opponent != 0:
			seated[own.Opponent] = true
			first, second := p, byNumber[own.Opponent]
			if own.Color == swiss.Black || second.Result(round).Color == swiss.White {
				first, second = second, first
			}
			match, err := in.match(first, second, round)
			if err != nil {
				return nil, err
			}
			matches = append(matches, match)
		case own.Outcome == swiss.AllocatedBye:
			byes = append(byes, Pairing{First: id, Result: Result{Outcome: FirstWins}})
		case own.Outcome == swiss.HalfBye:
			byes = append(byes, requestedBye(id, swiss.HalfBye))
		case own.Outcome == swiss.FullBye || own.Outcome == swiss.ForfeitWin:
			byes = append(byes, requestedBye(id, swiss.FullBye))
		}
	}
	return numberBoards(append(matches, byes...), round), nil
}

func (in importer) match(first, second swiss.Player, round int) (Pairing, error) {
	result, ok := importedResults[[2]swiss.Outcome{first.Result(round).Outcome, second.Result(round).Outcome}]
	switch {
	case !ok:
		return Pairing{}, first.Fault(0, round, swiss.Because("draw_and_loss", "a match cannot be a draw for one side and a loss for the other"))
	case result.Outcome == "" && round < in.paired:
		return Pairing{}, first.Fault(0, round, swiss.Because("result_missing", "the result is missing"))
	case in.Games > 1 && first.Result(round).Outcome.Played():
		own, theirs := first.Result(round).Games, second.Result(round).Games
		result.FirstGames, result.SecondGames, result.DrawnGames = int(own.Won), int(theirs.Won), int(own.Drawn)
		result.Forfeit = own.Awarded+own.Forfeited > 0
		if a, b := result.tallies(in.Games); a != own || b != theirs {
			return Pairing{}, first.Fault(0, round, swiss.Because("games_unfit", "no match can end with these games"))
		}
	}
	return Pairing{First: strconv.Itoa(first.Number), Second: strconv.Itoa(second.Number), Result: result}, nil
}
