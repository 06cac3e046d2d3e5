// Package engine holds the rules of Italian draughts and its relatives:
// positions, legal moves, notation and the ways a game ends. It is pure: values
// in, values out.
//
// A [Variant] knows its board and its rules, and [Variants] lists them. Italian,
// English and international draughts are built in, and [Register] adds another.
//
// Squares are numbered from 1, row by row from the top left with White at the
// bottom. A step is written 22-18 and a capture 22x13x6, with every landing
// square. Positions are written in the FEN of the PDN standard, as in
// B:W18,K22:B7,12.
//
// A [Position] knows its legal moves. A [Game] adds the history that the draw
// rules need.
package engine
