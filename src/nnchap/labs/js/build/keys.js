// Editing the handles with the keyboard.

import { arrow, takeKeys } from "../ui/gestures.js";
import { NONE } from "./editor.js";
import { clashes, STEP, snap, within } from "./handles.js";

/** @import { Editor } from "./editor.js" */

const LABEL =
  "The target and your network. Space picks the next dot and the arrow keys move it, finely with Shift. " +
  "Enter adds a neuron, and Delete removes one.";

/**
 * Moves the picked handle by one step. Its knot hops over any that is in the way.
 * @param {Editor} editor
 * @param {number[]} way
 * @param {number} step
 */
function nudge(editor, [right, up], step) {
  let [x, y] = editor.handles()[editor.picked()];
  if (up) y = snap(y + up * step, STEP.fine);
  if (right) {
    do {
      x = snap(x + right * step, STEP.fine);
    } while (clashes(x, editor.others()));
  }
  editor.move(within(x, y));
}

/**
 * Picks the next handle, going round at the ends.
 * @param {Editor} editor
 * @param {boolean} backwards
 */
function pickNext(editor, backwards) {
  const last = editor.handles().length - 1;
  const index = editor.picked();
  if (backwards) editor.choose(index > 0 ? index - 1 : last);
  else editor.choose(index < last ? index + 1 : 0);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Editor} editor
 */
export function editByKeys(canvas, editor) {
  takeKeys(canvas, LABEL);
  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const way = arrow(event);
    if (way && editor.picked() === NONE) editor.choose(0);
    else if (way) nudge(editor, way, event.shiftKey ? STEP.fine : STEP.coarse);
    else if (event.key === " ") pickNext(editor, event.shiftKey);
    else if (event.key === "Enter") editor.add();
    else if (event.key === "Delete" || event.key === "Backspace") editor.remove();
    else return;
    event.preventDefault();
  };
}
