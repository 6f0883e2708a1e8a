// The reader's tables, kept so that they survive a reload. They go into this tab's sessionStorage, and
// nowhere else.

/** @import { Choices, Source } from "./protocol.js" */
/** @typedef {{source: Source, choices: Partial<Choices>}} Earlier a table that another replaced */

/**
 * @template T
 * @param {string} name
 */
export function keeper(name) {
  const key = `nnchap:${location.pathname}:table:${name}`;
  return {
    /** @returns {T | undefined} */
    read() {
      try {
        return JSON.parse(sessionStorage.getItem(key) ?? "");
      } catch {
        return undefined;
      }
    },

    /**
     * Says whether it could: a browser may forbid storage, or have no room.
     * @param {T} [value]
     */
    write(value) {
      try {
        sessionStorage.removeItem(key); // so that an older table never stands in for this one
        if (value) sessionStorage.setItem(key, JSON.stringify(value));
        return true;
      } catch {
        return !value;
      }
    },
  };
}

/**
 * The tables that were replaced, newest first, and each table's choices as the reader left them.
 * @param {string} id tells apart the labs of one page
 */
export function shelf(id) {
  const tables = keeper(`earlier${id}`);
  const settings = keeper(`choices${id}`);
  /** @type {Earlier[]} */
  let earlier = tables.read() ?? [];
  /** @type {Record<string, Partial<Choices>>} */
  const choices = settings.read() ?? {};

  /** @param {Earlier[]} list */
  function store(list) {
    earlier = list;
    tables.write(list.length ? list : undefined);
  }
  return {
    earlier: () => earlier,
    store,
    /** @param {string} table as the menu names it */
    choicesFor: (table) => choices[table],
    /**
     * @param {string} table
     * @param {Partial<Choices>} chosen
     */
    note(table, chosen) {
      choices[table] = chosen;
      settings.write(choices);
    },
  };
}
