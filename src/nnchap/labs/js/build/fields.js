// The picked handle as a menu and two numbers.

import { subscript } from "../diagram/words.js";
import { control } from "../ui/controls.js";
import { box, element, labelled, writeList } from "../ui/dom.js";
import { NONE } from "./editor.js";
import { clashes, LEFT, RIGHT, rounded, STEP, TALLEST } from "./handles.js";

/** @import { Editor } from "./editor.js" */

/** @type {Rule} */
const KNOT = { type: "number", label: "Knot", default: 0, min: LEFT, max: RIGHT, step: STEP.fine };
/** @type {Rule} */
const HEIGHT = { ...KNOT, label: "Height", min: -TALLEST, max: TALLEST };

/**
 * @param {Lab<BuildSettings>} lab
 * @param {Editor} editor
 */
export function handleFields(lab, editor) {
  const select = element("select");
  select.onchange = () => editor.choose(select.selectedIndex - 1);
  const place = () => editor.handles()[editor.picked()] ?? [0, 0];
  const knot = control(KNOT, setKnot, lab.say, true);
  const height = control(HEIGHT, (y) => editor.move([place()[0], y]), lab.say, true);

  /** @param {number} x */
  function setKnot(x) {
    if (clashes(x, editor.others())) return "Another dot has that place.";
    editor.move([x, place()[1]]);
  }

  function show() {
    const index = editor.picked();
    const neurons = editor.handles().slice(0, -1);
    const names = neurons.map((_, j) => `neuron h${subscript(j + 1)}`);
    writeList(select, "option", ["pick one", ...names, "the right end"]);
    select.selectedIndex = index + 1;
    const [x, y] = place();
    knot.show(rounded(x, 6), !editor.isNeuron(index));
    height.show(rounded(y, 6), index === NONE);
  }

  return { node: box("panel", labelled("Dot", select), knot.node, height.node), show };
}
