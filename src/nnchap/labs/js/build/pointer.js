// Editing the handles with a mouse or a finger.

import { gestures, nearest } from "../ui/gestures.js";
import { NONE } from "./editor.js";
import { STEP, snap, within } from "./handles.js";

/** @import { Grip } from "../ui/gestures.js" */
/** @import { Editor } from "./editor.js" */

const REACH = { finger: 22, mouse: 13 }; // pixels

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
   * @param {number[]} at
   * @param {boolean} touch
   * @returns {Grip | undefined}
   */
  function grab(at, touch) {
    const index = handleNear(at, touch);
    if (index === NONE) return undefined;
    const from = editor.handles()[index];
    const step = lab.settings().target === "wave" ? STEP.fine : STEP.coarse;
    let begun = false;
    return {
      // Dots are mostly dragged up and down, so a finger on one must never scroll the page.
      firm: true,
      move(_at, moved) {
        if (!begun) editor.choose(index); // now that the drag is certain
        begun = true;
        if (editor.picked() === NONE) return;
        const x = snap(from[0] + moved[0], step);
        const y = snap(from[1] + moved[1], step);
        editor.move(within(x, y));
      },
    };
  }

  gestures(plot, { grab, tap: (at, touch) => editor.choose(handleNear(at, touch)) });
}
