// Drawing a target, with a pointer or with the arrow keys.

import { clamp, extent } from "../engine/vectors.js";
import { arrow, gestures, takeKeys } from "../ui/gestures.js";
import { DRAWN_X, heights } from "./data.js";

/** @typedef {{i: number, y: number}} Tip the index of a sample of the drawing, and a height */

/** How far above or below 0 the pencil can go. */
export const REACH = 1.5;
const LAST = DRAWN_X.length - 1;
const SPACING = (DRAWN_X[LAST] - DRAWN_X[0]) / LAST;
const KEY_STEP = { samples: 2, height: 0.1 };

/**
 * @param {number} i
 * @param {number} y
 * @returns {Tip}
 */
function onSheet(i, y) {
  return { i: clamp(i, 0, LAST), y: clamp(y, -REACH, REACH) };
}

/** @param {number[]} place in the plot's units */
function tipAt([x, y]) {
  return onSheet(Math.round((x - DRAWN_X[0]) / SPACING), y);
}

/**
 * The heights, with a straight stroke drawn over them.
 * @param {number[]} before
 * @param {Tip} from
 * @param {Tip} to
 */
function withStroke(before, from, to) {
  return before.map((height, i) => {
    const along = i === to.i ? 1 : (i - from.i) / (to.i - from.i);
    if (!(along >= 0 && along <= 1)) return height;
    return Number((from.y + along * (to.y - from.y)).toFixed(2));
  });
}

/**
 * Returns a function that shows the pencil, to be called while the plot is being drawn.
 * @param {Plot} plot
 * @param {Lab<CurveSettings>} lab
 */
export function pencil(plot, lab) {
  const { canvas } = plot;
  const active = () => lab.settings().target === "drawn";
  /** @type {Tip} */
  let tip = { i: LAST / 2, y: 0 };

  /**
   * Draws from the tip to a new place.
   * @param {Tip} to
   * @param {number[]} covered the first and last samples to keep, whose heights carry on to the edges
   */
  function drawTo(to, covered = [0, LAST]) {
    const drawn = withStroke(heights(lab.settings()), tip, to);
    const [first, last] = covered;
    tip = to;
    lab.set({ drawing: drawn.map((_, i) => [drawn[clamp(i, first, last)]]) });
  }

  gestures(plot, {
    grab(start) {
      if (!active()) return;
      // The first stroke on an empty sheet carries on to the edges, so that it ends in no cliff.
      const empty = !lab.settings().drawing.length;
      /** @type {number[]} */
      let covered = [];
      return {
        steep: true,
        move(at) {
          if (!covered.length) tip = tipAt(start);
          const to = tipAt(at);
          covered = extent([...covered, tip.i, to.i]);
          drawTo(to, empty ? covered : undefined);
        },
      };
    },
  });
  canvas.onfocus = lab.redraw;
  canvas.onblur = lab.redraw;
  canvas.onkeydown = (event) => {
    const way = active() && arrow(event);
    if (!way) return;
    const [right, up] = way;
    drawTo(onSheet(tip.i + KEY_STEP.samples * right, tip.y + KEY_STEP.height * up));
  };

  return function show() {
    if (!active()) {
      canvas.setAttribute("role", "img");
      canvas.setAttribute("aria-label", "The target and the fit");
      canvas.removeAttribute("tabindex");
      return;
    }
    takeKeys(canvas, "Draw the target. The arrow keys move the pencil.");
    if (document.activeElement === canvas) plot.dots([DRAWN_X[tip.i]], [tip.y], 6, {}, true);
  };
}
