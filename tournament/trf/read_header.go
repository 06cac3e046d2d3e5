package trf

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/damiera/damiera/tournament/swiss"
)

// An absence is a bye announced outside the player's own record.
type absence struct {
	line, number, round int
	outcome             swiss.Outcome
}

const (
	nextRound = 0
	// maxMentions bounds the players named by all bye records, by all prohibitions, and by all accelerations.
	maxMentions = 100_000
)

// An unsupportedError is a well-formed record that asks for what is not implemented.
type unsupportedError struct{ *swiss.Reason }

var (
	errTeams           = unsupportedError{swiss.Because("teams", "team events are not supported")}
	errTooManyMentions = swiss.Because("too_many_mentions", "records of this kind may name %d players in all", maxMentions)
)

// The parts of record 192.
const (
	dutch       = "FIDE_DUTCH"
	bakuSuffix  = "_BAKU"
	customSwiss = "CUSTOM_SWISS"
)

func otherSystem(name string) *swiss.Reason {
	return swiss.Because("other_system", "the system %q is not supported, only FIDE_DUTCH", name)
}

// ownEditions name the rules of package swiss, which were first announced for 2025.
var ownEditions = []string{dutch, dutch + "_2025", dutch + "_2026"}

var strayPlayer = regexp.MustCompile(`^\s+001\s`)

func (r *reader) record(line string) error {
	if strayPlayer.MatchString(line) {
		return swiss.Because("stray_player", "a player record must start in column 1")
	}
	if len(line) < 3 {
		return nil
	}
	code, value := strings.ToUpper(line[:3]), strings.TrimSpace(line[3:])
	if value == "" && code != "001" {
		return nil
	}
	switch code {
	case "001":
		return r.player(line)
	case "012":
		r.file.Name = value
	case "062":
		// Only informative, and some programs add words to it.
		if players, err := strconv.Atoi(value); err == nil && players > 0 {
			r.count.players, r.count.line = players, r.line
		}
	case "142", "XXR":
		return r.rounds(value)
	case "152", "XXC":
		return r.configuration(value)
	case "162":
		return r.pointSystem(value, r.points.state)
	case "BBW", "BBD", "BBL", "BBZ", "BBF", "BBU":
		return r.pointSystem(code+" "+value, r.points.state)
	case "XXS":
		return r.pointSystem(value, r.xxs.override)
	case "092":
		// Free text, but bbpPairings names the system here.
		if strings.HasPrefix(strings.ToUpper(value), dutch) {
			r.edition(value)
		}
	case "192":
		switch system := strings.ToUpper(value); {
		case system == customSwiss:
			r.customLine = r.line
		case strings.HasPrefix(system, dutch):
			r.edition(value)
		default:
			return unsupportedError{otherSystem(value)}
		}
	case "XXG":
		return r.gamesInARound(value)
	case "202", "212":
		r.tieBreaks(value)
	case "240":
		return r.byes(strings.Fields(value))
	case "XXZ":
		return r.absent(nextRound, swiss.Absent, strings.Fields(value))
	case "260":
		return r.prohibitionWithRounds(strings.Fields(value))
	case "XXP":
		return r.prohibit(swiss.Prohibition{}, strings.Fields(value))
	case "250":
		return r.boostRange(strings.Fields(value))
	case "XXA":
		return r.boostPlayer(columns(line))
	case "299":
		return unsupportedError{swiss.Because("bonus_points", "bonus and penalty points are not supported")}
	case "013", "310":
		return errTeams
	}
	return nil
}

func (r *reader) edition(value string) {
	code, baku := strings.CutSuffix(strings.ToUpper(strings.Fields(value)[0]), bakuSuffix)
	if baku {
		r.bakuLine = r.line
	}
	if !slices.Contains(ownEditions, code) && len(r.file.Warnings) == 0 {
		r.file.Warnings = append(r.file.Warnings, refusal(OtherRules, r.line, swiss.Because("other_edition",
			"the file names the rules %s, but Damiera follows those in force from February 2026, so pairings may differ", code)))
	}
}

// The numbers of a file, as messages name them.
var (
	theRounds     = swiss.Because("the_rounds", "the number of rounds")
	theRound      = swiss.Because("the_round", "the round")
	theFirstRound = swiss.Because("the_first_round", "the first round")
	theLastRound  = swiss.Because("the_last_round", "the last round")
	theNumber     = swiss.Because("the_number", "the pairing number")
	theRating     = swiss.Because("the_rating", "the rating")
	theGames      = swiss.Because("the_games", "the number of games in a round")
	theOpponent   = swiss.Because("the_opponent", "the opponent")
)

func number(text string, what *swiss.Reason, least, most int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return 0, swiss.Because("not_number", "%v is %q, not a number from %d to %d", what, text, least, most)
	}
	return n, nil
}

func (r *reader) rounds(value string) error {
	rounds, err := number(value, theRounds, 1, swiss.MaxRounds)
	if earlier := r.file.Event.Rounds; err == nil && earlier != 0 && earlier != rounds {
		return swiss.Because("rounds_differ", "%d rounds here, but %d in an earlier record", rounds, earlier)
	}
	r.file.Event.Rounds = rounds
	return err
}

func (r *reader) configuration(value string) error {
	for word := range strings.FieldsSeq(value) {
		var color swiss.Color
		switch strings.ToLower(word) {
		case "w", "white1":
			color = swiss.White
		case "b", "black1":
			color = swiss.Black
		case "rank":
			r.byPosition = r.line
			continue
		default:
			return swiss.Because("bad_first_colour", "the first colour is %q, not W, B, white1 or black1", word)
		}
		if r.file.Event.InitialColor == color.Opposite() {
			return swiss.Because("first_colours_differ", "the first colour contradicts an earlier one")
		}
		r.file.Event.InitialColor = color
	}
	return nil
}

func (r *reader) tieBreaks(value string) {
	r.file.TieBreaks = nil
	for code := range strings.SplitSeq(value, ",") {
		if code = strings.TrimSpace(code); code != "" && !strings.EqualFold(code, "PTS") {
			r.file.TieBreaks = append(r.file.TieBreaks, code)
		}
	}
}

func (r *reader) byes(fields []string) error {
	outcome, ok := outcomesByCode[strings.ToUpper(fields[0])]
	if !ok || outcome.Paired() || len(fields) < 2 {
		return swiss.Because("bad_bye_record", "a bye record needs F, H or Z, then a round, then players")
	}
	round, err := number(fields[1], theRound, 1, swiss.MaxRounds)
	if err != nil {
		return err
	}
	return r.absent(round, outcome, fields[2:])
}

func (r *reader) absent(round int, outcome swiss.Outcome, fields []string) error {
	players, err := pairingNumbers(fields, len(r.absences))
	for _, player := range players {
		r.absences = append(r.absences, absence{r.line, player, round, outcome})
	}
	return err
}

func (r *reader) prohibitionWithRounds(fields []string) error {
	if len(fields) < 2 {
		return swiss.Because("bad_prohibition", "a prohibition needs a first round, a last round and players")
	}
	first, err := number(fields[0], theFirstRound, 0, maxRoundField)
	if err != nil {
		return err
	}
	last, err := number(fields[1], theLastRound, first, maxRoundField)
	if err != nil {
		return err
	}
	return r.prohibit(swiss.Prohibition{FirstRound: first, LastRound: last}, fields[2:])
}

func (r *reader) prohibit(p swiss.Prohibition, fields []string) (err error) {
	if p.Players, err = pairingNumbers(fields, r.prohibited); err != nil {
		return err
	}
	r.prohibited += len(p.Players)
	r.file.Event.Prohibitions = append(r.file.Event.Prohibitions, p)
	r.prohibitionLines = append(r.prohibitionLines, r.line)
	return nil
}

func pairingNumbers(fields []string, earlier int) ([]int, error) {
	if earlier+len(fields) > maxMentions {
		return nil, errTooManyMentions
	}
	numbers := make([]int, len(fields))
	for i, field := range fields {
		var err error
		if numbers[i], err = number(field, theNumber, 1, swiss.MaxPlayers); err != nil {
			return nil, err
		}
	}
	return numbers, nil
}
