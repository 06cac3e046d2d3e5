package engine

import (
	"cmp"
	"fmt"
	"strings"
)

// MoveErrorKind says at which stage a move was refused.
type MoveErrorKind string

// The kinds of refusal.
const (
	Unreadable MoveErrorKind = "unreadable" // the text is not a move
	Illegal    MoveErrorKind = "illegal"    // no legal move fits
	Ambiguous  MoveErrorKind = "ambiguous"  // several legal moves fit
)

// MoveError explains why a move was refused.
type MoveError struct {
	Kind MoveErrorKind
	// Rule is a stable key for the rule that was broken, such as
	// "capture_compulsory". docs/rules.md lists them; more may be added.
	Rule string
	// Text is the move as it was given, shortened if it was very long.
	Text string
	// Moves are the legal moves to suggest instead.
	Moves []Move
	// Variant is that of the position.
	Variant Variant
}

const (
	ruleUnreadable        = "unreadable"
	ruleNoSuchSquare      = "no_such_square"
	ruleAmbiguous         = "ambiguous"
	ruleNoLegalMoves      = "no_legal_moves"
	ruleNoPiece           = "no_piece"
	ruleNotYourPiece      = "not_your_piece"
	ruleNotAllowed        = "not_allowed"
	ruleBlocked           = "blocked"
	ruleNotDiagonal       = "not_diagonal"
	ruleTooFar            = "too_far"
	ruleManBackwards      = "man_backwards"
	ruleManStepsForwards  = "man_steps_forwards"
	ruleManTooFar         = "man_too_far"
	ruleTwoAtOnce         = "two_at_once"
	ruleSquareOccupied    = "square_occupied"
	ruleOneStep           = "one_step"
	ruleOwnPieceJumped    = "own_piece_jumped"
	ruleJumpedTwice       = "jumped_twice"
	ruleManTakesKing      = "man_takes_king"
	ruleCrowningEndsMove  = "crowning_ends_move"
	ruleCaptureCompulsory = "capture_compulsory"
	ruleCaptureUnfinished = "capture_unfinished"
	ruleMostPieces        = "most_pieces"
	ruleCaptureWithKing   = "capture_with_king"
	ruleMostKings         = "most_kings"
	ruleKingsFirst        = "kings_first"
)

// moveMessages are followed by the moves to suggest.
var moveMessages = map[string]string{
	ruleUnreadable:        "a move is written with square numbers, like 22-18 or 22x13x6; you can play",
	ruleNoSuchSquare:      "the squares are numbered from 1 to {last}; you can play",
	ruleAmbiguous:         "more than one capture fits, so give every landing square",
	ruleNoLegalMoves:      "there is no legal move in this position",
	ruleNoPiece:           "there is no piece on the starting square; you can play",
	ruleNotYourPiece:      "that piece is your opponent's; you can play",
	ruleNotAllowed:        "the rules do not allow that move; you can play",
	ruleBlocked:           "that piece is blocked; you can play",
	ruleNotDiagonal:       "pieces move only diagonally; you can play",
	ruleTooFar:            "a piece moves one square, or jumps an enemy piece next to it; you can play",
	ruleManBackwards:      "a man moves and captures only forwards; you can play",
	ruleManStepsForwards:  "a man goes backwards only to capture; you can play",
	ruleManTooFar:         "a man moves one square, or jumps an enemy piece next to it; you can play",
	ruleTwoAtOnce:         "a king jumps one piece at a time, and needs an empty square behind it; you can play",
	ruleSquareOccupied:    "a piece can only land on an empty square; you can play",
	ruleOneStep:           "a move is either one step or a series of jumps; you can play",
	ruleOwnPieceJumped:    "you cannot jump your own piece; you can play",
	ruleJumpedTwice:       "a piece cannot be jumped twice; you can play",
	ruleManTakesKing:      "in Italian draughts a man cannot capture a king; you can play",
	ruleCrowningEndsMove:  "a man that reaches the far row is crowned, and the move ends there; you can play",
	ruleCaptureCompulsory: "you must capture",
	ruleCaptureUnfinished: "you must go on capturing for as long as the piece can jump",
	ruleMostPieces:        "you must capture as many pieces as possible",
	ruleCaptureWithKing:   "you must capture with the king",
	ruleMostKings:         "you must capture as many kings as possible",
	ruleKingsFirst:        "you must take the route that captures a king soonest",
}

// Error explains the refusal in English.
func (e *MoveError) Error() string {
	message := e.Variant.fillIn(cmp.Or(moveMessages[e.Rule], moveMessages[ruleNotAllowed]))
	if len(e.Moves) == 0 {
		message = strings.TrimSuffix(message, "; you can play")
	} else {
		message += ": " + e.MoveList()
	}
	if e.Kind == Unreadable {
		return fmt.Sprintf("cannot read %q: %s", e.Text, message)
	}
	return message
}

// MoveList writes the suggested moves, separated by commas.
func (e *MoveError) MoveList() string {
	names := make([]string, len(e.Moves))
	for i, m := range e.Moves {
		names[i] = m.String()
	}
	return strings.Join(names, ", ")
}
