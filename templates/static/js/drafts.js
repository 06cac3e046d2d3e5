// Text that has been typed and not sent outlives a redraw, and a page that moves on by itself.

import { findAll } from './dom.js';

const KEY = 'damiera.drafts';
const MOST_KEPT = 50;
const TEXT_FIELDS = 'textarea, input:not([type=hidden], [type=password], [type=file], [type=checkbox], [type=radio])';

/** @typedef {{name: string, value: string, original: string, focused: boolean}} Draft */

let leavingUnasked = false;
/** @type {EventTarget | null} */
let posted = null;

/** The text fields of the forms that post, each under a name that finds it on another copy of the page. */
function fields() {
  /** @type {Map<string, (HTMLInputElement | HTMLTextAreaElement)[]>} */
  const named = new Map();
  for (const form of findAll('form[method="post"]')) {
    for (const field of /** @type {HTMLInputElement[]} */ (findAll(TEXT_FIELDS, form))) {
      const name = `${form.dataset.draft ?? form.getAttribute('action')} ${field.name}`;
      named.set(name, [...(named.get(name) ?? []), field]);
    }
  }
  // Text is better lost than put into the wrong one of two fields.
  return new Map([...named].flatMap(([name, [field, twin]]) => (twin ? [] : [[name, field]])));
}

/**
 * @param {(field: HTMLInputElement | HTMLTextAreaElement) => unknown} [wanted]
 * @returns {Draft[]}
 */
export function readDrafts(wanted = () => true) {
  return [...fields()]
    .filter(([, field]) => field.value !== field.defaultValue && wanted(field))
    .map(([name, field]) => ({ name, value: field.value, original: field.defaultValue, focused: field.matches(':focus') }));
}

/**
 * Puts drafts back into fields that are as they were before the typing.
 * @param {Draft[]} drafts
 * @returns {Draft[]} those whose fields are not on this page
 */
export function writeDrafts(drafts) {
  if (drafts.length === 0) return drafts;
  const here = fields();
  for (const { name, value, original, focused } of drafts) {
    const field = here.get(name);
    if (field?.value !== original) continue;
    field.value = value;
    field.closest('details')?.setAttribute('open', '');
    if (focused) field.focus({ preventScroll: true });
  }
  return drafts.filter(({ name }) => !here.has(name));
}

/**
 * Opens a page that the reader did not ask for, and keeps what they were typing for their return.
 * @param {string} address
 * @param {'assign' | 'replace'} [how]
 */
export function leaveFor(address, how = 'assign') {
  leavingUnasked = true;
  location[how](address);
}

/** @param {(stored: Draft[]) => Draft[]} change */
function store(change) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(change(JSON.parse(sessionStorage.getItem(KEY) ?? '[]')).slice(-MOST_KEPT)));
  } catch {
    // Where storage is blocked or full a draft lasts as long as the page.
  }
}

/** A form with data-draft keeps its text however the page is left, unless by sending it. */
export function keepDrafts() {
  addEventListener('submit', (event) => (posted = event.defaultPrevented ? null : event.target));
  addEventListener('pageshow', () => {
    leavingUnasked = false;
    store(writeDrafts);
  });
  addEventListener('pagehide', () => {
    const unsent = readDrafts(({ form }) => form !== posted && (leavingUnasked || form?.dataset.draft));
    store((stored) => [...stored, ...unsent]);
  });
}
