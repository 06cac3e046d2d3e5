// Package computer plays and analyses Italian, English and international draughts.
//
// A [Player] chooses moves at eight levels, evaluates positions and reviews
// whole games. On 32 squares, [Endgames] make it perfect with four pieces or
// fewer. Like package engine it reads no clock and no file: the caller passes
// time in.
//
// The moves and scores that it gives may change from one version to the next.
package computer
