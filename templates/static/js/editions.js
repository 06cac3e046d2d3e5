// Fetches the page that is open again, and asks only for what has changed.

export const SCRIPT_HEADERS = { 'Damiera-Script': '1' };

const OWN_PART = /<!--own:(.*?)-->.*?<!--\/own-->/g;

const firstMark = document.querySelector('meta[name="own-mark"]')?.getAttribute('content') ?? '';

/** What was last fetched: its text, its ETag, and the mark of the reader's own parts in it. The first own parts are in the document. */
let held = { text: firstMark && document.documentElement.outerHTML, tag: '', ownMark: firstMark };
/** The CSRF token, which a fetched page leaves out of its forms. */
let token = '';

/** Whether the server makes this page once for many readers. Any other has forms that act once. */
export function isShared() {
  return held.ownMark !== '' || !document.querySelector('input[name="_once"]');
}

/**
 * @param {string} address
 * @param {{keepOwn: boolean, version: number}} wish whether the reader's own parts may stay, if the server finds that
 *   nothing of theirs has changed; and the tournament's version that is enough, or 0 for the present state
 */
export function askForEdition(address, { keepOwn, version }) {
  const headers = new Headers({ ...SCRIPT_HEADERS, 'A-IM': 'lines' });
  if (held.tag) headers.set('If-None-Match', held.tag);
  if (held.ownMark && keepOwn) headers.set('Damiera-Own', held.ownMark);
  if (version) headers.set('Damiera-Version', String(version));
  return fetch(address, { headers });
}

/**
 * Makes the whole page from an answer to askForEdition.
 * @param {Response} response
 */
export async function readEdition(response) {
  const { status, headers } = response;
  let text = held.text;
  if (status === 226) text = applyChanges(text, await response.json());
  else if (status !== 304) text = await response.text();
  if (headers.has('Damiera-Own-Kept')) {
    const own = new Map([...held.text.matchAll(OWN_PART)].map(([part, name]) => [name, part]));
    text = text.replace(OWN_PART, (part, name) => own.get(name) ?? part);
  }
  held = { text, tag: headers.get('ETag') ?? '', ownMark: headers.get('Damiera-Own') ?? '' };
  token = headers.get('Damiera-Token') ?? token;

  const page = new DOMParser().parseFromString(text, 'text/html');
  for (const field of page.querySelectorAll('input[name="_csrf"][value=""]')) field.setAttribute('value', token);
  renew(page);
  return page;
}

/**
 * @param {string} text
 * @param {[number, number, string[]][]} changes
 */
function applyChanges(text, changes) {
  const lines = text.split('\n');
  for (const [from, to, added] of changes.reverse()) lines.splice(from, to - from, ...added);
  return lines.join('\n');
}

/**
 * Lets forms act again: the server acts once for each value of their "_once" field.
 * @param {ParentNode} within
 */
export function renew(within) {
  const value = crypto.getRandomValues(new Uint32Array(4)).join('-');
  for (const field of within.querySelectorAll('input[name="_once"]')) field.setAttribute('value', value);
}
