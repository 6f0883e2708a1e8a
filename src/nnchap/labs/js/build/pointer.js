// Editing the handles with a mouse or a finger.

import { evaluate } from "../engine/network.js";
import { linspace } from "../engine/vectors.js";
import { gestures, nearest } from "../ui/gestures.js";
import { NONE } from "./editor.js";
import { clashes, LEFT, networkOf, RIGHT, STEP, snap, within } from "./handles.js";

/** @import { Grip } from "../ui/gestures.js" */
/** @import { Editor } from "./editor.js" */

const REACH = { finger: 22, mouse: 13, curve: 6 }; // pixels
const KNOTS = linspace(LEFT, RIGHT, 401).map((x) => snap(x, STEP.fine)); // where a new hinge may be

/**
 * @param {Plot} plot
 * @param {Lab<BuildSettings>} lab
 * @param {Editor} editor
 */
export function editByPointer(plot, lab, editor) {
  /**
   * @param {number[]} at
   * @param {boolean} touch
   */
  function handleNear(at, touch) {
    const reach = touch ? REACH.finger : REACH.mouse;
    return nearest(plot, editor.handles(), at, reach * plot.em);
  }

  /**
   * @param {number[]} from the handle's place
   * @param {() => void} begin picks the handle, once the drag is certain
   * @returns {Grip}
   */
  function gripAt(from, begin) {
    const step = lab.settings().target === "wave" ? STEP.fine : STEP.coarse;
    let begun = false;
    return {
      // Dots are mostly dragged up and down, so a finger on one must never scroll the page.
      firm: true,
      move(_at, moved) {
        if (!begun) begin();
        begun = true;
        if (editor.picked() === NONE) return;
        const x = snap(from[0] + moved[0], step);
        const y = snap(from[1] + moved[1], step);
        editor.move(within(x, y));
      },
    };
  }

  /**
   * A mouse can pull a new hinge out of the curve.
   * @param {number[]} at
   */
  function grabCurve(at) {
    const handles = editor.handles();
    const { output } = evaluate(networkOf(handles), KNOTS);
    const curve = KNOTS.map((x, k) => [x, output[k]]);
    const k = nearest(plot, curve, at, REACH.curve * plot.em);
    if (k === NONE || editor.isFull() || clashes(KNOTS[k], handles)) return undefined;
    return gripAt(curve[k], () => editor.addAt(KNOTS[k]));
  }

  gestures(plot, {
    grab(at, touch) {
      const index = handleNear(at, touch);
      if (index === NONE) return touch ? undefined : grabCurve(at);
      return gripAt(editor.handles()[index], () => editor.choose(index));
    },
    tap: (at, touch) => editor.choose(handleNear(at, touch)),
  });
}
