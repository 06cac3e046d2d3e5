// Keeps the estimate of a tournament's length in step with its form.

import { create, find } from '../dom.js';
import { SCRIPT_HEADERS } from '../editions.js';

const TYPING_PAUSE_MILLISECONDS = 250;

const form = /** @type {HTMLFormElement} */ (find('#plan'));
const estimate = document.getElementById('estimate');
let latest = 0;
let timer = 0;

async function update() {
  const asked = ++latest;
  /** @type {{text?: string, warnings?: string[]}} */
  const answer = await fetch('/tournaments/estimate', { method: 'POST', body: new FormData(form), headers: SCRIPT_HEADERS })
    .then((response) => response.json())
    .catch(() => ({}));
  if (asked !== latest || !answer.text) return;
  const warnings = (answer.warnings ?? []).map((warning) => create('p', { class: 'notice warning' }, warning));
  estimate?.replaceChildren(create('p', { class: 'plan-estimate' }, answer.text), ...warnings);
}

form.addEventListener('input', ({ target }) => {
  if (!estimate || (target instanceof Element && target.matches('[name="name"], [name="description"]'))) return;
  clearTimeout(timer);
  timer = setTimeout(update, TYPING_PAUSE_MILLISECONDS);
});
