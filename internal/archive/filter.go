package archive

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/archive/index"
	"github.com/damiera/damiera/internal/people/persons"
	"github.com/damiera/damiera/internal/platform/fault"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/platform/words"
	"github.com/damiera/damiera/internal/storage"
)

const (
	maxFilterCharacters = 200
	// maxAccountsMatched bounds the accounts that the start of a username stands for.
	maxAccountsMatched = 20
)

// A Filter picks games. Every part is optional, and all that are given must hold.
type Filter struct {
	Player     string `query:"player" doc:"The starts of words of a name, in any order, case and accents aside; or the start of a username."`
	Opponent   string `query:"opponent" doc:"Likewise, for the other player."`
	Color      string `query:"color" enum:"white,black" doc:"The colour that player had."`
	Event      string `query:"event" doc:"The starts of words of the event's name."`
	Variant    string `query:"variant" enum:"$variants"`
	Result     string `query:"result" enum:"white,black,draw,none"`
	From       string `query:"from" doc:"The earliest date: YYYY, YYYY-MM or YYYY-MM-DD."`
	To         string `query:"to" doc:"The latest date, likewise."`
	Opening    string `query:"opening" doc:"The number of a three-move opening, or the first moves, as in 21-17 12-15."`
	FEN        string `query:"fen" doc:"A position that the main line reaches."`
	Collection string `query:"collection" doc:"The id of a collection."`
	Source     string `query:"source" enum:"played,imported" doc:"Whether the game was played here."`
}

func (f Filter) check() error {
	return cmp.Or(
		fault.CheckLine("player", f.Player, 0, maxFilterCharacters),
		fault.CheckLine("opponent", f.Opponent, 0, maxFilterCharacters),
		fault.CheckLine("event", f.Event, 0, maxFilterCharacters),
		fault.CheckLine("opening", f.Opening, 0, maxFilterCharacters),
		fault.CheckLine("collection", f.Collection, 0, maxFilterCharacters),
		checkOptional("color", f.Color, "white", "black"),
		checkOptional("variant", f.Variant, engine.VariantNames()...),
		checkOptional("result", f.Result, "white", "black", "draw", "none"),
		checkOptional("source", f.Source, "played", "imported"),
	)
}

func checkOptional(field, value string, choices ...string) error {
	if value == "" {
		return nil
	}
	return fault.CheckChoice(field, value, choices...)
}

// query turns the filter into a query of the index; an empty one if it asks for nothing.
func (f Filter) query(r storage.Reader) (index.All, error) {
	if err := f.check(); err != nil {
		return nil, err
	}
	players, playersErr := f.playersQuery(r)
	dates, datesErr := f.datesQuery()
	opening, openingErr := f.openingQuery()
	position, positionErr := f.positionQuery()
	// The likeliest to be rare come first, since a segment is left at the first that finds nothing.
	var all index.All
	for _, query := range []index.Query{position, players, opening, dates} {
		if query != nil {
			all = append(all, query)
		}
	}
	return append(all, f.plainQueries()...), cmp.Or(playersErr, datesErr, openingErr, positionErr)
}

func is(field, value string) index.Query { return index.Prefix(valueTerm(field, value)) }

func (f Filter) plainQueries() (all index.All) {
	// A position says its variant, which spares reading a list of every game.
	if f.Variant != "" && strings.TrimSpace(f.FEN) == "" {
		all = append(all, is("variant", f.Variant))
	}
	if f.Collection != "" {
		all = append(all, is("collection", f.Collection))
	}
	if strings.TrimSpace(f.Event) != "" {
		all = append(all, wordsQuery("event", f.Event))
	}
	switch f.Result {
	case "":
	case "none":
		all = append(all, index.Any{is("result", ""), is("result", "double_forfeit")})
	default:
		all = append(all, is("result", f.Result))
	}
	if f.Source != "" {
		all = append(all, is("source", f.Source))
	}
	return all
}

// wordsQuery matches nothing for text that has no words.
func wordsQuery(field, text string) index.Query {
	var all index.All
	for _, word := range words.Of(text) {
		all = append(all, index.Prefix(wordTerm(field, word)))
	}
	if all == nil {
		return index.Any{}
	}
	return all
}

func (f Filter) playersQuery(r storage.Reader) (index.Query, error) {
	asWhite, asBlack := index.All{}, index.All{} // by the colour that Player had
	for i, name := range []string{f.Player, f.Opponent} {
		if name = strings.TrimSpace(name); name == "" {
			continue
		}
		accounts, err := r.AccountsByPrefix(words.Fold(name), paging.Window{Size: maxAccountsMatched})
		if err != nil {
			return nil, err
		}
		named, err := r.AccountsNamed(persons.SearchWords(name), maxAccountsMatched)
		if err != nil {
			return nil, err
		}
		accounts = append(accounts, named...)
		sides := [2]string{"white", "black"}
		asWhite = append(asWhite, nameQuery(sides[i], name, accounts))
		asBlack = append(asBlack, nameQuery(sides[1-i], name, accounts))
	}
	switch {
	case len(asWhite) == 0:
		return nil, nil
	case f.Color == "white":
		return asWhite, nil
	case f.Color == "black":
		return asBlack, nil
	}
	return index.Any{asWhite, asBlack}, nil
}

func nameQuery(side, name string, accounts []*storage.Player) index.Query {
	either := index.Any{wordsQuery(side, name)}
	for _, account := range accounts {
		either = append(either, index.Prefix(playerTerm(side, account.ID)))
	}
	return either
}

func (f Filter) openingQuery() (index.Query, error) {
	text := strings.TrimSpace(f.Opening)
	if text == "" {
		return nil, nil
	}
	if number, err := strconv.Atoi(text); err == nil {
		return is("opening", strconv.Itoa(number)), fault.CheckRange("opening", number, 1, 999)
	}
	return f.inAnyVariant(func(variant engine.Variant) (engine.Position, error) {
		game, err := playMoves("opening", variant.Start(), text)
		if err != nil {
			return engine.Position{}, err
		}
		return game.Final(), nil
	})
}

func (f Filter) positionQuery() (index.Query, error) {
	if strings.TrimSpace(f.FEN) == "" {
		return nil, nil
	}
	return f.inAnyVariant(func(variant engine.Variant) (engine.Position, error) {
		return parsePosition(variant.String(), f.FEN)
	})
}

// inAnyVariant matches a position in each variant that the filter allows and that can read it.
func (f Filter) inAnyVariant(read func(engine.Variant) (engine.Position, error)) (index.Query, error) {
	var positions index.Any
	var refusal error
	for _, variant := range engine.Variants() {
		if f.Variant != "" && f.Variant != variant.String() {
			continue
		}
		if position, err := read(variant); err == nil {
			positions = append(positions, index.Prefix(positionTerm(position)))
		} else if refusal == nil || isOffBoard(refusal) && !isOffBoard(err) {
			refusal = err
		}
	}
	if positions == nil {
		return nil, refusal
	}
	return positions, nil
}

// isOffBoard tells a refusal that may only mean that a larger board was meant.
func isOffBoard(refusal error) bool {
	return strings.HasSuffix(fault.From(refusal).Key, "no_such_square")
}
