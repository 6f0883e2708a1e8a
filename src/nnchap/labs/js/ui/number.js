// The rule for typing, which every number box follows.
//
// Typing changes nothing. A number takes effect on Enter, on the box's arrows, on leaving the box, or when a
// gesture starts elsewhere in the lab. So a number that is refused has nothing to take back.

import { element } from "./dom.js";
import { problem } from "./settings.js";

/** @import { Choose } from "./controls.js" */

const THOUSANDS = /^[1-9]\d{0,2}\.\d{3}$/; // "20,000", once it is respelt
// What ends a gesture, and how many milliseconds to wait then. A tap's click comes after its pointerup.
const ENDINGS = { click: 0, pointercancel: 0, pointerup: 500 };

/**
 * A browser drops a typeset minus or a comma without a word, which leaves another number.
 * @param {InputEvent} event
 */
function respell(event) {
  const typed = event.data ?? "";
  const plain = typed.replace(/[−–]/g, "-").replaceAll(",", ".");
  if (plain === typed || !isNumberBox(event.target)) return;
  event.preventDefault();
  // A number box has no other way to insert text at the cursor.
  document.execCommand("insertText", false, plain);
}

/**
 * @param {unknown} node
 * @returns {node is HTMLInputElement}
 */
function isNumberBox(node) {
  return node instanceof HTMLInputElement && node.type === "number";
}

/** @param {() => void} action is called once, when the pointer that is down has done its work */
function afterGesture(action) {
  const waiting = new AbortController();
  const { signal } = waiting;
  function end() {
    if (!signal.aborted) action();
    waiting.abort();
  }
  for (const [type, wait] of Object.entries(ENDINGS)) {
    addEventListener(type, () => setTimeout(end, wait), { capture: true, signal });
  }
}

/**
 * Call this before anything else listens to the lab, so that a number comes before the gesture that ends it.
 * @param {HTMLElement} root
 */
export function watchTyping(root) {
  /** @param {Event} event */
  function enter({ target }) {
    // A finger on a picture or a slider leaves the focus in the box.
    const box = document.activeElement;
    if (isNumberBox(box) && box !== target) box.dispatchEvent(new Event("nn-gesture"));
  }
  root.addEventListener("pointerdown", enter, { capture: true });
  root.addEventListener("beforeinput", respell);
}

/**
 * @param {Rule} rule
 * @param {Choose} choose is given null for an empty box, if that is the rule's default
 * @param {Lab["say"]} say
 */
export function numberBox(rule, choose, say) {
  const whole = rule.type === "whole";
  const step = whole ? 1 : "any";
  const input = element("input", { type: "number", min: rule.min ?? 0, max: rule.max ?? 0, step });
  let inEffect = NaN;
  let typing = false;

  /** @param {number} value */
  function show(value) {
    if (typing && value === inEffect) return;
    inEffect = value;
    typing = false;
    if (input.valueAsNumber !== value) input.value = String(value);
    input.removeAttribute("aria-invalid");
  }

  /** Gives the lab what was typed, or says why not. */
  function offer() {
    const empty = !input.value && !input.validity.badInput;
    if (empty) return rule.default === null ? choose(null) : "";
    if (whole && THOUSANDS.test(input.value)) input.value = input.value.replace(".", "");
    const value = input.valueAsNumber;
    if (value === inEffect) return "";
    return problem(rule, value) || choose(value);
  }

  /** @param {(tell: () => void) => void} when */
  function enter(when = (tell) => tell()) {
    if (!typing || input.hasAttribute("aria-invalid")) return;
    const refusal = offer();
    typing = Boolean(refusal); // a refused number stays, to be put right
    if (!refusal) return;
    input.setAttribute("aria-invalid", "true");
    when(() => say(`${refusal} The lab is still using ${inEffect}.`, input));
  }

  input.addEventListener("input", () => {
    typing = true;
    input.removeAttribute("aria-invalid");
    say("", input); // a message that went later would move what the reader was about to press
  });
  input.addEventListener("change", () => enter());
  // A message now would move the button that is being pressed.
  input.addEventListener("nn-gesture", () => enter(afterGesture));
  input.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    const saving = key === "s" && (ctrlKey || metaKey);
    if (key === "Enter" || saving) enter();
  });
  input.addEventListener("blur", () => {
    enter();
    typing = false;
    queueMicrotask(() => show(inEffect)); // once the lab has taken the number
  });
  return { input, show, value: () => inEffect };
}
