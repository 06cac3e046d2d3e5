import { isOn, switchTo } from '../preferences.js';

/**
 * Makes the buttons of the "board-tools" partial work.
 * @param {HTMLElement} board
 * @param {() => void} flip
 */
export function connectTools(board, flip) {
  const showNumbers = () => board.classList.toggle('numbered', isOn('numbers'));
  showNumbers();
  document.querySelector('[data-board-tool="flip"]')?.addEventListener('click', flip);

  for (const name of /** @type {const} */ (['numbers', 'sound'])) {
    const button = document.querySelector(`[data-board-tool="${name}"]`);
    button?.setAttribute('aria-pressed', String(isOn(name)));
    button?.addEventListener('click', () => {
      switchTo(name, !isOn(name));
      button.setAttribute('aria-pressed', String(isOn(name)));
      showNumbers();
    });
  }
}
