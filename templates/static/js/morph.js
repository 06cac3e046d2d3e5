import { Idiomorph } from '../lib/idiomorph/idiomorph.esm.js';

/**
 * Makes an element like a newer copy of itself, so that focus, scrolling, open menus and what has been
 * typed or chosen survive. A [data-keep] element is left to its own script.
 * @param {Element} current
 * @param {Element} fresh
 */
export function morph(current, fresh) {
  nameForms(current);
  nameForms(fresh);
  const controls = [...current.querySelectorAll('input, textarea, select')];
  const edited = new Map(controls.filter(isEdited).map((control) => [control, formOf(control)]));
  // Idiomorph moves a field into whichever form has its id, but what was chosen for one act must not pass to another.
  const stillEdited = (/** @type {Element | null} */ control) => control && edited.get(control) === formOf(control);
  Idiomorph.morph(current, fresh, {
    callbacks: {
      beforeNodeMorphed: (node) => !(node instanceof Element && node.hasAttribute('data-keep')),
      beforeAttributeUpdated(name, element) {
        if (name === 'selected') return !stillEdited(element.closest('select'));
        return name === 'value' || name === 'checked' ? !stillEdited(element) : name !== 'open';
      },
    },
  });
}

/**
 * Gives each form an id from where it posts, so that a button is never turned into another under the pointer.
 * @param {Element} region
 */
function nameForms(region) {
  /** @type {Map<string | null, number>} */
  const counts = new Map();
  for (const form of region.querySelectorAll('form[action]:not([id])')) {
    const action = form.getAttribute('action');
    counts.set(action, (counts.get(action) ?? 0) + 1);
    form.setAttribute('id', `${region.id}:${action}:${counts.get(action)}`);
  }
}

/** @param {Element} control */
function formOf(control) {
  return control.closest('form')?.getAttribute('id') ?? null;
}

/** @param {Element} control */
function isEdited(control) {
  if (control instanceof HTMLSelectElement) {
    return control.selectedIndex !== Math.max(0, [...control.options].findIndex((option) => option.defaultSelected));
  }
  const field = /** @type {HTMLInputElement} */ (control);
  return ['checkbox', 'radio'].includes(field.type) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}
