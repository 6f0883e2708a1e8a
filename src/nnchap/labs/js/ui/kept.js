// The one store of a reader's work. docs/changing-the-labs.md lists the records that it must open.

import { decode, encode } from "./link.js";

/**
 * @typedef {object} Place where records are kept. Either method may throw.
 * @property {(name: string) => any} get
 * @property {(name: string, value: unknown) => void} set
 */

/**
 * @template T
 * @typedef {object} Kept a record
 * @property {() => T} read
 * @property {(value: T) => boolean} write says whether it will outlast the page
 */

/**
 * @param {"sessionStorage" | "localStorage"} storage by name, since even to look at it may be forbidden
 * @returns {Place}
 */
function inBrowser(storage) {
  const key = (/** @type {string} */ name) => `nnchap:${location.pathname}:${name}`;
  return {
    get: (name) => JSON.parse(window[storage].getItem(key(name)) ?? "null"),
    set(name, value) {
      if (value === undefined) window[storage].removeItem(key(name));
      else window[storage].setItem(key(name), JSON.stringify(value));
    },
  };
}

export const THIS_TAB = inBrowser("sessionStorage");
export const ALL_TABS = inBrowser("localStorage");

/**
 * What a place will not take, being forbidden, full or absent, lasts as long as the page.
 * @template T
 * @param {Place | undefined} place
 * @param {string} name
 * @param {T} empty what stands in for a record that is missing or damaged
 * @returns {Kept<T>}
 */
export function record(place, name, empty) {
  /** @type {{value: T} | undefined} */
  let unsaved;
  return {
    read() {
      if (unsaved) return unsaved.value;
      try {
        const value = place?.get(name) ?? empty;
        return Array.isArray(value) === Array.isArray(empty) ? value : empty;
      } catch {
        return empty;
      }
    },
    write(value) {
      try {
        place?.set(name, value);
        unsaved = place ? undefined : { value };
      } catch {
        unsaved = { value };
      }
      return !unsaved;
    },
  };
}

/**
 * @param {Place | undefined} place
 * @param {string} name
 */
export function links(place, name) {
  return record(place, name, /** @type {string[]} */ ([]));
}

/**
 * A state is a lab's settings and a `source`, which tells which of the reader's tables they are for.
 * It is kept as its link, after that source.
 * @param {string} kind
 * @param {Settings} state
 */
export function packed(kind, state) {
  return (state.source ?? "") + encode(kind, state);
}

/**
 * The state in each link that opens. One damaged link must not cost the rest.
 * @param {string} kind
 * @param {string[]} list
 * @returns {Settings[]}
 */
export function unpacked(kind, list) {
  return list.flatMap((link) => {
    try {
      return [{ ...decode(kind, link), source: link.split("#")[0] }];
    } catch {
      return [];
    }
  });
}
