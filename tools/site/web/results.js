// What shows under an editor: the progress of a run, its verdict, its output and its traceback.

import { button, element, write } from "../../../src/nnchap/labs/js/ui/dom.js";

const OUTDATED = "This output is from an earlier run, not from the code now shown.";
const DOUBT = "Sure of your code? An earlier run may have changed Python. ";

/**
 * @param {HTMLElement} cell
 * @param {() => void} restart
 */
export function results(cell, restart) {
  const bar = element("progress", { "aria-label": "Loading Python", hidden: "" });
  const verdict = element("p", { class: "verdict", role: "status" });
  const outdated = element("p", { class: "outdated", hidden: "" }, OUTDATED);
  const output = element("pre", { class: "output", tabindex: 0 });
  const traceback = element("pre", { class: "traceback", tabindex: 0 });
  const offer = element("p", { class: "offer", hidden: "" }, DOUBT, button("Restart Python", restart));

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

  /** @param {number | undefined} share of the download, until Python has started */
  function progress(share) {
    bar.hidden = share === undefined;
    bar.value = share ?? 0;
    if (share === undefined) say("Running…");
    else if (share < 1) say("Fetching Python, about 14 MB…");
    else say("Starting Python…");
  }

  /** The run's output takes the place of the book's. */
  function begin() {
    cell.classList.add("ran");
  }

  /** @param {boolean} stale whether the code has changed since the run began */
  function mark(stale) {
    outdated.hidden = !stale;
  }

  /** @param {string} text */
  function print(text) {
    output.append(text);
    // Sentences may wrap, but lines that are set out in columns must scroll.
    output.classList.toggle("columns", /\S {2,}\S/.test(output.textContent ?? ""));
  }

  /** @param {import("./python.js").Result} result */
  function end(result) {
    bar.hidden = true;
    traceback.textContent = result.error;
    say(result.verdict);
    // Only a Python that ran the code, and is still there, can be to blame.
    offer.hidden = result.spoilt !== false || verdict.dataset.correct === "true";
  }

  const nodes = [bar, verdict, outdated, output, traceback, offer];
  return { nodes, say, clear, progress, begin, mark, print, end };
}
