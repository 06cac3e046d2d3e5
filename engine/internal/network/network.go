// Package network is the learned evaluation: material, corrected by a network
// with one hidden layer that is updated incrementally.
//
// There is an input for each kind of piece on each square, with the board
// turned so that the side to move plays up. A hidden unit is clipped to [0, 1]
// and squared. The output weights depend on the phase of the game.
package network

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/bits"

	"github.com/damiera/damiera/engine/internal/bitboard"
)

// The shape of the network.
const (
	Inputs = 4 * 32
	Hidden = 256
	Phases = 8
)

// Scores are in points, for the side to move.
const (
	Man  = 400
	King = 520
	// Logit is the score at which the odds of the expected result are e to 1.
	Logit = 160
)

// The integers that stand for 1 in the two layers. With output weights of at
// most MaxOutputWeight, the sum over the hidden layer just fits in 32 bits.
const (
	HiddenOne       = 255
	OutputOne       = 128
	MaxOutputWeight = 127
)

// Weights is a trained network. The zero value evaluates material alone.
type Weights struct {
	Input      [Inputs][Hidden]int16
	Output     [Phases][Hidden]int16
	HiddenBias [Hidden]int16
	OutputBias [Phases]int16 // in points
}

// Trained is the weights of either board: a *Weights or a *Wide.
type Trained interface {
	Encode() []byte
}

// Encode returns the fields in order, little-endian.
func (w *Weights) Encode() []byte { return encode(w) }

// Decode is the inverse of Encode.
func Decode(data []byte) (*Weights, error) { return decode[Weights](data) }

func encode(w Trained) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, w) // fixed-size fields cannot fail
	return data
}

func decode[W any](data []byte) (*W, error) {
	w := new(W)
	if len(data) != binary.Size(w) {
		return nil, fmt.Errorf("weights are %d bytes long, not %d", binary.Size(w), len(data))
	}
	return w, binary.Read(bytes.NewReader(data), binary.LittleEndian, w)
}

// Material returns the balance of pieces.
func Material(b bitboard.Board) int {
	return Man*(bits.OnesCount64(b.Own)-bits.OnesCount64(b.Opp)) +
		(King-Man)*(bits.OnesCount64(b.Own&b.Kings)-bits.OnesCount64(b.Opp&b.Kings))
}

// phaseOf is indexed by the number of pieces.
var phaseOf = [32]uint8{7: 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 6, 7, 7, 7, 7, 7}

// Phase chooses the output weights.
func Phase(b bitboard.Board) int { return int(phaseOf[b.Count()&31] % Phases) }

// Features returns the inputs that are on, before the board is turned: men in
// the first word and kings in the second, the mover's in the low half of each.
func Features(b bitboard.Board) (men, kings uint64) {
	pieces := bitboard.Pack(b.Own) | bitboard.Pack(b.Opp)<<32
	crowned := bitboard.Pack(b.Kings)
	crowned |= crowned << 32
	return pieces &^ crowned, pieces & crowned
}
