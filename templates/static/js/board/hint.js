import { create } from '../dom.js';
import { t } from '../messages.js';
import { SCRIPT_HEADERS } from '../editions.js';
import { pathOf } from './geometry.js';

const PATIENCE_MILLISECONDS = 5000;

/**
 * @typedef {object} Advice
 * @property {string[]} [moves] to point at on the board, and to read out by their numbers
 * @property {boolean} [takeBack] offers a button, since a touch screen has no Escape key
 */

/** The line under the board that says why a move was refused or what to do next. */
export class Hint {
  #text = create('p', { role: 'status' });
  #button = create('button', { type: 'button', class: 'button small', hidden: '' }, t('board.take_back'));
  #turn = 0;
  #point;

  /**
   * @param {Element} container
   * @param {() => void} takeBack
   * @param {(paths: number[][]) => void} point
   */
  constructor(container, takeBack, point) {
    container.replaceChildren(this.#text, this.#button);
    this.#button.addEventListener('click', takeBack);
    this.#point = point;
  }

  /**
   * @param {string} text
   * @param {Advice} [advice]
   */
  say(text, { moves = [], takeBack = false } = {}) {
    this.#turn++;
    const paths = moves.map(pathOf);
    this.#text.textContent = text;
    if (paths.length > 0) {
      const spoken = t('board.playable', { Moves: paths.map((path) => path.join(' ')).join(', ') });
      this.#text.append(create('span', { class: 'visually-hidden' }, ` ${spoken}`));
    }
    this.#button.hidden = !takeBack;
    this.#point(paths);
  }

  /**
   * Asks the server which rule an attempt breaks. If it cannot be asked, the advice alone is given.
   * @param {{variant: string, fen: string, move: string}} attempt a move, or the square of a piece that has none
   * @param {Advice & {preface?: string}} advice
   */
  async explain(attempt, { preface = '', ...advice }) {
    const turn = ++this.#turn;
    /** @type {{text?: string, moves?: string[]}} */
    const { text = t('board.illegal'), moves = advice.moves } = await fetch(
      `/rules/explain?${new URLSearchParams(attempt)}`,
      { headers: SCRIPT_HEADERS, signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) },
    )
      .then((response) => response.json())
      .catch(() => ({}));
    if (turn === this.#turn) this.say(`${preface} ${text}`.trim(), { ...advice, moves });
  }
}
