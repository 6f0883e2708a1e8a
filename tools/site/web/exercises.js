// Gives the page its Python, which fetches nothing until it is used, and turns each runnable cell into an
// editor. Code comes from the reader or the book, never a link.

import { button, element, write } from "../../../src/nnchap/labs/js/ui/dom.js";
import { draft } from "./draft.js";
import { python } from "./python.js";

/** @type {import("./python.js").Result} */
const STALE = { verdict: "The code changed while it ran. Try it again.", error: "" };
const OUTDATED = "This output is from an earlier run, not from the code now shown.";
const DOUBT = "Sure of your code? An earlier run may have changed Python. ";

const run = python(JSON.parse(document.currentScript?.dataset.python ?? ""));
Object.assign(window, { nnchapPython: run }); // for the table lab
/** Stops the latest run, of any cell. */
let latest = new AbortController();

/** @param {HTMLElement} cell */
function enliven(cell) {
  const { exercise = "", setup = "" } = cell.dataset;
  const code = draft(cell, { submit, change, replace: clear });
  const start = button(exercise ? "Check" : "Run", () => submit());
  const stop = button("Stop", () => latest.abort("Stopped."));
  stop.hidden = true; // it shows for as long as a run lasts
  const bar = element("progress", { "aria-label": "Loading Python", hidden: "" });
  const verdict = element("p", { class: "verdict", role: "status" });
  const outdated = element("p", { class: "outdated", hidden: "" }, OUTDATED);
  const output = element("pre", { class: "output", tabindex: 0 });
  const traceback = element("pre", { class: "traceback", tabindex: 0 });
  const offer = element("p", { class: "offer", hidden: "" }, DOUBT, button("Restart Python", restart));
  let sent = ""; // the code that Python was last given

  /** @param {string} text */
  function say(text) {
    write(verdict, text);
    verdict.dataset.correct = String(text === "Correct." || text === "Done.");
    offer.hidden = true;
  }

  /** The book's stored output shows again. */
  function clear() {
    output.textContent = "";
    traceback.textContent = "";
    cell.classList.remove("ran");
  }

  /** @param {string} news */
  function change(news) {
    outdated.hidden = sent === code.read();
    if (stop.hidden) say(news);
  }

  /** @param {number | undefined} share of the download, until Python has started */
  function progress(share) {
    bar.hidden = share === undefined;
    bar.value = share ?? 0;
    if (share === undefined) say("Running…");
    else if (share < 1) say("Fetching Python, about 14 MB…");
    else say("Starting Python…");
  }

  /** @param {string} text */
  function print(text) {
    output.append(text);
    // Sentences may wrap, but lines that are set out in columns must scroll.
    output.classList.toggle("columns", /\S {2,}\S/.test(output.textContent ?? ""));
  }

  function job() {
    sent = code.read();
    outdated.hidden = true;
    cell.classList.add("ran"); // the run's output takes the place of the book's
    return { code: sent, setup, exercise };
  }

  function restart() {
    start.focus(); // the pressed button hides itself
    submit({ restart: true });
  }

  async function submit({ restart = false } = {}) {
    if (!stop.hidden) return;
    stop.hidden = false;
    clear();
    latest.abort("Stopped, to run other code."); // there is one Python for the page
    latest = new AbortController();
    const result = await run(job, { progress, print, restart }, latest.signal);

    const ran = result.spoilt !== undefined; // neither stopped nor kept from starting
    const shown = ran && sent !== code.read() ? STALE : result;
    bar.hidden = true;
    traceback.textContent = shown.error;
    say(shown.verdict);
    // Only a Python that ran this code, and is still there, can be to blame.
    offer.hidden = shown.spoilt !== false || verdict.dataset.correct === "true";
    if (document.activeElement === stop) start.focus();
    stop.hidden = true;
  }

  const buttons = element("div", { class: "buttons" }, start, stop, ...code.buttons);
  const results = [bar, verdict, outdated, output, traceback, offer];
  const live = element("div", { class: "live" }, ...code.nodes, buttons, ...results);
  cell.insertBefore(live, cell.querySelector(":scope > .cell_output"));
  cell.classList.add("has-editor");
}

for (const cell of document.querySelectorAll("[data-runnable]")) {
  enliven(/** @type {HTMLElement} */ (cell));
}
