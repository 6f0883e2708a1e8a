// What lies over the scores while they are out of date: a bar, and the button that helps.

import { box, button, count, element, write } from "../ui/dom.js";

/** @import { Choices } from "./protocol.js" */
/** @import { Now } from "./work.js" */

/**
 * @param {HTMLProgressElement} bar
 * @param {number | undefined} share with none, the bar only shows that something goes on
 */
export function fill(bar, share) {
  if (share) bar.value = share;
  else bar.removeAttribute("value");
}

/**
 * @param {Lab<Choices>} lab
 * @param {{run(): void, stop(): void}} work
 * @param {boolean} hasPython
 * @param {(mark: string) => void} settle says which is the decimal mark
 */
export function progressPanel(lab, work, hasPython, settle) {
  const bar = element("progress", { "aria-label": "Progress" });
  // One button changes its name, so that the focus stays on it.
  const action = button("", () => {});
  const comma = button("Decimal comma: 1,5", () => settle(","));
  const node = box("progress", bar, action, comma);

  /**
   * @param {Now} now
   * @returns {[string, () => void] | undefined}
   */
  function nextStep({ phase, error, offer, answer }) {
    if (!hasPython) return undefined;
    if (phase === "running") return ["Stop", work.stop];
    if (phase === "stopped" || phase === "unasked") return ["Run", work.run];
    if (offer) return [`Use a sample of ${count(offer, "row")}`, () => lab.set({ sample: true })];
    if (answer?.unclear) return ["Decimal point: 1.5", () => settle(".")];
    return error ? ["Try again", work.run] : undefined;
  }

  /** @param {Now} now */
  function show(now) {
    const step = nextStep(now);
    const unclear = now.phase === "answered" && Boolean(now.answer?.unclear);
    if (!unclear && document.activeElement === comma) action.focus();
    comma.hidden = !unclear;
    if (!step && document.activeElement === action) {
      /** @type {HTMLElement} */ (node.closest(".nn-lab")).focus({ preventScroll: true });
    }
    node.hidden = !step;
    bar.hidden = now.phase !== "running";
    fill(bar, now.progress?.share);
    if (!step) return;
    const [name, act] = step;
    write(action, name);
    action.onclick = act;
  }
  return { node, show };
}
