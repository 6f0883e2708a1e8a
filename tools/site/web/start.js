// Gives the page its Python, which fetches nothing until it is used. Fetches the editor once the first
// view is done, or sooner if the reader nears a cell that needs it.

import { button, element } from "../../../src/nnchap/labs/js/ui/dom.js";
import { answer } from "./answers.js";
import { printAs } from "./paper.js";
import { python } from "./python.js";

const FIRST_VIEW = 2000; // milliseconds after the page has loaded

const { editor = "", python: manifest = "" } = document.currentScript?.dataset ?? {};
const cells = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-runnable]"));
let asked = false;

function fetchEditor() {
  for (const offer of document.querySelectorAll(".retry")) offer.remove();
  const script = element("script", { src: editor });
  script.onerror = offerRetry;
  document.head.append(script);
}

function fetchEditorOnce() {
  if (!asked) fetchEditor();
  asked = true;
}

function offerRetry() {
  for (const cell of cells) {
    const retry = button("The editor could not be loaded. Try again", fetchEditor);
    retry.className = "retry";
    cell.append(retry);
  }
}

/** @param {IntersectionObserverEntry[]} entries */
function fetchIfNear(entries) {
  if (entries.some((entry) => entry.isIntersecting)) fetchEditorOnce();
}

Object.assign(window, { nnchapPython: python(JSON.parse(manifest)) });

const nearing = new IntersectionObserver(fetchIfNear, { rootMargin: "1000px" });
for (const cell of cells) {
  nearing.observe(cell);
  // The page may be printed before the editor comes.
  const { runnable: name = "", stub = "" } = cell.dataset;
  printAs(cell, answer(name, stub).read());
}
if (cells.length) addEventListener("load", () => setTimeout(fetchEditorOnce, FIRST_VIEW));
