// The first rows as Python read them.

import { box, count, element, write } from "../ui/dom.js";

/** @import { Read } from "./protocol.js" */

/** @param {Read} table */
function grid({ columns, head }) {
  /**
   * @param {string} text
   * @param {number} k
   */
  const cell = (text, k) => element("td", { "data-kind": columns[k].kind }, text);
  const names = columns.map(({ name, kind }) => element("th", { scope: "col", "data-kind": kind }, name));
  const rows = head.map((row) => element("tr", {}, ...row.map(cell)));
  return element("table", {}, element("tr", {}, ...names), ...rows);
}

export function firstRows() {
  const caption = box("caption");
  const scroller = element("div", {
    class: "nn-rows",
    role: "group",
    "aria-label": "First rows",
    tabindex: 0,
  });
  const node = box("read", caption, scroller);
  let shown = "";

  /** @param {Read | undefined} table */
  function show(table) {
    node.hidden = !table;
    const state = JSON.stringify(table);
    if (state === shown) return;
    shown = state;
    caption.replaceChildren();
    scroller.replaceChildren();
    if (!table) return;
    write(caption, `Read as ${count(table.rows, "row")} and ${count(table.columns.length, "column")}`);
    scroller.append(grid(table));
  }
  return { node, show };
}
