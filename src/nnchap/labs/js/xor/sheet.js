// One sheet of squared paper that covers the input space, drawn flat or as a hidden layer bends it.

import { evaluate } from "../engine/network.js";
import { grid } from "../ui/plane.js";
import { PALETTE } from "../ui/plot.js";

const N = 73; // the sheet is sampled N × N
const RULED = 8; // with a line at every eighth sample, 0.2 apart, so that 0 and 1 have lines
const CELL = 3; // and is coloured in cells of this many samples a side
export const SHEET = grid(N);
/** @type {WeakMap<Network, ReturnType<typeof evaluate>>} */
const EVALUATED = new WeakMap();

/**
 * A network's values at the samples. They are kept, since both pictures need them.
 * @param {Network} net
 */
export function overSheet(net) {
  const values = EVALUATED.get(net) ?? evaluate(net, ...SHEET);
  EVALUATED.set(net, values);
  return values;
}

/**
 * Draws the sheet's lines, or only their stretches that pass `keep`.
 * @param {Plot} plot
 * @param {Vector[]} sheet where each sample has gone
 * @param {Pen} pen
 * @param {(sample: number) => boolean} keep
 */
export function rule(plot, [x, y], pen, keep = () => true) {
  const context = plot.pen(pen);

  /**
   * @param {number} first the line's first sample
   * @param {number} stride from one of its samples to the next
   */
  function line(first, stride) {
    let tip = -1; // where the pen is: one long stroke is far quicker to draw than many short ones
    for (let i = first; i < first + (N - 1) * stride; i += stride) {
      if (!keep(i)) continue;
      if (i !== tip) context.moveTo(...plot.at(x[i], y[i]));
      tip = i + stride;
      context.lineTo(...plot.at(x[tip], y[tip]));
    }
  }

  for (let k = 0; k < N; k += RULED) {
    line(k * N, 1); // a row
    line(k, N); // a column
  }
  context.stroke();
}

/**
 * The sheet's lines, in the colour of the class that the network gives.
 * @param {Plot} plot
 * @param {Vector[]} sheet
 * @param {Vector} output
 * @param {Pen} pen
 */
export function ruleInColour(plot, sheet, output, pen) {
  rule(plot, sheet, { ...pen, colour: PALETTE.class0 }, (i) => output[i] <= 0.5);
  rule(plot, sheet, { ...pen, colour: PALETTE.class1 }, (i) => output[i] > 0.5);
}

/**
 * Colours the bent sheet cell by cell. Where it lies over itself, the colour deepens.
 * @param {Plot} plot
 * @param {Vector[]} sheet
 * @param {Vector} output
 */
export function dye(plot, [x, y], output) {
  for (let row = 0; row < N - 1; row += CELL) {
    for (let column = 0; column < N - 1; column += CELL) {
      const i = row * N + column;
      const corners = [i, i + CELL, i + CELL * N + CELL, i + CELL * N];
      const across = corners.map((corner) => x[corner]);
      const up = corners.map((corner) => y[corner]);
      const inside = output[i + N + 1];
      const colour = inside > 0.5 ? PALETTE.class1 : PALETTE.class0;
      plot.line(across, up, { colour, alpha: 0.1 + 0.4 * Math.abs(inside - 0.5) }, true);
    }
  }
}
