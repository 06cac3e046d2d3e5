import { create, find, findAll } from './dom.js';
import { t } from './messages.js';

const PASSING_MILLISECONDS = 6000;
const READING_MILLISECONDS_A_CHARACTER = 60;

/**
 * Shows a message in the corner. One with a link stays until it is closed; any other passes.
 * @param {string} text
 * @param {{href: string, label: string}} [link]
 */
export function toast(text, link) {
  const toasts = find('#toasts');
  const close = create('button', { class: 'button quiet small icon-only', 'aria-label': t('site.close') }, '×');
  const element = create('div', { class: link ? 'toast' : 'toast passing' }, create('p', {}, text), close);
  close.addEventListener('click', () => element.remove());
  if (link) {
    close.before(create('a', { class: 'button primary small', href: link.href }, link.label));
  } else {
    findAll('.passing p', toasts).find((shown) => shown.textContent === text)?.parentElement?.remove();
    setTimeout(() => element.remove(), Math.max(PASSING_MILLISECONDS, text.length * READING_MILLISECONDS_A_CHARACTER));
  }
  toasts.append(element);
  toasts.scrollTop = element.offsetTop;
  return element;
}
