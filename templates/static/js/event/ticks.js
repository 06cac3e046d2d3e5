// Narrows the list of members as a name is typed, and counts the ticks.

import { findAll } from '../dom.js';
import { t } from '../messages.js';

/** @param {string} text */
function fold(text) {
  return text.normalize('NFD').replace(/[\p{M}'’]/gu, '').toLowerCase();
}

const search = /** @type {HTMLInputElement} */ (document.querySelector('#ticks [name="q"]'));
const rows = [...findAll('.ticks li')].map((row) => ({ row, text: fold(row.textContent ?? '') }));

function narrow() {
  const words = fold(search.value).split(/\s+/);
  for (const { row, text } of rows) row.hidden = !words.every((word) => text.includes(word));
  document.getElementById('nobody')?.toggleAttribute('hidden', rows.some(({ row }) => !row.hidden));
}

function count() {
  const ticked = document.querySelectorAll('.ticks :checked').length;
  document.getElementById('ticked')?.replaceChildren(t('ticks.count', { Count: ticked }));
}

search.addEventListener('input', narrow);

// Enter ticks the only name that is left, and makes way for the next.
search.form?.addEventListener('submit', (event) => {
  if (event.submitter?.id === 'save' || search.defaultValue) return;
  event.preventDefault();
  const [only, another] = rows.filter(({ row }) => !row.hidden);
  const box = only?.row.querySelector('input');
  if (another || !box || box.disabled) return;
  box.checked = true;
  search.value = '';
  narrow();
  count();
});

document.querySelector('.ticks')?.addEventListener('change', count);
count();
