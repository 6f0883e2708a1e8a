// Turns each runnable cell of a page into an editor. Code comes from the reader or the book, never a link.

import { button, element } from "../../../src/nnchap/labs/js/ui/dom.js";
import { draft } from "./draft.js";
import { results } from "./results.js";

const SLOW = 5000; // milliseconds before a run is called slow
const STALE = { verdict: "The code changed while it ran. Try it again.", error: "" };

/**
 * From start.js.
 * @type {ReturnType<typeof import("./python.js").python>}
 */
const run = /** @type {any} */ (window).nnchapPython;
/** Stops the latest run, of any cell. */
let latest = new AbortController();

/** @param {HTMLElement} cell */
function enliven(cell) {
  const { exercise = "", setup = "" } = cell.dataset;
  const shown = results(cell, restart);
  const code = draft(cell, { submit, change, replace: shown.clear });
  const start = button(exercise ? "Check" : "Run", () => submit());
  const stop = button("Stop", () => latest.abort("Stopped."));
  stop.hidden = true;
  let running = false;
  /**
   * The code of the latest run, once Python has been given it.
   * @type {string | undefined}
   */
  let sent;

  function isStale() {
    return sent !== undefined && sent !== code.read();
  }

  /** @param {string} news */
  function change(news) {
    shown.mark(isStale());
    if (!running) shown.say(news);
  }

  function restart() {
    start.focus(); // the pressed button hides itself
    submit({ restart: true });
  }

  async function submit({ restart = false } = {}) {
    if (running) return;
    running = true;
    stop.hidden = false;
    sent = undefined;
    shown.clear();
    shown.mark(false);
    latest.abort("Stopped, to run other code."); // there is one Python for the page
    latest = new AbortController();
    const { signal } = latest;

    let timer = 0;
    function job() {
      sent = code.read();
      timer = setTimeout(shown.say, SLOW, "Still running. If a loop never ends, press Stop…");
      shown.begin();
      return { code: sent, setup, exercise };
    }
    const result = await run(job, { ...shown, restart }, signal);
    clearTimeout(timer);

    shown.end(isStale() && !signal.aborted ? STALE : result);
    if (document.activeElement === stop) start.focus();
    stop.hidden = true;
    running = false;
  }

  const buttons = element("div", { class: "buttons" }, start, stop, ...code.buttons);
  const live = element("div", { class: "live" }, ...code.nodes, buttons, ...shown.nodes);
  cell.insertBefore(live, cell.querySelector(":scope > .cell_output"));
  cell.classList.add("has-editor");
}

for (const cell of document.querySelectorAll("[data-runnable]")) {
  enliven(/** @type {HTMLElement} */ (cell));
}
