// Keeps a lab's last state, as code, in an output of its cell, which is saved with the notebook.
// Its link goes into the cell's metadata, which running the cell leaves alone.
//
// The page writes it, and not the kernel. The kernel cannot update an output once the browser has
// reloaded, and knows nothing of what the reader does while it is busy or after a restart.

import { element } from "../ui/dom.js";
import { links, record } from "../ui/kept.js";
import { encode } from "../ui/link.js";
import { cell } from "../ui/python.js";
import { RULES } from "../ui/settings.js";

/** @import { Kept } from "../ui/kept.js" */
/**
 * As much of JupyterLab's model of a cell's outputs as is used here.
 * @typedef {object} Outputs
 * @property {number} length
 * @property {(index: number) => {data: Record<string, unknown>, metadata: Record<string, any>}} get
 * @property {(index: number, output: object) => void} set
 */

/**
 * @typedef {object} Cell
 * @property {Outputs} [outputs]
 * @property {(key: string) => any} getMetadata
 * @property {(key: string, value: unknown) => void} setMetadata
 */

const MARK = "nnchap-saved"; // as in _saved.py
const MOST_RUNS = 30;
const ADVICE =
  "This lab was changed after its cell was run. To go on from its last state, " +
  'run the cell and press "Back to my work", or put these settings into the cell.';

/**
 * The outputs that Python left for this lab's note: one for each time that it was displayed.
 * There are none for a lab inside a box, or in a program that does not show widgets its notebook.
 * @param {Model & {widget_manager?: any}} model
 */
export function notesOf(model) {
  const names = model.get("_notes");
  /** @type {Iterable<Cell>} */
  const cells = model.widget_manager?.context?.model?.cells ?? [];
  const found = [];
  for (const owner of cells) {
    const { outputs } = owner;
    if (!outputs) continue;
    for (let index = 0; index < outputs.length; index++) {
      const name = outputs.get(index).metadata[MARK];
      if (name in names) found.push({ owner, outputs, index, name });
    }
  }
  return found;
}

/**
 * The links of replaced work, and of the last state of each run of the cell, by its note's name.
 * @param {Cell} owner
 * @param {string} kind
 * @returns {Kept<{aside?: string[], last?: Record<string, string>}>}
 */
function recordIn(owner, kind) {
  const place = { get: owner.getMetadata.bind(owner), set: owner.setMetadata.bind(owner) };
  return record(place, `nnchap-${kind}`, {});
}

/**
 * The work that was replaced in this lab, and the last states of its cell's earlier runs.
 * @param {Model} model whose notes come a moment after its view
 * @returns {Kept<string[]>}
 */
export function cellShelf(model) {
  const kind = model.get("_kind");
  const unsaved = links(undefined, kind);
  return {
    read() {
      const [note] = notesOf(model);
      if (!note) return unsaved.read();
      const { aside = [], last = {} } = recordIn(note.owner, kind).read();
      const earlier = Object.keys(last).filter((name) => name !== note.name);
      return [...earlier.reverse().map((name) => last[name]), ...aside];
    },
    write(aside) {
      const [note] = notesOf(model);
      if (!note) return unsaved.write(aside);
      // The earlier runs were read with the rest, and so are among these links.
      const kept = recordIn(note.owner, kind);
      const link = kept.read().last?.[note.name];
      return kept.write({ aside, last: link ? { [note.name]: link } : {} });
    },
  };
}

/** @param {string} code */
function markup(code) {
  const advice = element("p", {}, ADVICE);
  const listing = element("pre", { style: "max-height: 12em; overflow: auto" }, code);
  return advice.outerHTML + listing.outerHTML;
}

/**
 * Brings the lab's notes up to date. A note is empty if its cell gives the same settings.
 * @param {Model} model
 */
export function keep(model) {
  const kind = model.get("_kind");
  const settings = Object.fromEntries(Object.keys(RULES[kind]).map((name) => [name, model.get(name)]));
  const code = cell(kind, settings);
  for (const { owner, outputs, index, name } of notesOf(model)) {
    const changed = code !== cell(kind, model.get("_notes")[name]);
    const data = changed ? { "text/html": markup(code) } : {};
    // Writing the same again would mark the notebook as unsaved.
    if (outputs.get(index).data["text/html"] === data["text/html"]) continue;
    outputs.set(index, { output_type: "display_data", data, metadata: { [MARK]: name } });
    const kept = recordIn(owner, kind);
    const { aside = [], last = {} } = kept.read();
    const runs = Object.entries(last).filter(([other]) => other !== name);
    if (changed) runs.push([name, encode(kind, settings)]);
    kept.write({ aside, last: Object.fromEntries(runs.slice(-MOST_RUNS)) });
  }
}
