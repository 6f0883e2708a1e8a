// The rule for typing, which every number box follows.
//
// - A good number takes effect as it is typed, and its text is never rewritten under the reader's fingers.
// - The start of a number, such as "-", "1e" or the "0.0" of 0.01, is no error until the reader leaves it.
// - A refused number leaves the lab as it was before the typing began. So does the old number, typed again.

import { element } from "./dom.js";
import { problem } from "./settings.js";
import { TAKE_BACK, TRY } from "./undo.js";

/** @import { Choose } from "./controls.js" */
/** @import { Lab } from "./lab.js" */
/** @import { Rule } from "./settings.js" */

const CHANGED = "nn-changed";

/**
 * Tells a box that is being typed in that its lab's settings are changing. Call it during the change.
 * @param {HTMLElement} root
 */
export function noticeChange(root) {
  if (root.contains(document.activeElement)) document.activeElement?.dispatchEvent(new Event(CHANGED));
}

/**
 * Whether more digits could turn this into a number that the rule allows.
 * @param {Rule} rule
 * @param {number} value NaN if the text is no number yet
 */
function isUnfinished({ type, min = 0, max = 0 }, value) {
  if (Number.isNaN(value)) return true;
  if (value === 0) return type === "number";
  return value >= 1 && value < min && 10 * value <= max;
}

/**
 * A browser drops a typeset minus or a decimal comma without a word, which leaves another number.
 * In a box for whole numbers, a comma can only group the digits.
 * @param {InputEvent} event
 */
export function respell(event) {
  const input = /** @type {HTMLInputElement} */ (event.target);
  if (input.type !== "number") return;
  const typed = event.data ?? "";
  const comma = input.step === "1" ? "" : ".";
  const plain = typed.replace(/[−–]/g, "-").replaceAll(",", comma);
  if (plain === typed) return;
  event.preventDefault();
  // A number box has no other way to insert text at the cursor.
  if (plain) document.execCommand("insertText", false, plain);
}

/**
 * @param {Rule} rule
 * @param {Choose} choose is given null for an empty box, if that is the rule's default
 * @param {Lab["say"]} say
 */
export function numberBox(rule, choose, say) {
  const step = rule.type === "whole" ? 1 : "any";
  const input = element("input", { type: "number", min: rule.min ?? 0, max: rule.max ?? 0, step });
  let inEffect = NaN;
  let beforeTyping = NaN;
  let typing = false;
  let sending = false;
  // Whether the lab's last change came from this box. If so, what comes back is only an echo, which may
  // be rounded or late.
  let echoing = false;

  /** @param {number} value */
  function show(value) {
    const moved = value !== inEffect;
    inEffect = value;
    if (typing && (echoing || !moved)) return;
    typing = false;
    if (input.valueAsNumber !== value) input.value = String(value);
    input.removeAttribute("aria-invalid");
  }

  /**
   * Changes the lab from this box.
   * @template T
   * @param {() => T} change
   */
  function send(change) {
    echoing = true;
    sending = true;
    const outcome = change();
    sending = false;
    return outcome;
  }

  function begin() {
    beforeTyping = inEffect;
    input.dispatchEvent(new Event(TRY, { bubbles: true }));
  }

  /** On the way to a refused "12", the lab has already taken the "1", and all that went with it. */
  function takeBack() {
    inEffect = beforeTyping;
    send(() => input.dispatchEvent(new Event(TAKE_BACK, { bubbles: true })));
  }

  /** @param {string} wrong */
  function refuse(wrong) {
    takeBack();
    input.setAttribute("aria-invalid", "true");
    say(`${wrong} The lab is still using ${inEffect}.`, input);
  }

  function type() {
    if (!typing) begin();
    typing = true;
    input.removeAttribute("aria-invalid");
    const value = input.valueAsNumber;
    const wrong = problem(rule, value);
    if (value === beforeTyping) return takeBack();
    if (wrong && isUnfinished(rule, value)) return;
    const refusal = wrong || send(() => choose(value));
    if (refusal) refuse(refusal);
  }

  /** The reader has pressed Enter or an arrow key, or is leaving the box. */
  function finish() {
    if (!typing || input.hasAttribute("aria-invalid")) return;
    const value = input.valueAsNumber;
    const wrong = problem(rule, value);
    const empty = !input.value && !input.validity.badInput;
    if (empty && rule.default === null) {
      typing = false;
      choose(null);
    } else if (Number.isNaN(value)) takeBack();
    else if (wrong) refuse(wrong);
    else begin();
  }

  input.addEventListener("input", type);
  input.addEventListener("change", finish);
  input.addEventListener("blur", () => {
    finish();
    typing = false;
    show(inEffect);
  });
  input.addEventListener(CHANGED, () => {
    echoing = sending;
  });
  return { input, show, value: () => inEffect };
}
