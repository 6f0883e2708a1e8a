// The depth lab's pictures: each network against the sawtooth, and what each layer has made.

import { sawtooth } from "../engine/constructions.js";
import { evaluate } from "../engine/network.js";
import { extent, linspace } from "../engine/vectors.js";
import { PALETTE, PICKED } from "../ui/plot.js";

const FINE = linspace(0, 1, 1025); // has every corner of the deepest sawtooth
const UP = [-0.15, 1.15];
const STRAIGHT = 1e-9; // a bend this small cannot be seen

/**
 * Draws a function that is made of straight pieces, through its corners alone. That is far
 * quicker than a line through every point.
 * @param {Plot} plot
 * @param {Float64Array} values at each point of FINE
 * @param {Pen} pen
 */
function drawPieces(plot, values, pen) {
  const last = FINE.length - 1;
  const x = [];
  const y = [];
  for (let i = 0; i <= last; i++) {
    const isEnd = i === 0 || i === last;
    if (isEnd || Math.abs(values[i - 1] - 2 * values[i] + values[i + 1]) > STRAIGHT) {
      x.push(FINE[i]);
      y.push(values[i]);
    }
  }
  plot.line(x, y, pen);
}

/**
 * Lines that are never negative, on one scale on which the highest reaches 1.
 * @param {Float64Array[]} lines
 */
function toHeightOne(lines) {
  const top = Math.max(...lines.map((line) => extent(line)[1])) || 1;
  return lines.map((line) => line.map((a) => a / top));
}

/**
 * Whether a picked part is drawn to the height of the plot, and not to the scale of its axis.
 * @param {Network} net
 * @param {Part} picked
 */
export function isRescaled(net, picked) {
  return picked.layer > 0 && picked.layer < net.sizes.length - 1;
}

/**
 * The sawtooth, with a network's output over it.
 * @param {Plot} plot
 * @param {number} depth
 * @param {Network} [net]
 * @param {Part} [picked]
 */
export function drawOutput(plot, depth, net, picked) {
  // Lines get thinner as the teeth crowd together.
  const thickness = Math.min(1, plot.canvas.clientWidth / 2 ** (depth + 3));
  plot.begin([0, 1], UP, 18, 17);
  const target = evaluate(sawtooth(depth), FINE).output;
  drawPieces(plot, target, { colour: PALETTE.target, width: 5 * thickness, alpha: 0.6 });
  if (net) {
    const { h, output } = evaluate(net, FINE);
    drawPieces(plot, output, { colour: PALETTE.network, width: Math.max(0.5, 2 * thickness) });
    if (picked) {
      for (const j of picked.neurons) {
        const values = h[picked.layer][j];
        const line = isRescaled(net, picked) ? toHeightOne([values])[0] : values;
        drawPieces(plot, line, { ...PICKED, width: 1 + 1.5 * thickness });
      }
    }
  }
  plot.end({ x: [0, 1], y: [0, 1] });
}

/**
 * The line that a hand-built layer has folded: the tent's sum of its two neurons.
 * @param {Float64Array[]} neurons
 */
function folded([rising, falling]) {
  return rising.map((a, i) => 2 * a - 4 * falling[i]);
}

/**
 * A small picture for each hidden layer. Spare plots are hidden.
 * @param {Plot[]} plots
 * @param {boolean} built whether to show the folded line, and not the neurons
 * @param {Network} [net]
 */
export function drawLayers(plots, built, net) {
  const layers = net ? evaluate(net, FINE).h.slice(1, -1) : [];
  for (const [k, plot] of plots.entries()) {
    const neurons = layers[k];
    plot.node.style.visibility = neurons ? "" : "hidden";
    if (!neurons) continue;
    const lines = built ? [folded(neurons)] : toHeightOne(neurons);
    const pen = { colour: PALETTE.class0, width: k > 3 ? 0.6 : 1.3 };
    plot.begin([0, 1], UP, 1, 0);
    for (const line of lines) drawPieces(plot, line, pen);
    plot.end({ x: [], y: [] });
  }
}
