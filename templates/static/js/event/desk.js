// Typing a room's results: without the mouse, and one board to a double click.

import { findAll, isTyping } from '../dom.js';

/** @type {Record<string, string>} */
const OUTCOMES = { 1: 'first', x: 'draw', X: 'draw', '=': 'draw', 2: 'second' };

document.addEventListener('keydown', (event) => {
  const outcome = OUTCOMES[event.key];
  if (!outcome || event.repeat || isTyping(event) || !(event.target instanceof Element)) return;
  const button = event.target.closest('.desk-quick')?.querySelector(`button[value="${outcome}"]`);
  if (button instanceof HTMLButtonElement) button.click();
});

document.addEventListener('submit', ({ target }) => {
  const forms = findAll('.desk-quick');
  const at = forms.findIndex((form) => form === target);
  if (at < 0 || matchMedia('(pointer: coarse)').matches) return;
  const next = forms[(at + 1) % forms.length]?.querySelector('button[name], select, input[inputmode]');
  if (next instanceof HTMLElement) next.focus();
});

const DOUBLE_CLICK_MILLISECONDS = 700;
const DOUBLE_CLICK_PIXELS = 24;

/** @type {MouseEvent | null} */
let lastPress = null;

// A result moves the boards below it. The stylesheet guards the forms that are new, and this those that have moved.
document.addEventListener('click', (event) => {
  if (event.detail === 0 || !(event.target instanceof Element)) return;
  const repeated = lastPress && event.timeStamp - lastPress.timeStamp < DOUBLE_CLICK_MILLISECONDS &&
    Math.hypot(event.clientX - lastPress.clientX, event.clientY - lastPress.clientY) < DOUBLE_CLICK_PIXELS;
  if (repeated) event.preventDefault();
  else if (event.target.closest('.desk-quick button, .desk-release button')) lastPress = event;
});
