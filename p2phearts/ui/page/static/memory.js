// What this browser keeps between visits. One that forbids storage keeps it until the page closes.

/** @type {Map<string, string>} */
const kept = new Map();

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(name) || kept.get(name) || "";
  } catch (_) {
    return kept.get(name) || "";
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function keep(name, value) {
  try {
    localStorage.setItem(name, value);
  } catch (_) {
    kept.set(name, value);
  }
}
