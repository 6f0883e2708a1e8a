// One message at a time, beside what caused it. It never takes the place of the result.

import { element } from "./dom.js";

export function messages() {
  /** @type {HTMLElement | undefined} */
  let shown;
  const clear = () => shown?.remove();
  return {
    clear,
    /**
     * @param {string} text if empty, the last message just goes
     * @param {Element} cause
     * @param {Element[]} extras
     */
    say(text, cause, ...extras) {
      clear();
      if (!text) return;
      shown = element("p", { class: "nn-message", role: "alert" }, text, ...extras);
      const stage = cause.closest(".nn-stage");
      if (stage) {
        stage.querySelector(".nn-result")?.append(shown);
        return;
      }
      const row = cause.closest(".nn-field, .nn-buttons, .nn-plot") ?? cause;
      row.after(shown);
      // Bring it into view only if the reader is at its cause, and never pull them to the lab.
      const inLab = cause.closest(".nn-lab")?.contains(document.activeElement);
      if (inLab) shown.scrollIntoView({ block: "nearest", behavior: "instant" });
    },
  };
}
