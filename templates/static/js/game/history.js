import { formatFen, opposite, parseFen, pathOf } from '../board/geometry.js';

/** @import { Effect } from '../board/geometry.js' */

/**
 * The position before each move that the server has described, and the one after the last.
 * @param {string} startFen
 * @param {Effect[]} moves
 */
export function positionsOf(startFen, moves) {
  const { turn: firstTurn, pieces } = parseFen(startFen);
  let turn = firstTurn;
  const positions = [startFen];
  for (const { move, captured = [], crowned } of moves) {
    const path = pathOf(move);
    const king = crowned || pieces.get(path[0])?.endsWith('king');
    for (const square of [path[0], ...captured]) pieces.delete(square);
    pieces.set(path[path.length - 1], `${turn}-${king ? 'king' : 'man'}`);
    turn = opposite(turn);
    positions.push(formatFen(turn, pieces));
  }
  return positions;
}
