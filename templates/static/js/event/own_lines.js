// Marks the reader's lines in lists that are the same for everybody.

import { findAll } from '../dom.js';

function markOwnLines() {
  const handles = document.getElementById('own-lines')?.dataset.handles?.split(' ') ?? [];
  for (const handle of handles) {
    for (const line of findAll(`[data-of~="${CSS.escape(handle)}"]`)) line.classList.add('mine');
  }
}

markOwnLines();
document.addEventListener('refreshed', markOwnLines);
