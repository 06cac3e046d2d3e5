import { create, findAll, isTyping } from '../dom.js';

/** @type {Record<string, string>} */
const STEP_KEYS = { ArrowLeft: 'previous', ArrowRight: 'next', Home: 'first', End: 'last' };

/** The moves of a game, through which one can step while it goes on. */
export class MoveList {
  /** The ply being looked at, or null to follow the game. @type {number | null} */
  browsing = null;
  /** @type {string[]} */
  #moves = [];
  #element;
  #offset;
  #onBrowse;

  /**
   * @param {HTMLElement} element its data-offset is 1 when the second mover has the first move
   * @param {() => void} onBrowse
   */
  constructor(element, onBrowse) {
    this.#element = element;
    this.#offset = Number(element.dataset.offset);
    this.#onBrowse = onBrowse;
    element.replaceChildren();
    // The list gives way when the panel beside it grows.
    new ResizeObserver(() => this.#markCurrent()).observe(element);
    element.addEventListener('click', ({ target }) => {
      if (target instanceof HTMLElement && target.dataset.ply) this.#browse(Number(target.dataset.ply));
    });
    for (const button of findAll('[data-step]')) {
      button.addEventListener('click', () => this.#step(button.dataset.step ?? ''));
    }
    document.addEventListener('keydown', (event) => {
      if (isTyping(event) || !STEP_KEYS[event.key]) return;
      event.preventDefault();
      this.#step(STEP_KEYS[event.key]);
    });
  }

  /** @param {string[]} moves */
  show(moves) {
    // After a database is restored, a game may have fewer moves or other ones.
    if (this.#moves.some((move, index) => move !== moves[index])) {
      this.#element.replaceChildren();
      this.#moves = [];
      this.browsing = null;
    }
    for (let index = this.#moves.length; index < moves.length; index++) this.#append(moves[index], index);
    this.#moves = moves;
    this.#markCurrent();
  }

  /** Goes back to following the game. */
  follow() {
    this.#browse(this.#moves.length);
  }

  /**
   * @param {string} move
   * @param {number} index
   */
  #append(move, index) {
    const place = index + this.#offset;
    if (index === 0 || place % 2 === 0) {
      const number = create('span', { class: 'move-number' }, `${Math.floor(place / 2) + 1}.`);
      const skipped = place % 2 === 1 ? [create('span', { class: 'move' }, '…')] : [];
      this.#element.append(create('li', {}, number, ...skipped));
    }
    // The list is one stop for the Tab key; the arrows go through it.
    const attributes = { type: 'button', class: 'move', tabindex: '-1', 'data-ply': String(index + 1) };
    this.#element.lastElementChild?.append(create('button', attributes, move));
  }

  /** @param {string} name */
  #step(name) {
    const latest = this.#moves.length;
    const current = this.browsing ?? latest;
    this.#browse({ first: 0, previous: Math.max(current - 1, 0), next: current + 1 }[name] ?? latest);
  }

  /** @param {number} ply */
  #browse(ply) {
    this.browsing = ply < this.#moves.length ? ply : null;
    this.#markCurrent();
    this.#onBrowse();
  }

  #markCurrent() {
    const list = this.#element;
    list.querySelector('[aria-current]')?.removeAttribute('aria-current');
    const [current] = findAll(`[data-ply="${this.browsing ?? this.#moves.length}"]`, list);
    current?.setAttribute('aria-current', 'true');
    // scrollIntoView would also scroll the page, taking the board from under a finger.
    list.scrollTop = current ? current.offsetTop - (list.clientHeight - current.offsetHeight) / 2 : 0;
  }
}
