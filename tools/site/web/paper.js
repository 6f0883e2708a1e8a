// What a runnable cell prints. The editor will not do, since it draws only the lines in view.

import { element } from "../../../src/nnchap/labs/js/ui/dom.js";

/**
 * A cell that the reader has not changed prints as the book has it.
 * @param {HTMLElement} cell
 * @param {string} code
 */
export function printAs(cell, code) {
  const edited = code !== cell.dataset.stub;
  cell.classList.toggle("edited", edited);
  cell.querySelector(".on-paper")?.remove();
  if (edited) cell.prepend(element("pre", { class: "on-paper" }, code));
}
