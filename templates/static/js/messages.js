/** @type {Record<string, string>} */
const messages = {};
for (const block of document.querySelectorAll('script[data-messages]')) {
  Object.assign(messages, JSON.parse(block.textContent ?? '{}'));
}

/**
 * A translation that the page sent with the "messages" partial. Count also selects the plural.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const text = (values.Count === 1 && messages[`${key}.one`]) || messages[key];
  if (text === undefined) console.error(`the page has no translation for ${key}`);
  return (text ?? key).replace(/{{\.(\w+)}}/g, (_, name) => String(values[name]));
}
