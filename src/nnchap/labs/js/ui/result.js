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

/**
 * Whether the reading stands, or only tells of a run in progress.
 * @param {WorkState} state
 * @param {Reading} reading
 */
function isFinal({ done, error }, { ready }) {
  return done ? !error : Boolean(ready);
}

/**
 * @param {HTMLElement} root
 * @param {boolean} trains
 */
export function hooks({ dataset }, trains) {
  return {
    /** The settings have changed, so the last result no longer holds. */
    clear() {
      if (trains) dataset.status = "training";
      delete dataset.mse;
      delete dataset.verdict;
    },

    /**
     * @param {WorkState} state
     * @param {Reading} reading
     */
    show(state, { mse, outcome }) {
      dataset.started = String(state.error !== NO_WORKER);
      if (trains) dataset.status = statusOf(state);
      if (outcome) dataset.verdict = outcome;
      if (state.done && !state.error && mse !== undefined) dataset.mse = String(mse);
    },
  };
}

export function resultLines() {
  const status = element("p", { class: "nn-status", role: "status" });
  const goal = element("p", { class: "nn-challenge" });

  /**
   * @param {WorkState} state
   * @param {Reading} reading
   * @param {string | undefined} asked what the challenge asks, if one is open
   */
  function show(state, reading, asked) {
    const failed = Boolean(state.done && state.error);
    const final = isFinal(state, reading);
    const solved = Boolean(asked && final && reading.solved);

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
  return { status, goal, show };
}
