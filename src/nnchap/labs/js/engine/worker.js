// The Web Worker. Each message buys one short slice of training: a list of tasks starts afresh,
// and null carries on. So a stale run is dropped simply by never being asked to carry on.

import { begin } from "./task.js";
import { clamp } from "./vectors.js";

/** @import { Run } from "./task.js" */
/** @typedef {{results: Result[], done: boolean, error?: string}} Progress */

const FIRST_SLICE_MS = 12; // so that a moved control is answered at once
const SLICE_MS = 45;
const LONGEST_SLICE_MS = 200;
const TURNS = 8; // between looks at the clock, which cost as much as a small network's step

/**
 * The runs take turns until a given time. Says whether all have finished.
 * @param {Run[]} runs
 * @param {number} end
 */
function trainUntil(runs, end) {
  do {
    for (let turn = 0; turn < TURNS; turn++) {
      const finished = runs.map((run) => run.work.next().done);
      if (finished.every(Boolean)) return true;
    }
  } while (performance.now() < end);
  return false;
}

export function serve() {
  /** @type {Run[]} */
  let runs = [];
  let reportedAt = -Infinity;

  /** @param {MessageEvent<Task[] | null>} event */
  function onMessage(event) {
    const tasks = event.data;
    const now = performance.now();
    // A page that is still loading, or slow to draw, is slow to ask. It gets longer slices.
    const slice = clamp(4 * (now - reportedAt), SLICE_MS, LONGEST_SLICE_MS);
    const replacesRun = tasks && runs.length > 0;
    const end = now + (replacesRun ? FIRST_SLICE_MS : slice);
    try {
      if (tasks) {
        runs = []; // so that the old runs are not reported if a new task is refused
        runs = tasks.map(begin);
      }
      const done = trainUntil(runs, end);
      self.postMessage({ results: runs.map((run) => run.result()), done });
      reportedAt = performance.now();
    } catch (error) {
      const results = runs.map((run) => ({ ...run.result(), diverged: true }));
      const { message } = /** @type {Error} */ (error);
      self.postMessage({ results, done: true, error: message });
    }
  }
  self.onmessage = onMessage;
}
