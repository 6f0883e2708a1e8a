// The picked handle as a menu and two numbers.

import { subscript } from "../diagram/words.js";
import { control } from "../ui/controls.js";
import { box, element, labelled } from "../ui/dom.js";
import { NONE } from "./editor.js";
import { clashes, LEFT, RIGHT, rounded, STEP, TALLEST } from "./handles.js";

/** @import { Editor } from "./editor.js" */

/** @type {Rule} */
const KNOT = { type: "number", label: "Knot", default: 0, min: LEFT, max: RIGHT, step: STEP.fine };
/** @type {Rule} */
const HEIGHT = { ...KNOT, label: "Height", min: -TALLEST, max: TALLEST };

/**
 * The menu's options: one for no handle, and then one for each.
 * @param {number} neurons
 */
function optionsFor(neurons) {
  const names = Array.from({ length: neurons }, (_, j) => `neuron h${subscript(j + 1)}`);
  return ["pick one", ...names, "the right end"].map((name) => element("option", {}, name));
}

/**
 * @param {Lab<BuildSettings>} lab
 * @param {Editor} editor
 */
export function handleFields(lab, editor) {
  const select = element("select");
  select.onchange = () => editor.choose(select.selectedIndex - 1);
  const knot = control(KNOT, setKnot, lab.say, true);
  const height = control(HEIGHT, setHeight, lab.say, true);

  function place() {
    const [x, y] = editor.handles()[editor.picked()] ?? [0, 0];
    return { x, y };
  }

  /** @param {number} x */
  function setKnot(x) {
    if (clashes(x, editor.others())) return "Another dot has that place.";
    editor.move([x, place().y]);
  }

  /** @param {number} y */
  function setHeight(y) {
    editor.move([place().x, y]);
  }

  function show() {
    const count = editor.handles().length;
    const index = editor.picked();
    if (select.length !== count + 1) select.replaceChildren(...optionsFor(count - 1));
    select.selectedIndex = index + 1;
    const { x, y } = place();
    knot.show(rounded(x, 6), !editor.isNeuron(index));
    height.show(rounded(y, 6), index === NONE);
  }

  return { node: box("panel", labelled("Dot", select), knot.node, height.node), show };
}
