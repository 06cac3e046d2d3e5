// Carries a stranger's choices in the page's form through the links to log in and to register.

import { findAll } from './dom.js';

document.addEventListener('change', ({ target }) => {
  const form = target instanceof Element && target.closest('main form');
  if (!(form instanceof HTMLFormElement)) return;
  const choices = new URLSearchParams();
  for (const [name, value] of new FormData(form)) {
    if (value && !name.startsWith('_')) choices.append(name, String(value));
  }
  const next = new URLSearchParams({ next: `${location.pathname}?${choices}` });
  for (const link of findAll('a[href^="/login?"], a[href^="/register?"]')) {
    if (link instanceof HTMLAnchorElement) link.setAttribute('href', `${link.pathname}?${next}`);
  }
});
