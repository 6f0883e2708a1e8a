// A Transport over any line to Python. It asks for one fold at a time, so to stop is to ask no more.

import { MOST_BYTES } from "./protocol.js";

/** @import { Answer, Progress, Request, Transport } from "./protocol.js" */
/**
 * @typedef {{progress?: Progress, answer?: Answer}} Reply from `Desk.reply` in table_job.py
 * @typedef {(message: {id: string, request?: Request}, progress: (news: Progress) => void,
 *   signal: AbortSignal) => Promise<Reply>} Ask
 */

/**
 * @param {string} error
 * @returns {Answer}
 */
export function refusal(error) {
  return { notes: [], error };
}

/**
 * @param {Transport["place"]} place
 * @param {Ask} ask
 * @param {() => void} forget
 * @returns {Transport}
 */
export function stepwise(place, ask, forget) {
  let latest = new AbortController();

  /**
   * @param {Request} request
   * @param {(news: Progress) => void} progress
   * @param {AbortSignal} signal
   */
  async function answer(request, progress, signal) {
    const { source } = request; // a file that is too large is refused before it is read
    if (source && "text" in source && new Blob([source.text]).size > MOST_BYTES) {
      return refusal(`This table is past the lab's limit of ${MOST_BYTES / 1e6} MB. Keep fewer rows.`);
    }
    const id = String(Math.random()); // two views of one lab share its Python
    /** @param {Progress} news */
    function report(news) {
      if (!signal.aborted) progress(news);
    }
    let reply = await ask({ id, request }, report, signal);
    while (reply.progress && !signal.aborted) {
      report(reply.progress);
      reply = await ask({ id }, report, signal);
    }
    return reply.answer;
  }

  return {
    place,
    run(request, progress) {
      latest.abort();
      latest = new AbortController();
      const { signal } = latest;
      return new Promise((resolve) => {
        signal.addEventListener("abort", () => resolve(undefined));
        answer(request, progress, signal).then(resolve, (error) => resolve(refusal(String(error))));
      });
    },
    stop: () => latest.abort(),
    forget() {
      latest.abort();
      forget();
    },
  };
}
