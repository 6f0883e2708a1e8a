// The page's side of Python: one worker, shared by the exercises and the table lab.

import { download } from "./download.js";
import { CAUSES, Trouble } from "./trouble.js";

/** @typedef {{code: string, setup: string, exercise: string} | {table: object}} Job */
/** @typedef {{verdict: string, error: string, spoilt?: boolean}} Result `spoilt` if the code changed numpy */
/**
 * @typedef {object} Listener
 * @property {(share: number | undefined) => void} progress
 * @property {(text: string) => void} [print]
 * @property {boolean} [brief] whether the job soon ends by itself, so that an abort can spare the worker
 * @property {boolean} [restart] whether the job needs a new worker
 * @property {boolean} [ifStarted] whether to skip the job if there is no worker
 */

// A WebAssembly module with nothing in it.
const EMPTY = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

/** A reader who cannot run Python is spared the download. */
function checkPage() {
  if (location.protocol === "file:") throw new Trouble("folder");
  if (typeof WebAssembly === "undefined") throw new Trouble("absent");
  if (typeof TransformStream === "undefined") throw new Trouble("old");
  try {
    new WebAssembly.Module(EMPTY);
  } catch (error) {
    throw new Trouble("forbidden", error);
  }
}

/**
 * @param {Worker} worker
 * @param {unknown} message
 * @param {Listener} listener
 * @param {AbortSignal} signal
 * @returns {Promise<any>}
 */
function ask(worker, message, { print, brief }, signal) {
  return new Promise((resolve, reject) => {
    if (!brief) signal.addEventListener("abort", reject);
    worker.onerror = (event) => {
      // The event has no message if the worker's script never ran.
      reject(new Trouble(event.message ? "start" : "worker", event.message));
    };
    worker.onmessage = ({ data }) => {
      if (data.trouble) reject(new Trouble(data.trouble, data.detail));
      else if (data.done) resolve(data.done);
      else print?.(data.text);
    };
    worker.postMessage(message);
  });
}

/**
 * @param {AbortSignal} signal
 * @returns {Result}
 */
function stopped(signal) {
  return { verdict: String(signal.reason), error: "" };
}

/** @param {{folder: string, sizes: Record<string, number>}} manifest */
export function python({ folder, sizes }) {
  const address = new URL(folder, location.href).href;
  /** @type {Record<string, Blob> | undefined} kept, so that a restart fetches nothing */
  let files;
  /** @type {Worker | undefined} */
  let worker;
  /**
   * The end of the last job that was asked for.
   * @type {Promise<unknown>}
   */
  let turn = Promise.resolve();

  /**
   * @param {Listener} listener
   * @param {AbortSignal} signal
   */
  async function start(listener, signal) {
    checkPage();
    listener.progress(files ? 1 : 0);
    files ??= await download(address, sizes, listener.progress, signal).catch((error) => {
      throw new Trouble("connection", error);
    });
    worker = new Worker(`${address}worker.js`, { type: "module" });
    await ask(worker, { folder: address, files }, listener, signal);
    return worker;
  }

  function end() {
    worker?.terminate();
    worker = undefined;
  }

  /**
   * An abort ends the worker, which is the only way to stop a loop. The next run starts another.
   * @param {() => Job} job is called once Python is ready
   * @param {Listener} listener
   * @param {AbortSignal} signal
   * @returns {Promise<Result>}
   */
  async function run(job, listener, signal) {
    if (signal.aborted || (listener.ifStarted && !worker)) return stopped(signal);
    if (listener.restart) end();
    try {
      const ready = worker ?? (await start(listener, signal));
      listener.progress(undefined);
      const result = await ask(ready, job(), listener, signal);
      if (result.spoilt) end();
      return result;
    } catch (error) {
      end();
      if (signal.aborted) return stopped(signal);
      const trouble = error instanceof Trouble ? error : new Trouble("start", error);
      return { verdict: CAUSES[trouble.kind], error: trouble.message };
    }
  }

  /**
   * Jobs take turns. One that is aborted while it waits ends at once.
   * @type {typeof run}
   */
  return function queue(job, listener, signal) {
    const ended = turn.then(() => run(job, listener, signal));
    turn = ended;
    return new Promise((resolve) => {
      signal.addEventListener("abort", () => resolve(stopped(signal)));
      ended.then(resolve);
    });
  };
}
