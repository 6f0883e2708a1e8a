// The result line, the challenge's goal, and the hooks on a lab's root that tell how far it has got.

import { element, write } from "./dom.js";
import { NO_WORKER } from "./trainer.js";

/** @import { WorkState } from "./lab.js" */

const SOLVED = "✓ Solved.";

/**
 * The value of `data-status`.
 * @param {WorkState} state
 */
function statusOf({ done, error, idle }) {
  if (!done) return "training";
  if (error) return "error";
  return idle ? "idle" : "done";
}

/** @param {boolean} trains */
export function resultLines(trains) {
  const status = element("p", { class: "nn-status", role: "status" });
  const goal = element("p", { class: "nn-challenge" });

  /**
   * The settings have changed, so the last result no longer holds.
   * @param {HTMLElement} root
   */
  function clear({ dataset }) {
    if (trains) dataset.status = "training";
    delete dataset.mse;
    delete dataset.verdict;
  }

  /**
   * @param {HTMLElement} root
   * @param {WorkState} state
   * @param {Reading} reading
   * @param {string | undefined} asked what the challenge asks, if one is open
   */
  function show({ dataset }, state, reading, asked) {
    const failed = Boolean(state.done && state.error);
    const final = state.done ? !failed : reading.ready; // or it only tells of a run in progress
    const solved = Boolean(asked && final && reading.solved);

    dataset.started = String(state.error !== NO_WORKER);
    if (trains) dataset.status = statusOf(state);
    if (reading.outcome) dataset.verdict = reading.outcome;
    if (state.done && !failed && reading.mse !== undefined) dataset.mse = String(reading.mse);

    if (failed) write(status, String(state.error));
    else if (!final) write(status, (reading.busy ?? "Training… ") + reading.text);
    else write(status, solved ? `${SOLVED} ${reading.text}` : reading.text);
    status.setAttribute("aria-busy", String(Boolean(reading.moving || !state.done)));
    status.classList.toggle("nn-notice", failed);
    status.dataset.solved = String(solved);

    const opening = solved ? SOLVED : asked;
    const verdict = final ? reading.verdict : "";
    write(goal, `${opening ?? ""} ${verdict || ""}`);
    // On a phone, the goal can be a screen below the button that opened it.
    const justOpened = asked && goal.hidden && goal.parentElement?.contains(document.activeElement);
    goal.hidden = !asked;
    if (justOpened) goal.scrollIntoView({ block: "nearest" });
    goal.dataset.solved = String(solved);
  }
  return { status, goal, clear, show };
}
