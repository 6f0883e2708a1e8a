// Makes the chart of errors a slider, along which the reader chooses where training stops.

import { arrow, gestures, takeKeys } from "../ui/gestures.js";
import { placeOfStep, stepAtPlace } from "../ui/loss.js";
import { STEPS } from "./data.js";

const SNAP = 0.05; // how near the end a pointer counts as being on it

/**
 * The step that a key leads to, if it is one of a slider's keys.
 * @param {KeyboardEvent} event
 * @param {number} step
 */
function stepAfterKey(event, step) {
  const way = arrow(event);
  if (way) return step + way[0] + way[1];
  if (event.key === "Home") return 0;
  if (event.key === "End") return STEPS;
  return undefined;
}

/**
 * @param {Plot} plot
 * @param {Lab<OverfitSettings>} lab
 */
export function stopper(plot, lab) {
  const { canvas } = plot;
  let lastStep = STEPS;

  /** @param {number} step */
  function stopAt(step) {
    // A stop at the end of this run stays at the end of the next, which may be longer.
    const chosen = step >= lastStep ? STEPS : Math.max(step, 0);
    if (chosen !== lab.settings().step) lab.set({ step: chosen });
  }
  /** @param {number[]} at a place in the plot */
  function stopUnder(at) {
    const atEnd = at[0] > placeOfStep(lastStep) - SNAP;
    stopAt(atEnd ? STEPS : stepAtPlace(Math.max(at[0], 0)));
  }

  gestures(plot, { grab: () => ({ move: stopUnder }), tap: stopUnder });
  canvas.onkeydown = (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const step = stepAfterKey(event, Math.min(lab.settings().step, lastStep));
    if (step === undefined) return;
    event.preventDefault();
    stopAt(step);
  };
  takeKeys(canvas, "Where to stop, along the training and held-out errors", "slider");
  canvas.setAttribute("aria-valuemin", "0");

  /**
   * @param {number} stop
   * @param {number} last the run's last step, which comes early if no further step helps
   */
  return function show(stop, last) {
    lastStep = last;
    canvas.setAttribute("aria-valuemax", String(last));
    canvas.setAttribute("aria-valuenow", String(stop));
    canvas.setAttribute("aria-valuetext", `step ${stop}`);
  };
}
