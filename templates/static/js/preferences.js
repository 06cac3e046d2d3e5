// Switches that belong to this browser rather than to an account.

const switches = { sound: true, numbers: false };

/** @typedef {keyof typeof switches} Switch */

/** @param {Switch} name */
export function isOn(name) {
  try {
    const stored = localStorage.getItem(`damiera.${name}`);
    return stored === null ? switches[name] : stored === 'on';
  } catch {
    return switches[name];
  }
}

/**
 * @param {Switch} name
 * @param {boolean} on
 */
export function switchTo(name, on) {
  switches[name] = on;
  try {
    localStorage.setItem(`damiera.${name}`, on ? 'on' : 'off');
  } catch {
    // Where storage is blocked the choice lasts as long as the page.
  }
}
