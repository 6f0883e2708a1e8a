// Keeps an answer in the browser, under the keys that docs/site.md promises.
//
// Only typing in the tab that holds some code may write over it. Code that is replaced in any other
// way is first put aside, as one of the answer's earlier versions. Those are never dropped.

/**
 * @param {string} name
 * @param {string} stub
 */
export function answer(name, stub) {
  const key = `nnchap:${location.pathname}:code:${name}`;
  const prefix = `${key}:before-reset`;
  /**
   * Versions that are put aside, but not yet stored.
   * @type {string[]}
   */
  const waiting = [];
  /** What this tab opened with, or last stored. */
  let own = read();

  function read() {
    try {
      return localStorage.getItem(key) ?? stub;
    } catch {
      return stub; // the browser forbids storage
    }
  }

  /**
   * The bare prefix is number 0.
   * @param {string} versionKey
   */
  function numberOf(versionKey) {
    return Number(versionKey.slice(prefix.length + 1)) || 0;
  }

  /** Oldest first. */
  function versionKeys() {
    try {
      const keys = Object.keys(localStorage).filter((each) => each.startsWith(prefix));
      return keys.sort((a, b) => numberOf(a) - numberOf(b));
    } catch {
      return [];
    }
  }

  /** Oldest first. */
  function versions() {
    const stored = versionKeys().map((each) => localStorage.getItem(each) ?? "");
    return [...new Set([...stored, ...waiting])];
  }

  /**
   * The next `save` stores it.
   * @param {string} code
   */
  function putAside(code) {
    if (code === stub || !code.trim() || waiting.includes(code)) return;
    waiting.push(code);
  }

  /**
   * Stores it as the newest version, and only once.
   * @param {string} code
   */
  function storeVersion(code) {
    const keys = versionKeys();
    const number = Math.max(0, ...keys.map(numberOf)) + 1;
    localStorage.setItem(`${prefix}:${number}`, code);
    for (const older of keys) {
      if (localStorage.getItem(older) === code) localStorage.removeItem(older);
    }
  }

  /**
   * Says whether it could. If a version cannot be stored, the stored answer is left as it is.
   * @param {string} code
   */
  function save(code) {
    const stored = read();
    if (stored !== own) putAside(stored);
    try {
      while (waiting.length) {
        storeVersion(waiting[0]);
        waiting.shift();
      }
      if (code === stub) localStorage.removeItem(key);
      else localStorage.setItem(key, code);
    } catch {
      return false;
    }
    own = code;
    return true;
  }

  return { read, save, putAside, versions };
}
