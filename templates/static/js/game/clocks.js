import { announce, find, findAll } from '../dom.js';
import { t } from '../messages.js';
import { playSound } from '../sound.js';
import { formatTimeLeft } from '../times.js';

/** @import { Colour } from '../board/geometry.js' */
/** @import { Clock } from './types.js' */

const TICK_MILLISECONDS = 50;
const TENTHS_BELOW_MILLISECONDS = 10_000;

/** Shows the server's clocks running between two snapshots. Only the server lets a flag fall. */
export class Clocks {
  /** @type {Clock | undefined} */
  #clock;
  #readAt = 0;
  #timer = 0;
  #warned = false;
  #own;

  /** @param {Colour | undefined} own the viewer's side, which is warned when its time is low */
  constructor(own) {
    this.#own = own;
  }

  /**
   * @param {Clock | undefined} clock
   * @param {number} readAt when the reading arrived, in the terms of performance.now()
   */
  set(clock, readAt) {
    this.#clock = clock;
    this.#readAt = readAt;
    clearInterval(this.#timer);
    if (clock?.running) this.#timer = setInterval(() => this.#draw(), TICK_MILLISECONDS);
    this.#draw();
  }

  /** Both readings, in words. */
  describe() {
    if (!this.#clock) return '';
    return findAll('.clock')
      .map((clock) => `${clock.getAttribute('aria-label')}: ${clock.textContent}.`)
      .join(' ');
  }

  #draw() {
    const clock = this.#clock;
    if (!clock) return;
    const elapsed = performance.now() - this.#readAt - clock.starts_in_ms;
    for (const colour of /** @type {const} */ (['white', 'black'])) {
      const running = clock.running === colour && elapsed >= 0;
      const left = Math.max(clock[`${colour}_ms`] - (running ? elapsed : 0), 0);
      const low = left < lowTime(clock);
      const text = formatTimeLeft(left) + (left < TENTHS_BELOW_MILLISECONDS ? `.${Math.floor(left / 100) % 10}` : '');
      const element = find(`.seat.${colour} .clock`);
      if (element.textContent !== text) element.textContent = text;
      element.classList.toggle('running', running);
      element.classList.toggle('low', low);
      if (colour === this.#own && running) this.#warn(low, left > 2 * lowTime(clock));
    }
  }

  /**
   * Warns once, and again only after the increment has built up a reserve.
   * @param {boolean} low
   * @param {boolean} ample
   */
  #warn(low, ample) {
    if (low && !this.#warned) {
      playSound('lowTime');
      announce(t('game.low_time'));
    }
    this.#warned = low || (this.#warned && !ample);
  }
}

/**
 * An eighth of the initial time, between ten seconds and a minute; an hour for days per move.
 * @param {Clock} clock
 */
function lowTime(clock) {
  return clock.per_move_ms > 0 ? 3_600_000 : Math.min(Math.max(clock.initial_ms / 8, 10_000), 60_000);
}
