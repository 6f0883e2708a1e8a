// What the browser keeps of a lab: its last states, and the work that was put aside. Each is a list of links.

import { passingShelf, putAside } from "./aside.js";
import { decodeAll, encode } from "./link.js";

/** @import { Shelf } from "./aside.js" */
/** @import { Settings } from "./settings.js" */

const MOST = 20;

/**
 * @param {"sessionStorage" | "localStorage"} storage by name, since even to look at it may be forbidden
 * @param {string} key
 * @returns {string[]}
 */
function load(storage, key) {
  try {
    return [...JSON.parse(window[storage].getItem(key) ?? "[]")];
  } catch {
    return [];
  }
}

/**
 * Says whether it could. A browser may forbid storage, or have no room.
 * @param {"sessionStorage" | "localStorage"} storage
 * @param {string} key
 * @param {string[]} links
 */
function save(storage, key, links) {
  try {
    window[storage].setItem(key, JSON.stringify(links));
    return true;
  } catch {
    return false;
  }
}

/**
 * One shelf for all tabs.
 * @param {string} key
 * @returns {Shelf}
 */
function sharedShelf(key) {
  const unsaved = passingShelf();
  return {
    read: () => [...unsaved.read(), ...load("localStorage", key)],
    write: (links) => unsaved.write(save("localStorage", key, links) ? [] : links),
  };
}

/**
 * A tab's own record comes first, so that two tabs do not undo each other's work.
 * @param {string} kind
 */
export function memory(kind) {
  const key = `nnchap:${location.pathname}:${kind}`;
  const shelf = sharedShelf(`${key}:aside`);
  const own = load("sessionStorage", key);
  let known = own.length ? own : load("localStorage", key);

  /** @param {Settings[]} states the present one last */
  function write(states) {
    const stored = load("localStorage", key).slice(-1);
    const unseen = stored.filter((link) => link !== known.at(-1));
    for (const anotherTabs of decodeAll(kind, unseen)) putAside(kind, shelf, anotherTabs);
    const links = states.slice(-MOST).map((s) => encode(kind, s));
    save("sessionStorage", key, links);
    if (save("localStorage", key, links)) known = links;
  }

  return { states: decodeAll(kind, known), write, shelf };
}
