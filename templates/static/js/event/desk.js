// Typing a room's results without the mouse.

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
  const next = forms[(at + 1) % forms.length]?.querySelector('button[name], input[inputmode]');
  if (next instanceof HTMLElement) next.focus();
});
