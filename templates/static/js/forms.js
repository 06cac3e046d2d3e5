// Small comforts for forms that already work without scripts.

import { findAll } from './dom.js';
import { SCRIPT_HEADERS, renew } from './editions.js';
import { t } from './messages.js';
import { pageAddress, refresh } from './regions.js';
import { toast } from './toasts.js';

export function enhanceForms() {
  // The first click of two may have put another button under the pointer.
  let clickSentForm = false;
  const ignoreSecondClick = (/** @type {MouseEvent} */ event) => {
    if (event.detail <= 1) clickSentForm = false;
    else if (clickSentForm) event.preventDefault();
  };
  document.addEventListener('click', ignoreSecondClick, { capture: true });
  addEventListener('pageshow', ({ persisted }) => persisted && renew(document));

  document.addEventListener('submit', (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || event.defaultPrevented) return;
    const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
    if (question && !confirm(question)) return event.preventDefault();
    clickSentForm = form.getAttribute('method') === 'post';
    if (!form.hasAttribute('data-async')) return;
    event.preventDefault();
    send(form, event.submitter);
  });

  document.addEventListener('change', ({ target }) => {
    const form = target instanceof Element && target.closest('form[data-submit-on-change]');
    if (form instanceof HTMLFormElement) form.requestSubmit();
  });

  document.addEventListener('click', ({ target }) => {
    if (!(target instanceof Element)) return;
    closeMenus(target);
    const field = document.getElementById(target.closest('[data-copy]')?.getAttribute('data-copy') ?? '');
    if (field instanceof HTMLInputElement) copy(field);
    if (target.closest('[data-print]')) print();
  });

  document.addEventListener('keydown', (event) => event.key === 'Escape' && closeMenus(null));
}

/** @param {Element | null} clicked */
function closeMenus(clicked) {
  for (const menu of findAll('details.menu[open]')) {
    if (!menu.contains(clicked)) menu.removeAttribute('open');
  }
}

/** @type {WeakSet<HTMLFormElement>} */
const sending = new WeakSet();

/**
 * Posts a form without leaving the page, unless the answer leads elsewhere.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
async function send(form, submitter) {
  if (sending.has(form)) return;
  sending.add(form);
  const body = new FormData(form);
  const name = submitter?.getAttribute('name');
  if (name) body.append(name, submitter?.getAttribute('value') ?? '');
  const action = submitter?.getAttribute('formaction') ?? form.getAttribute('action') ?? '';
  /** @type {{location?: string, notice?: string, error?: string}} */
  const outcome = await fetch(action, { method: 'POST', body, headers: SCRIPT_HEADERS })
    .then(async (response) => {
      const answer = await response.json();
      // Until its outcome is known, sending the form again must be the same act.
      if (!response.headers.has('Retry-After')) renew(form);
      return answer;
    })
    .catch(() => ({ error: t('site.unreachable') }));
  sending.delete(form);

  const message = outcome.error ?? outcome.notice;
  if (message) toast(message);
  if (outcome.location) {
    if (pathOf(outcome.location) !== pathOf(pageAddress)) return location.assign(outcome.location);
    if (!typedSince(form, body)) form.reset();
    form.closest('details.menu, details.confirm')?.removeAttribute('open');
  }
  await refresh();
}

/**
 * @param {HTMLFormElement} form
 * @param {FormData} sent
 */
function typedSince(form, sent) {
  const differs = (/** @type {[string, FormDataEntryValue]} */ [name, value]) =>
    typeof value === 'string' && !sent.getAll(name).includes(value) && !form.querySelector(`[type="hidden"][name="${name}"]`);
  return [...new FormData(form)].some(differs);
}

/** @param {string} address */
function pathOf(address) {
  return new URL(address, location.href).pathname;
}

/** @param {HTMLInputElement} field */
async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // The clipboard API is missing over plain HTTP, as on a club's network.
    if (!document.execCommand('copy')) return;
  }
  toast(t('site.copied'));
}
