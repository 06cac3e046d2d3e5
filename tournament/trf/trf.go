// Package trf reads and writes individual Swiss events in FIDE's Tournament
// Report File format.
//
// Read takes TRF16 and TRF26, with the XX and BB records of pairing programs, in
// UTF-8, UTF-16 or Windows-1252 and with any line ending. It skips the records
// and player fields that bear on neither pairings nor standings, and refuses
// those that would but are not supported: teams, bonus points and
// systems other than the Dutch. Write gives TRF26 in UTF-8, with CR LF.
//
// In an event in progress, an opponent and a colour with a blank result are a game
// that has not ended, and a bye alone in its round was given before the pairing.
//
// The format has no rounds of several games. Each game is written as a round, and
// the record "XXG 2", which is Damiera's own, says how many make one.
package trf

import (
	"errors"
	"fmt"

	"github.com/damiera/damiera/tournament/swiss"
)

// MaxSize is the largest file that Read accepts, in bytes.
const MaxSize = 16 << 20

// A File is an event with its description.
type File struct {
	Name      string   // record 012
	TieBreaks []string // record 202 or 212: codes such as "BH/C1", as written
	Event     swiss.Event
	// Warnings are what Read could not follow, though the file can be used. Write ignores them.
	Warnings []*Error

	// impliedBaku is whether the file names the method and leaves its points to the reader.
	impliedBaku bool
}

// SetRounds changes the length of the event, and an acceleration that follows from it.
func (f *File) SetRounds(rounds int) {
	f.Event.Rounds = rounds
	if f.impliedBaku && rounds <= swiss.MaxRounds {
		f.Event = f.Event.WithBaku(f.Event.LastOfGroupA())
	}
}

// An Error is a fault in a file.
type Error struct {
	Kind  ErrorKind
	Line  int // from 1, or 0 if no one line is at fault
	Cause string
	// Reason is the cause in parts, to be translated.
	Reason *swiss.Reason
}

// refusal makes an Error of any error that has a *swiss.Reason in its chain.
func refusal(kind ErrorKind, line int, cause error) *Error {
	reason, _ := errors.AsType[*swiss.Reason](cause)
	return &Error{kind, line, cause.Error(), reason}
}

// ErrorKind is the stable key of a kind of fault.
type ErrorKind string

// The kinds of fault.
const (
	NotTRF        ErrorKind = "not_trf" // too large, or without players
	BadRecord     ErrorKind = "bad_record"
	Unsupported   ErrorKind = "unsupported"
	Contradiction ErrorKind = "contradiction"
	WrongPoints   ErrorKind = "wrong_points"
	OtherRules    ErrorKind = "other_rules" // a warning: the file names another edition of the Dutch system
)

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Cause
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Cause)
}

// A span is a field's first and last column, counted from 1 as FIDE does.
type span struct{ first, last int }

// The fields of a player record.
var (
	numberField = span{5, 8}
	nameField   = span{15, 47}
	ratingField = span{49, 52}
	pointsField = span{81, 84}
	rankField   = span{86, 89}
)

// Each round takes ten columns: "  OOOO c r", for opponent, colour and result.
const (
	firstRoundColumn = 90
	roundWidth       = 10
)

var colorCodes = map[swiss.Color]string{swiss.NoColor: "-", swiss.White: "w", swiss.Black: "b"}

var outcomeCodes = map[swiss.Outcome]string{
	swiss.Win: "1", swiss.Draw: "=", swiss.Loss: "0", swiss.ForfeitWin: "+", swiss.ForfeitLoss: "-",
	swiss.Absent: "Z", swiss.HalfBye: "H", swiss.FullBye: "F", swiss.AllocatedBye: "U", swiss.Pending: " ",
}

// maxRoundField is the most that the three columns of a round number hold.
const maxRoundField = 999
