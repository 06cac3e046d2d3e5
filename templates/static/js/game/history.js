import { coordinates, formatFen, jumpedSquares, opposite, parseFen, pathOf } from '../board/geometry.js';

/** @import { Variant } from '../board/geometry.js' */

/**
 * The position before each move that the server has accepted, and the one after the last.
 * @param {Variant} variant
 * @param {string} startFen
 * @param {string[]} moves
 */
export function positionsOf(variant, startFen, moves) {
  const { turn: firstTurn, pieces } = parseFen(startFen);
  let turn = firstTurn;
  const positions = [startFen];
  for (const path of moves.map(pathOf)) {
    const [from, to] = [path[0], path[path.length - 1]];
    const farRow = coordinates(variant, to).row === (turn === 'white' ? 0 : 7);
    const king = farRow || pieces.get(from)?.endsWith('king');
    for (const square of [from, ...jumpedSquares(variant, path)]) pieces.delete(square);
    pieces.set(to, `${turn}-${king ? 'king' : 'man'}`);
    turn = opposite(turn);
    positions.push(formatFen(turn, pieces));
  }
  return positions;
}
