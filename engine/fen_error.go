package engine

import (
	"fmt"
	"strconv"
	"strings"
)

// FENError explains why a position was refused.
type FENError struct {
	// Rule is a stable key for the fault, such as "square_twice".
	// docs/rules.md lists them; more may be added.
	Rule string
	// Text is the part of the input at fault, if there is one.
	Text string
	// Variant is that for which the position was read.
	Variant Variant
}

const (
	fenTooLong       = "too_long"
	fenSyntax        = "syntax"
	fenTurn          = "turn"
	fenSides         = "sides"
	fenItem          = "item"
	fenNoSuchSquare  = "no_such_square"
	fenSquareTwice   = "square_twice"
	fenUncrownedMan  = "uncrowned_man"
	fenTooManyPieces = "too_many_pieces"
)

var fenMessages = map[string]string{
	fenTooLong:       "a position is at most 512 characters long",
	fenSyntax:        "%q is not a position: write the side to move and each side's squares, like B:W18,K22:B7,12",
	fenTurn:          "the side to move is W or B, not %q",
	fenSides:         "a list of squares starts with W or B, unlike %q",
	fenItem:          "%q is not a square (18), a king (K22) or a range (1-12)",
	fenNoSuchSquare:  "%s is off the board: the squares are numbered from 1 to {last}",
	fenSquareTwice:   "square %s is used twice",
	fenUncrownedMan:  "the man on square %s is on its crowning row: make it a king",
	fenTooManyPieces: "a side has at most {pieces} pieces",
}

// Error explains the refusal in English.
func (e *FENError) Error() string {
	message := e.Variant.fillIn(fenMessages[e.Rule])
	if !strings.Contains(message, "%") {
		return message
	}
	return fmt.Sprintf(message, e.Text)
}

// fillIn puts the board's figures into a message.
func (v Variant) fillIn(message string) string {
	return strings.NewReplacer("{last}", v.LastSquare().String(), "{pieces}", strconv.Itoa(v.MaxPieces())).Replace(message)
}
