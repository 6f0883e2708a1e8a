// The page's side of the worker. One slice is in flight at a time, and the newest settings win.

/** @import { Progress } from "../engine/worker.js" */
/** @typedef {{key: string, tasks: Task[], settings: Settings}} Job */

export const NO_WORKER = "This page may not start a Web Worker, so the lab cannot train.";

/**
 * @param {string} source the worker's script
 * @param {(s: Settings) => Task[]} tasksFor
 * @param {() => void} redraw
 */
export function trainer(source, tasksFor, redraw) {
  /** @type {Worker | undefined} */
  let worker;
  let url = "";
  /** @type {Job} */
  let wanted = { key: "", tasks: [], settings: {} };
  /** @type {Job | undefined} */
  let running;
  // While a slider is dragged, the latest report is often of an earlier job. It is drawn with that
  // job's settings, and never counts as done.
  /** @type {Progress & {job: Job}} */
  let latest = { job: wanted, results: [], done: true };

  /**
   * Ends the wanted job with no results.
   * @param {string} [error]
   */
  function settle(error) {
    latest = { job: wanted, results: [], done: true, error };
  }

  function start() {
    // A page opened from a folder may not load a worker file, but may start one from a blob.
    url ||= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    try {
      worker ??= new Worker(url);
    } catch {
      fail();
      return;
    }
    worker.onmessage = hear;
    worker.onerror = fail;
    running = wanted;
    worker.postMessage(running.tasks);
  }

  /** @param {MessageEvent<Progress>} event */
  function hear({ data }) {
    const job = /** @type {Job} */ (running);
    running = undefined;
    if (!wanted.tasks.length) return;
    if (job !== wanted) {
      start();
    } else if (!data.done) {
      running = job;
      worker?.postMessage(null); // asks for the next slice
    }
    latest = { ...data, job };
    redraw();
  }

  function fail() {
    worker = undefined;
    running = undefined;
    settle(NO_WORKER);
    redraw();
  }

  return {
    /**
     * Trains afresh, unless the change was only to how things are shown.
     * @param {Settings} settings
     */
    follow(settings) {
      try {
        const tasks = tasksFor(settings);
        const key = JSON.stringify(tasks);
        if (key === wanted.key) {
          wanted.settings = settings;
          return;
        }
        wanted = { key, tasks, settings };
        // Before any report, the lab draws what it can from the first job's settings.
        if (!latest.job.key) latest.job = { ...wanted };
        if (!tasks.length) settle();
        else if (!running) start();
      } catch (error) {
        wanted = { key: "none", tasks: [], settings };
        settle(/** @type {Error} */ (error).message);
      }
    },
    state() {
      const done = latest.done && latest.job === wanted;
      return { ...latest, settings: latest.job.settings, done };
    },
    close() {
      worker?.terminate();
      URL.revokeObjectURL(url);
    },
  };
}
