import { t } from '../messages.js';
import { opposite, parseFen, pathOf, squaresOf } from './geometry.js';

/** @import { Colour, Effect, Piece } from './geometry.js' */

/**
 * A move in words, for a screen reader: "22x13" would be read as a multiplication.
 * @param {Effect} effect
 * @param {string} fenAfter
 */
export function describeMove({ move, captured: taken = [], crowned }, fenAfter) {
  const path = pathOf(move);
  const mover = opposite(parseFen(fenAfter).turn);
  const values = { Side: t(`board.side.${mover}`), From: path[0], To: path[path.length - 1], Taken: taken.join(', ') };
  const sentence = t(taken.length > 0 ? 'board.said.capture' : 'board.said.step', values);
  return crowned ? `${sentence} ${t('board.said.crowned')}` : sentence;
}

/**
 * Every piece on the board, in words.
 * @param {string} fen
 */
export function describePosition(fen) {
  const { pieces } = parseFen(fen);
  /** @param {Piece} piece */
  const squares = (piece) => squaresOf(pieces, piece).join(', ') || t('board.said.none');
  /** @param {Colour} colour */
  const side = (colour) =>
    t('board.said.side', {
      Side: t(`board.side.${colour}`),
      Men: squares(`${colour}-man`),
      Kings: squares(`${colour}-king`),
    });
  return `${side('white')} ${side('black')}`;
}
