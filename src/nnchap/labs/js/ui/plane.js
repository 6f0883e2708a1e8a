// Drawing two classes in a plane.

import { evaluate } from "../engine/network.js";
import { clamp, linspace } from "../engine/vectors.js";
import { element } from "./dom.js";
import { PALETTE } from "./plot.js";

export const SQUARE = [-0.4, 1.4];
export const CORNERS = [
  [0, 0, 1, 1],
  [0, 1, 0, 1],
];

/**
 * Red, green and blue, from "#rrggbb".
 * @param {string} hex
 */
function channels(hex) {
  return [1, 3, 5].map((i) => parseInt(hex.slice(i, i + 2), 16));
}

const TINTS = [PALETTE.class0, PALETTE.class1].map(channels);
const GREEN = channels(PALETTE.other);

/**
 * An n × n grid, row by row from the bottom, as its two coordinates.
 * @param {number} n
 */
export function grid(n, across = SQUARE, up = SQUARE) {
  const x = linspace(across[0], across[1], n);
  const y = linspace(up[0], up[1], n);
  const first = new Float64Array(n * n);
  const second = new Float64Array(n * n);
  for (let row = 0; row < n; row++) {
    first.set(x, row * n);
    second.fill(y[row], row * n, (row + 1) * n);
  }
  return [first, second];
}

/**
 * Fills the plot with an image that has one pixel for each value.
 * @param {Plot} plot
 * @param {Vector} values on a grid
 * @param {(value: number) => number[]} colourOf
 * @param {(value: number) => number} opacityOf
 */
export function paint(plot, values, colourOf, opacityOf) {
  const n = Math.sqrt(values.length);
  const image = new ImageData(n, n);
  const { data } = image;
  for (let i = 0; i < values.length; i++) {
    const row = n - 1 - Math.floor(i / n); // an image's rows run downwards
    const at = 4 * (row * n + (i % n));
    const colour = colourOf(values[i]);
    for (let channel = 0; channel < 3; channel++) data[at + channel] = colour[channel];
    data[at + 3] = 255 * opacityOf(values[i]);
  }
  const small = element("canvas", { width: n, height: n });
  small.getContext("2d")?.putImageData(image, 0, 0);
  // The centres of the outer pixels go on the plot's edges.
  plot.pen({}).drawImage(small, 0.5, 0.5, n - 1, n - 1, plot.left, plot.top, plot.width, plot.height);
}

/**
 * Tints the plot from blue at 0, through clear at ½, to orange at 1.
 * @param {Plot} plot
 * @param {Vector} values on a grid
 */
export function tint(plot, values, strength = 0.42) {
  const colourOf = (/** @type {number} */ value) => TINTS[Number(value > 0.5)];
  paint(plot, values, colourOf, (value) => strength * clamp(Math.abs(2 * value - 1), 0, 1));
}

/**
 * Shades the plot from clear at 0 to green at 1, for values that are not classes.
 * @param {Plot} plot
 * @param {Vector} values on a grid
 */
export function shade(plot, values) {
  const opacityOf = (/** @type {number} */ value) => 0.42 * value;
  paint(plot, values, () => GREEN, opacityOf);
}

/**
 * The curve where values on a grid over the plot cross ½.
 * @param {Plot} plot
 * @param {Vector} values
 * @param {Pen} pen
 */
export function contour(plot, values, pen = { width: 1.6 }) {
  const n = Math.sqrt(values.length);
  const [x, y] = grid(n, plot.across, plot.up);
  const context = plot.pen(pen);
  const above = (/** @type {number} */ i) => values[i] > 0.5;

  /**
   * Joins, in pairs, the places where the curve crosses a cell's sides.
   * @param {number[]} corners in order round the cell
   */
  function cross(corners) {
    let drawing = false;
    for (let side = 0; side < 4; side++) {
      const a = corners[side];
      const b = corners[(side + 1) % 4];
      if (above(a) === above(b)) continue;
      const t = (0.5 - values[a]) / (values[b] - values[a]);
      const place = plot.at(x[a] + t * (x[b] - x[a]), y[a] + t * (y[b] - y[a]));
      if (drawing) context.lineTo(...place);
      else context.moveTo(...place);
      drawing = !drawing;
    }
  }

  for (let row = 0; row < n - 1; row++) {
    for (let column = 0; column < n - 1; column++) {
      const i = row * n + column;
      const side = above(i);
      const isCrossed = above(i + 1) !== side || above(i + n + 1) !== side || above(i + n) !== side;
      if (isCrossed) cross([i, i + 1, i + n + 1, i + n]);
    }
  }
  context.stroke();
}

/**
 * The line w1 x + w2 y + b = 0.
 * @param {Plot} plot
 * @param {Vector} line w1, w2 and b
 * @param {Pen} pen
 */
export function boundary(plot, [w1, w2, b], pen = { width: 2, dash: [7, 5] }) {
  if (!w1 && !w2) return;
  // Divide by the larger weight, so that the ends stay near the plot.
  if (Math.abs(w2) > Math.abs(w1)) {
    const y = plot.across.map((x) => -(w1 * x + b) / w2);
    plot.line(plot.across, y, pen);
  } else {
    const x = plot.up.map((y) => -(w2 * y + b) / w1);
    plot.line(x, plot.up, pen);
  }
}

/**
 * One neuron's output over the whole plot, and its boundary.
 * @param {Plot} plot
 * @param {Network} neuron
 * @param {(a: number) => number} scale takes the output onto 0 to 1
 */
export function neuronMap(plot, neuron, scale = (a) => a, strength = 0.42) {
  const { output } = evaluate(neuron, ...grid(81, plot.across, plot.up));
  tint(plot, output.map(scale), strength);
  boundary(plot, neuron.theta);
}

/**
 * Blue circles for class 0, orange triangles for class 1.
 * @param {Plot} plot
 * @param {Vector[]} X
 * @param {Vector} y
 */
export function markers(plot, X, y) {
  const radius = clamp(plot.width / (y.length > 8 ? 60 : 34), 3.2, 8 * plot.em);
  // Triangles go last, so that where one lies on a circle both can be seen.
  const order = [...y.keys()].sort((a, b) => y[a] - y[b]);
  for (const i of order) {
    const [px, py] = plot.at(X[0][i], X[1][i]);
    const context = plot.pen({ width: 1.2 });
    if (y[i]) {
      for (let corner = 0; corner < 3; corner++) {
        const turn = (2 * Math.PI * corner) / 3;
        context.lineTo(px + 1.35 * radius * Math.sin(turn), py - 1.35 * radius * Math.cos(turn));
      }
    } else {
      context.arc(px, py, radius, 0, 2 * Math.PI);
    }
    context.closePath();
    context.fillStyle = y[i] ? PALETTE.class1 : PALETTE.class0;
    context.fill();
    context.stroke();
  }
}
