// A screen that nobody touches: it turns its own pages, and stays awake.

import { findAll } from '../dom.js';

const PAGE_MILLISECONDS = 10_000;
/** A little of each page stays in view, so that no line is only ever seen cut. */
const PAGE_SHARE = 0.85;

function turnPages() {
  const behavior = matchMedia('(prefers-reduced-motion: reduce)').matches ? 'auto' : 'smooth';
  for (const panel of findAll('.event-panel')) {
    const atEnd = panel.scrollTop + panel.clientHeight >= panel.scrollHeight - 1;
    panel.scrollTo({ top: atEnd ? 0 : panel.scrollTop + panel.clientHeight * PAGE_SHARE, behavior });
  }
}

async function enterFullScreen() {
  await document.documentElement.requestFullscreen();
  // There is no wake lock over plain HTTP, as on a club's network.
  await navigator.wakeLock?.request('screen');
}

document.addEventListener('click', ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.closest('[data-full-screen]')) return;
  target.blur();
  (document.fullscreenElement ? document.exitFullscreen() : enterFullScreen()).catch(() => {});
});

setInterval(turnPages, PAGE_MILLISECONDS);
