import { create, find } from './dom.js';
import { t } from './messages.js';

const PASSING_MILLISECONDS = 6000;

/**
 * Shows a message in the corner. One with a link stays until it is closed; any other passes.
 * @param {string} text
 * @param {{href: string, label: string}} [link]
 */
export function toast(text, link) {
  const close = create('button', { class: 'button quiet small icon-only', 'aria-label': t('site.close') }, '×');
  const element = create('div', { class: 'toast' }, create('p', {}, text), close);
  close.addEventListener('click', () => element.remove());
  if (link) close.before(create('a', { class: 'button primary small', href: link.href }, link.label));
  else setTimeout(() => element.remove(), PASSING_MILLISECONDS);
  find('#toasts').append(element);
  return element;
}
