// Results from the keyboard: the number of a board, then the letter of its result.

import { find, findAll, isTyping } from '../dom.js';
import { t } from '../messages.js';

/**
 * The ids of the rows that had the typed number, the chosen one first. A board
 * of the next round is never among them.
 * @type {string[]}
 */
let candidates = [];

function numberField() {
  const field = document.getElementById('by-number');
  return field instanceof HTMLInputElement ? field : null;
}

function chosenRow() {
  return document.getElementById(candidates[0] ?? '');
}

/** The search that finds the typed board, if a long list may have it on another page. Teams are found by their table. */
function searchOfElsewhere() {
  const typed = numberField()?.value ?? '';
  if (!typed || !document.querySelector('#boards[data-long]') || `#${typed}` === location.hash) return '';
  return `?q=${typed.slice(0, typed.length - Number(find('#boards').dataset.boardDigits)) || typed}#${typed}`;
}

/** @param {HTMLElement | null} row */
function describe(row) {
  if (!row) return t(searchOfElsewhere() ? 'keys.elsewhere' : 'keys.no_board');
  const text = (/** @type {string} */ selector) => row.querySelector(selector)?.textContent?.trim() ?? '';
  const names = `${text('.event-first')} – ${text('.event-second')}`;
  if (!row.querySelector('.desk-quick')) return t('keys.has_result', { Result: row.querySelector('.event-score')?.getAttribute('aria-label') ?? names });
  return candidates.length > 1 ? t('keys.several', { Names: names }) : names;
}

function showChoice() {
  const field = numberField();
  if (!field) return;
  for (const row of findAll('.event-pairing.chosen')) row.classList.remove('chosen');
  chosenRow()?.classList.add('chosen');
  find('#by-number-board').textContent = field.value && describe(chosenRow());
}

/** @param {string[]} rowIds */
function choose(rowIds) {
  candidates = rowIds;
  showChoice();
}

/**
 * Board 3 of the teams at table 2 is shown as 2.3, and typed as 23.
 * @param {HTMLElement} row
 */
function numberOf(row) {
  return row.querySelector('.event-board-number')?.textContent?.replace('.', '');
}

/** @param {HTMLInputElement} field */
function chooseTyped(field) {
  const number = field.value && String(Number(field.value));
  const rows = findAll('#boards .event-pairing[id]').filter((row) => number && numberOf(row) === number);
  const open = rows.filter((row) => row.querySelector('.desk-quick'));
  choose((open.length > 0 ? open : rows).map((row) => row.id));
}

/**
 * Presses the button of a board that has a key, and says whether there was one.
 * @param {Element | null} row
 * @param {string} key
 */
function press(row, key) {
  const button = /^[a-z]$/i.test(key) && row?.querySelector(`[data-key="${key.toUpperCase()}"]`);
  if (button instanceof HTMLButtonElement) button.click();
  return Boolean(button);
}

/**
 * @param {KeyboardEvent} event
 * @param {HTMLInputElement} field
 */
function keyInField(event, field) {
  if (event.key === 'Escape' || press(chosenRow(), event.key)) {
    field.value = '';
    choose([]);
  } else if (event.key === ' ') {
    choose([...candidates.slice(1), ...candidates.slice(0, 1)]);
  } else if (event.key === 'Enter') {
    const control = chosenRow()?.querySelector('.desk-quick :is(input[inputmode], button)');
    if (control instanceof HTMLElement) control.focus();
    else if (!chosenRow() && searchOfElsewhere()) location.assign(searchOfElsewhere());
  } else if (!/^\D$/.test(event.key)) {
    return;
  } else if (!event.repeat && event.key !== '.') {
    field.select(); // After a wrong key the next number starts afresh.
  }
  event.preventDefault();
}

document.addEventListener('keydown', (event) => {
  const field = numberField();
  if (!field || event.altKey || event.ctrlKey || event.metaKey || !(event.target instanceof Element)) return;
  if (event.target === field) return keyInField(event, field);
  if (event.repeat || isTyping(event)) return;
  if (/^\d$/.test(event.key)) field.focus({ preventScroll: true });
  else press(event.target.closest('.event-pairing'), event.key);
});

document.addEventListener('beforeinput', (event) => event.target === numberField() && /\D/.test(event.data ?? '') && event.preventDefault());

document.addEventListener('input', ({ target }) => target === numberField() && target instanceof HTMLInputElement && chooseTyped(target));

document.addEventListener('focusout', ({ target }) => {
  if (target !== numberField() || !(target instanceof HTMLInputElement)) return;
  target.value = '';
  choose([]);
});

document.addEventListener('refreshed', showChoice);

/** Goes on with the board that was typed on another page, so that only its letter is left to press. */
function resumeTyping() {
  const field = numberField();
  if (!field || !/^#\d{1,5}$/.test(location.hash)) return;
  field.value = location.hash.slice(1);
  field.focus();
  chooseTyped(field);
}

resumeTyping();
addEventListener('hashchange', resumeTyping);

// After a result by the mouse or from a board in focus, the next board has the focus.
document.addEventListener('submit', ({ target }) => {
  const forms = findAll('.desk-quick');
  const at = forms.findIndex((form) => form === target);
  if (at < 0 || document.activeElement === numberField() || matchMedia('(pointer: coarse)').matches) return;
  const next = forms[(at + 1) % forms.length]?.querySelector('button[name], input[inputmode]');
  if (next instanceof HTMLElement) next.focus({ preventScroll: at + 1 === forms.length });
});
