// The table lab's way to Python on the published site: the worker that the code exercises use.

import { refusal, stepwise } from "./steps.js";

/** @import { Ask } from "./steps.js" */

/** The page's Python, which web/exercises.js provides. */
function python() {
  return /** @type {any} */ (window).nnchapPython;
}

/** The plain book has no Python, and gets undefined. */
export function site() {
  if (!document.querySelector("script[data-python]")) return undefined;
  let used = false;

  /** @type {Ask} */
  async function ask(message, progress, signal) {
    /** @param {number | undefined} share of the download, until Python has started */
    function loading(share) {
      if (share === 1) progress({ stage: "starting", share: 0 });
      else if (share !== undefined) progress({ stage: "fetching", share });
      else if (message.request) progress({ stage: "reading", share: 0 });
    }
    function job() {
      used = true;
      return { table: message };
    }
    // This script may run before that one.
    if (!python() && document.readyState !== "complete") {
      await new Promise((resolve) => addEventListener("load", resolve));
    }
    if (!python()) return { answer: refusal("Python could not be loaded. Reload the page.") };
    const reply = await python()(job, { progress: loading, brief: true }, signal);
    return reply.verdict ? { answer: refusal(reply.verdict) } : reply;
  }

  function forget() {
    if (!used) return;
    const job = () => ({ table: { forget: true } });
    const listener = { progress() {}, brief: true, ifStarted: true };
    python()(job, listener, new AbortController().signal);
  }
  return stepwise("browser", ask, forget);
}
