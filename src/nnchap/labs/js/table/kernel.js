// The table lab's way to Python in Jupyter: the widget's own messages.

import { refusal, stepwise } from "./steps.js";

/** @import { Ask, Reply } from "./steps.js" */

/** @param {any} model the widget's */
export function kernel(model) {
  /** @type {Ask} */
  function ask(message, progress, signal) {
    if (message.request) progress({ stage: "reading", share: 0 });
    return new Promise((resolve) => {
      /** @param {Reply & {id?: string}} reply */
      function hear(reply) {
        if (reply.id !== message.id) return;
        deafen();
        resolve(reply);
      }
      const deafen = () => model.off("msg:custom", hear);
      signal.addEventListener("abort", deafen);
      model.on("msg:custom", hear);
      try {
        model.send(message);
      } catch {
        resolve({ answer: refusal("This lab's Python has stopped or restarted. Run its cell again.") });
      }
    });
  }
  return stepwise("kernel", ask, () => model.send({ forget: true }));
}
