// Follows an import until it ends.

import { refresh } from '../regions.js';

const POLL_MILLISECONDS = 700;

async function follow() {
  if (!document.getElementById('import-running')) return;
  await refresh();
  setTimeout(follow, POLL_MILLISECONDS);
}

follow();
