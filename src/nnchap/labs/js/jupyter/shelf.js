// Keeps a lab's work in its cell's metadata, which running the cell leaves alone.

import { passingShelf } from "../ui/aside.js";

/** @import { Shelf } from "../ui/aside.js" */
/** @import { Cell } from "./note.js" */

/**
 * @typedef {object} Kept
 * @property {string[]} aside the links of replaced work
 * @property {Record<string, string>} last the last state of each run of the cell, by its note's name
 */

const MOST_RUNS = 30;

/**
 * @param {Cell} cell
 * @param {string} kind
 * @returns {Kept}
 */
function keptIn(cell, kind) {
  return { aside: [], last: {}, ...cell.getMetadata(`nnchap-${kind}`) };
}

/**
 * @param {Cell} cell
 * @param {string} kind
 * @param {string} name
 * @param {string | undefined} link none if the lab is as its cell gives it
 */
export function keepLast(cell, kind, name, link) {
  const { aside, last } = keptIn(cell, kind);
  const runs = Object.entries(last).filter(([other]) => other !== name);
  if (link) runs.push([name, link]);
  cell.setMetadata(`nnchap-${kind}`, { aside, last: Object.fromEntries(runs.slice(-MOST_RUNS)) });
}

/**
 * The work that was replaced in this lab, and the last states of its cell's earlier runs.
 * @param {string} kind
 * @param {() => {owner: Cell, name: string}[]} notes the lab's, which come a moment after its view
 * @returns {Shelf}
 */
export function cellShelf(kind, notes) {
  const unsaved = passingShelf();
  return {
    read() {
      const [note] = notes();
      if (!note) return unsaved.read();
      const { aside, last } = keptIn(note.owner, kind);
      const earlier = Object.keys(last).filter((name) => name !== note.name);
      return [...earlier.reverse().map((name) => last[name]), ...aside];
    },
    write(links) {
      const [note] = notes();
      if (!note) return unsaved.write(links);
      // The earlier runs were read with the rest, and so are among these links.
      const last = Object.entries(keptIn(note.owner, kind).last).filter(([name]) => name === note.name);
      note.owner.setMetadata(`nnchap-${kind}`, { aside: links, last: Object.fromEntries(last) });
    },
  };
}
