// What goes with the verdict: Python's notes, and the line's coefficients if the line wins.

import { box, element, short } from "../ui/dom.js";

/** @import { Answer, Result } from "./protocol.js" */

/** @param {Result} result */
function coefficientLines({ coefficients = [], classes, target }) {
  return coefficients.map((set, k) => {
    let title = "The line's coefficients, in the table's units:";
    if (classes.length === 2) title = `The line's coefficients, in log-odds that ${target}:`;
    if (classes.length > 2) title = `The line's coefficients for ${classes[k]}, in log-odds:`;
    const terms = set.map(([name, x]) => element("span", {}, `${name} `, element("b", {}, short(x, 5))));
    return element("p", { class: "nn-coefficients" }, title, ...terms);
  });
}

export function notesPanel() {
  const node = box("findings");
  let shown = "";

  /**
   * @param {Answer["notes"]} notes
   * @param {Result | undefined} result
   */
  function show(notes, result) {
    const state = JSON.stringify([notes, result?.coefficients]);
    if (state === shown) return;
    shown = state;
    const items = notes.map((note) => element("li", {}, note));
    const list = element("ul", { class: "nn-notes", "aria-label": "Notes" }, ...items);
    list.hidden = !notes.length;
    node.replaceChildren(list, ...(result ? coefficientLines(result) : []));
  }
  return { node, show };
}
