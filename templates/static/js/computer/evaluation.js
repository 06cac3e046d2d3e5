import { create, find } from '../dom.js';
import { t } from '../messages.js';

/**
 * @typedef {object} Evaluation
 * @property {string} score
 * @property {string} verdict
 * @property {number} expected White's expected result, from 0 to 1
 * @property {string[]} line
 * @property {number} depth
 * @property {string} [error]
 */

/** How long a position must stand before each search, so that stepping through moves asks for little. */
const DELAYS_MS = { quick: 120, deep: 700 };

const panel = find('.evaluation');
const toggle = /** @type {HTMLInputElement} */ (find('#evaluate'));
const result = find('.evaluation-result', panel);
const bar = find('.evaluation-bar > div', panel);
const verdict = find('.evaluation-verdict', panel);
const line = find('.evaluation-line', panel);

let position = { variant: panel.dataset.variant ?? '', fen: panel.dataset.fen ?? '' };
let running = new AbortController();

/** @param {Evaluation} evaluation */
function show({ score, verdict: words, expected, line: moves, depth }) {
  bar.style.width = `${100 * expected}%`;
  verdict.replaceChildren(create('strong', { class: 'analysis-score' }, score), ` ${words}`);
  if (moves.length === 0) return;
  const [move, ...rest] = moves;
  const play = create('button', { type: 'button', class: 'button small', title: t('computer.live.play') }, move);
  play.addEventListener('click', () => document.dispatchEvent(new CustomEvent('play', { detail: { move } })));
  const depthNote = create('span', { class: 'muted' }, t('computer.live.depth', { Depth: depth }));
  line.replaceChildren(play, ...rest.map((later) => create('span', {}, later)), depthNote);
}

/** Evaluates the position shown, first quickly and then deeply, in place of any earlier one. */
async function evaluate() {
  running.abort();
  running = new AbortController();
  const { signal } = running;
  result.hidden = !toggle.checked;
  line.replaceChildren();
  bar.style.width = '50%';
  if (!toggle.checked) return;
  verdict.textContent = t('computer.live.thinking');
  for (const [effort, delay] of Object.entries(DELAYS_MS)) {
    await new Promise((resolve) => setTimeout(resolve, delay));
    const evaluation = await request(effort, signal);
    if (signal.aborted) return;
    if (!evaluation.error) show(evaluation);
    // A refused deep search leaves the quick result standing.
    else if (effort === 'quick') return verdict.replaceChildren(evaluation.error);
  }
}

/**
 * @param {string} effort
 * @param {AbortSignal} signal
 * @returns {Promise<Evaluation>}
 */
function request(effort, signal) {
  const query = new URLSearchParams({ ...position, effort });
  return fetch(`/computer/evaluation?${query}`, { signal, headers: { 'Damiera-Script': '1' } })
    .then((response) => response.json())
    .catch(() => ({ error: t('computer.live.unreachable') }));
}

toggle.addEventListener('change', evaluate);
document.addEventListener('position', (event) => {
  const { variant, fen } = /** @type {CustomEvent} */ (event).detail;
  position = { variant, fen };
  evaluate();
});
evaluate();
