import { Board } from '../board/board.js';
import { effectOn } from '../board/geometry.js';
import { find, findAll, isTyping } from '../dom.js';

const POLL_MS = 1000;

/** @type {Record<string, string>} */
const STEP_KEYS = { ArrowLeft: 'previous', ArrowRight: 'next', Home: 'first', End: 'last' };

/**
 * Reloads the page once a game's analysis is ready.
 * @param {string} gameId
 */
async function awaitAnalysis(gameId) {
  try {
    const response = await fetch(`/api/v1/games/${encodeURIComponent(gameId)}/analysis`);
    if (response.ok && (await response.json()).status !== 'pending') return location.reload();
  } catch {
    // The server may be restarting; the request is stored, and it will carry on.
  }
  setTimeout(() => awaitAnalysis(gameId), POLL_MS);
}

/**
 * Steps through the positions, all of which the page already holds.
 * @param {HTMLElement} root
 */
function browse(root) {
  const board = new Board(find('.board', root));
  const notes = findAll('.analysis-notes > div', root);
  const moves = find('.analysis-moves', root);
  const graph = root.querySelector('.analysis-graph');
  const last = notes.length - 1;
  let current = Number(root.dataset.ply);

  /** @param {number} ply */
  function show(ply) {
    notes[current].hidden = true;
    current = Math.min(Math.max(ply, 0), last);
    notes[current].hidden = false;
    board.show({ fen: notes[current].dataset.fen ?? '', lastMove: effectOn(notes[current]) });
    graph?.querySelector('.analysis-cursor')?.setAttribute('d', `M${current} 0V100`);
    moves.querySelector('[aria-current]')?.removeAttribute('aria-current');
    const [played] = findAll(`[data-ply="${current}"]`, moves);
    played?.setAttribute('aria-current', 'true');
    moves.scrollTop = (played?.offsetTop ?? 0) - moves.clientHeight / 2;
  }

  /** @param {number} ply */
  function go(ply) {
    show(ply);
    history.replaceState(null, '', `?ply=${current}`);
  }

  /** @param {string} name */
  const step = (name) => go({ first: 0, previous: current - 1, next: current + 1 }[name] ?? last);

  for (const button of findAll('[data-step]', root)) {
    button.addEventListener('click', () => step(button.dataset.step ?? ''));
  }
  for (const link of findAll('a[data-ply]')) {
    link.addEventListener('click', (event) => {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      go(Number(link.dataset.ply));
      if (!root.contains(link)) root.scrollIntoView();
    });
  }
  graph?.addEventListener('click', (event) => {
    const { left, width } = graph.getBoundingClientRect();
    if (event instanceof MouseEvent) go(Math.round(((event.clientX - left) / width) * last));
  });
  document.addEventListener('keydown', (event) => {
    if (!STEP_KEYS[event.key] || isTyping(event)) return;
    event.preventDefault();
    step(STEP_KEYS[event.key]);
  });
  show(current);
}

for (const notice of findAll('[data-analysis-pending]')) awaitAnalysis(notice.dataset.analysisPending ?? '');
for (const root of findAll('.analysis')) browse(root);
