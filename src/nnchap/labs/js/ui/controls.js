// A labelled control for one setting, or for any value that has a rule.

import { clamp } from "../engine/vectors.js";
import { button, element, labelled, menu, write } from "./dom.js";
import { numberBox } from "./number.js";

/** @typedef {(value: any) => string | void} Choose takes a value, or says why it does not */

/**
 * @typedef {object} Control
 * @property {HTMLElement} node
 * @property {(value: any, idle?: boolean) => void} show an idle control has no effect now
 */

/**
 * @param {Rule} rule
 * @param {Choose} choose
 * @param {Lab["say"]} say
 * @param {boolean} slider whether a number also gets a slider
 * @returns {Control}
 */
export function control(rule, choose, say, slider) {
  if (rule.type === "choice") return choiceControl(rule, choose);
  if (rule.type === "switch") return switchControl(rule, choose);
  return numberControl(rule, choose, say, slider);
}

/** @type {(rule: Rule, choose: Choose) => Control} */
function choiceControl(rule, choose) {
  const select = menu(rule.options ?? {});
  select.onchange = () => choose(select.value);
  return {
    node: labelled(rule.label, select),
    show(value) {
      select.value = value;
    },
  };
}

/** @type {(rule: Rule, choose: Choose) => Control} */
function switchControl(rule, choose) {
  const tick = element("input", { type: "checkbox" });
  tick.onchange = () => choose(tick.checked);
  return {
    node: element("label", { class: "nn-tick" }, tick, rule.label),
    show(value) {
      tick.checked = value;
    },
  };
}

/** @type {typeof control} */
function numberControl(rule, choose, say, slider) {
  const { label, min = 0, max = 0, step = 1 } = rule;
  const number = numberBox(rule, choose, say);
  const { input } = number;
  const node = labelled(label, input);

  const [low, high] = rule.slide ?? [min, max];
  const range = element("input", {
    type: "range",
    min: low,
    max: high,
    step,
    "aria-label": `${label} slider`,
  });
  range.oninput = () => {
    const refusal = choose(range.valueAsNumber);
    if (refusal) say(refusal, range);
  };
  if (slider) {
    node.classList.add("nn-slider");
    input.before(range);
  }
  if (slider && rule.type === "whole") {
    // Many notches are too fine for a finger. The keyboard has the arrow keys, and skips these buttons.
    const nudge = (/** @type {number} */ by) => choose(clamp(number.value() + by, min, max));
    range.before(button("−", () => nudge(-1), { "aria-label": "One fewer", tabindex: -1 }));
    range.after(button("+", () => nudge(1), { "aria-label": "One more", tabindex: -1 }));
  }
  if (label === "Seed") node.append(button("Another", () => choose((number.value() + 1) % (max + 1))));

  const hint = element("span", { class: "nn-hint", id: `${input.id}-hint` });
  if (rule.unit || rule.idle) {
    input.after(hint);
    input.setAttribute("aria-describedby", hint.id);
  }

  return {
    node,
    show(value, idle = false) {
      for (const part of node.querySelectorAll("input, button")) part.toggleAttribute("disabled", idle);
      write(hint, (idle ? rule.idle : rule.unit) ?? "");
      range.value = String(value);
      number.show(value);
    },
  };
}
