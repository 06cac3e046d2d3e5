import { create } from '../dom.js';
import { t } from '../messages.js';

/** The line under the board that says why a move was refused or what to do next. */
export class Hint {
  #text = create('p', { role: 'status' });
  #button = create('button', { type: 'button', class: 'button small', hidden: '' }, t('board.take_back'));
  #turn = 0;

  /**
   * @param {Element} container
   * @param {() => void} takeBack
   */
  constructor(container, takeBack) {
    container.replaceChildren(this.#text, this.#button);
    this.#button.addEventListener('click', takeBack);
  }

  /**
   * @param {string} text
   * @param {boolean} [offerTakeBack] a touch screen has no Escape key
   */
  say(text, offerTakeBack = false) {
    this.#turn++;
    this.#text.textContent = text;
    this.#button.hidden = !offerTakeBack;
  }

  /**
   * Asks the server which rule a move breaks.
   * @param {{variant: string, fen: string, move: string}} attempt
   */
  async explain(attempt) {
    const turn = ++this.#turn;
    const reason = await fetch(`/rules/explain?${new URLSearchParams(attempt)}`)
      .then((response) => (response.ok ? response.text() : ''))
      .catch(() => '');
    if (turn === this.#turn) this.say(reason || t('board.illegal'));
  }
}
