// The reader's tables: the one in use, and those that it replaced. They are kept only in this tab.

import { record, THIS_TAB } from "../ui/kept.js";

/** @import { Choices, Source } from "./protocol.js" */
/**
 * @typedef {object} Held
 * @property {string} [id] by which Undo knows it. Older records have none.
 * @property {Source} [source] none for the table that was given to `TableLab`
 * @property {Partial<Choices>} choices
 */

/** @type {WeakSet<Source>} files that Python could not read. Only Undo reaches them, until a reload. */
export const UNREADABLE = new WeakSet();

/**
 * A decimal mark is the answer to a question, and makes no other table. A sheet does.
 * @param {Source | undefined} one
 * @param {Source | undefined} other
 */
export function isSame(one, other) {
  const plain = (/** @type {Source | undefined} */ each) => JSON.stringify({ ...each, decimal: undefined });
  return plain(one) === plain(other);
}

/** @param {string} widget tells apart the labs of one page */
export function tables(widget) {
  const source = record(THIS_TAB, `table:source${widget}`, /** @type {Source | undefined} */ (undefined));
  const id = record(THIS_TAB, `table:id${widget}`, "");
  const shelf = record(THIS_TAB, `table:earlier${widget}`, /** @type {Held[]} */ ([]));
  /** @type {Record<string, Partial<Choices>>} for each table of the menu */
  const none = {};
  const choices = record(THIS_TAB, `table:choices${widget}`, none);
  let replaced = shelf.read();
  const earlier = () => replaced.filter((held) => !held.source || !UNREADABLE.has(held.source));

  return {
    source,
    id,
    earlier,
    withId: (/** @type {string} */ wanted) => replaced.find((held) => held.id === wanted),
    choicesFor: (/** @type {string} */ table) => choices.read()[table],

    /**
     * @param {string} table
     * @param {Partial<Choices>} chosen
     */
    note: (table, chosen) => choices.write({ ...choices.read(), [table]: chosen }),

    /**
     * Says whether a reload would find them all. Where there is no room for all, the largest go.
     * @param {(replaced: Held[]) => Held[]} change newest first
     */
    shelve(change) {
      replaced = change(replaced);
      let list = earlier();
      while (!shelf.write(list) && list.length) {
        const sizes = list.map((held) => JSON.stringify(held).length);
        list = list.filter((_, k) => k !== sizes.indexOf(Math.max(...sizes)));
      }
      return list.length === earlier().length;
    },
  };
}
