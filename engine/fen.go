package engine

import (
	"math/bits"
	"strconv"
	"strings"
)

// maxFENText is the longest text, in bytes, that is read as a position.
const maxFENText = 512

// FEN writes the position: the side to move, then each side's squares in
// ascending order with kings marked, as in B:W18,K22:B7,12.
func (p Position) FEN() string {
	text := append(make([]byte, 0, 104), "WB"[p.Turn()])
	v := p.Variant()
	white, black := p.board.Sides()
	for side, pieces := range [...]uint64{White: white, Black: black} {
		text = append(text, ':', "WB"[side])
		for s := Square(1); pieces != 0; s++ {
			mask := v.mask(s)
			if pieces&mask == 0 {
				continue
			}
			if p.board.Kings&mask != 0 {
				text = append(text, 'K')
			}
			text = strconv.AppendInt(text, int64(s), 10)
			if pieces &^= mask; pieces != 0 {
				text = append(text, ',')
			}
		}
	}
	return string(text)
}

// String returns the position's FEN.
func (p Position) String() string { return p.FEN() }

// ParseFEN reads a position. Besides what FEN writes it accepts ranges (1-12,
// K5-7), squares and sides in any order, lower case, spaces around items, a
// side that is empty, left out or given in several lists, a trailing dot, and
// the counters :H0:F1, which it ignores. Text is limited to 512 bytes. Any error is a [*FENError].
func ParseFEN(v Variant, text string) (Position, error) {
	p, fault := parseFEN(v, text)
	if fault != nil {
		fault.Variant = v
		return p, fault
	}
	return p, nil
}

func parseFEN(v Variant, text string) (Position, *FENError) {
	if len(text) > maxFENText {
		return Position{}, &FENError{Rule: fenTooLong}
	}
	fields := strings.Split(strings.TrimSuffix(strings.TrimSpace(text), "."), ":")
	if len(fields) < 2 {
		return Position{}, &FENError{Rule: fenSyntax, Text: clip(text)}
	}
	turn, rest, ok := cutColor(fields[0])
	if !ok || rest != "" {
		return Position{}, &FENError{Rule: fenTurn, Text: clip(fields[0])}
	}
	setup := fenSetup{variant: v}
	for _, field := range fields[1:] {
		if isCounter(field) {
			continue
		}
		side, items, ok := cutColor(field)
		if !ok {
			return Position{}, &FENError{Rule: fenSides, Text: clip(field)}
		}
		if err := setup.placeAll(side, items); err != nil {
			return Position{}, err
		}
	}
	return newPosition(v, turn, setup.pieces[White], setup.pieces[Black], setup.kings), nil
}

// isCounter tells the fields with which some programs count plies and moves, as in :H0:F1.
func isCounter(field string) bool {
	number, found := cutLetter(field, 'H')
	if !found {
		number, found = cutLetter(field, 'F')
	}
	_, isNumber := parseSquare(number)
	return found && isNumber
}

func cutColor(field string) (side Color, rest string, ok bool) {
	if rest, ok = cutLetter(field, 'W'); ok {
		return White, rest, true
	}
	rest, ok = cutLetter(field, 'B')
	return Black, rest, ok
}

// cutLetter removes the space around text, and a leading letter in either case.
func cutLetter(text string, upper byte) (rest string, found bool) {
	text = strings.TrimSpace(text)
	if text == "" || (text[0] != upper && text[0] != upper-'A'+'a') {
		return text, false
	}
	return strings.TrimSpace(text[1:]), true
}

// fenSetup is a position being read.
type fenSetup struct {
	variant Variant
	pieces  [2]uint64
	kings   uint64
}

func (f *fenSetup) placeAll(side Color, items string) *FENError {
	if items == "" {
		return nil
	}
	for item := range strings.SplitSeq(items, ",") {
		squares, king := cutLetter(item, 'K')
		firstText, lastText, isRange := strings.Cut(squares, "-")
		if !isRange {
			lastText = firstText
		}
		first, firstOK := parseSquare(firstText)
		last, lastOK := parseSquare(lastText)
		switch {
		case !firstOK || !lastOK:
			return &FENError{Rule: fenItem, Text: clip(item)}
		case !f.variant.HasSquare(first) || !f.variant.HasSquare(last):
			return &FENError{Rule: fenNoSuchSquare, Text: clip(squares)}
		case first > last:
			return &FENError{Rule: fenItem, Text: clip(item)}
		}
		for s := first; s <= last; s++ {
			if err := f.place(side, s, king); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *fenSetup) place(side Color, s Square, king bool) *FENError {
	mask := f.variant.mask(s)
	switch {
	case (f.pieces[White]|f.pieces[Black])&mask != 0:
		return &FENError{Rule: fenSquareTwice, Text: s.String()}
	case !king && f.variant.Crowns(side, s):
		return &FENError{Rule: fenUncrownedMan, Text: s.String()}
	case bits.OnesCount64(f.pieces[side]) == f.variant.MaxPieces():
		return &FENError{Rule: fenTooManyPieces}
	}
	f.pieces[side] |= mask
	if king {
		f.kings |= mask
	}
	return nil
}
