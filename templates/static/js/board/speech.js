import { t } from '../messages.js';
import { SQUARES, jumpedSquares, parseFen, pathOf } from './geometry.js';

/** @import { Colour, Variant } from './geometry.js' */

/**
 * A move in words, for a screen reader: "22x13" would be read as a multiplication.
 * @param {Variant} variant
 * @param {string} move
 * @param {string} fenBefore
 * @param {string} fenAfter
 */
export function describeMove(variant, move, fenBefore, fenAfter) {
  const path = pathOf(move);
  const [from, to] = [path[0], path[path.length - 1]];
  const before = parseFen(fenBefore);
  const taken = jumpedSquares(variant, path);
  const crowned = before.pieces.get(from) !== parseFen(fenAfter).pieces.get(to);
  const values = { Side: t(`board.side.${before.turn}`), From: from, To: to, Taken: taken.join(', ') };
  const sentence = t(taken.length > 0 ? 'board.said.capture' : 'board.said.step', values);
  return crowned ? `${sentence} ${t('board.said.crowned')}` : sentence;
}

/**
 * Every piece on the board, in words.
 * @param {string} fen
 */
export function describePosition(fen) {
  const { pieces } = parseFen(fen);
  /** @param {string} piece */
  const squares = (piece) =>
    SQUARES.filter((square) => pieces.get(square) === piece).join(', ') || t('board.said.none');
  /** @param {Colour} colour */
  const side = (colour) =>
    t('board.said.side', {
      Side: t(`board.side.${colour}`),
      Men: squares(`${colour}-man`),
      Kings: squares(`${colour}-king`),
    });
  return `${side('white')} ${side('black')}`;
}
