// A cell's editor, tied to the kept answer, with the buttons that replace its code.

import { button, element } from "../../../src/nnchap/labs/js/ui/dom.js";
import { answer } from "./answers.js";
import { editor } from "./editor.js";

const NOT_KEPT = "This browser will not keep your code when you leave the page.";

/**
 * @param {HTMLElement} cell
 * @param {object} on
 * @param {() => void} on.submit
 * @param {(news: string) => void} on.change any change to the code, with what to tell the reader
 * @param {() => void} on.replace a change that was not typed here
 */
export function draft(cell, on) {
  const { runnable: name = "", stub = "" } = cell.dataset;
  const kept = answer(name, stub);
  const code = editor(kept.read(), save, on.submit);
  const reset = button("Reset", startAgain);
  const back = button("Bring my code back", stepBack);
  const help = "Shift+Enter runs the code. Tab indents, and Esc then Tab leaves.";
  const keys = element("p", { class: "keys" }, help);
  // The editor will not do for printing, since it draws only the lines in view.
  const paper = element("pre", { class: "on-paper" });
  cell.prepend(paper);
  let saved = true;

  function show() {
    paper.textContent = code.read();
    cell.classList.toggle("edited", code.read() !== stub);
    back.hidden = kept.versions().every((version) => version === code.read());
  }

  function save(news = "") {
    saved = kept.save(code.read());
    show();
    on.change(saved ? news : NOT_KEPT);
  }

  /** @param {string} text */
  function replace(text) {
    code.write(text);
    on.replace();
  }

  function startAgain() {
    kept.putAside(code.read());
    replace(stub);
    save();
  }

  /** Each press goes one version further back, and from the oldest round to the newest. */
  function stepBack() {
    const current = code.read();
    if (!kept.versions().includes(current)) kept.putAside(current);
    const versions = kept.versions();
    if (!versions.length) return show(); // the reader has cleared the browser's storage
    const here = versions.indexOf(current);
    const place = here > 0 ? here - 1 : versions.length - 1;
    replace(versions[place]);
    const news = `This is version ${place + 1} of ${versions.length}. Press again for another.`;
    save(versions.length > 1 ? news : "");
    if (back.hidden) reset.focus();
  }

  /** Shows what another tab has stored, unless this one holds the only copy of its code. */
  function catchUp() {
    if (saved && kept.read() !== code.read()) {
      replace(kept.read());
      on.change("");
    }
    show();
  }

  addEventListener("storage", catchUp);
  addEventListener("pageshow", catchUp); // Back can show a page that slept through the change
  show();
  return { nodes: [code.node, keys], buttons: [reset, back], read: code.read };
}
