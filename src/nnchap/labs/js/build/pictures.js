// The build lab's three pictures: the curve with its handles, the error, and the hinges one by one.

import { evaluate } from "../engine/network.js";
import { clamp, linspace } from "../engine/vectors.js";
import { short } from "../ui/dom.js";
import { PALETTE, PICKED, padded } from "../ui/plot.js";
import { heightsOf, knotsOf, LEFT, RIGHT, TALLEST } from "./handles.js";

/** @import { Miss, Target } from "./data.js" */
/**
 * All that the pictures show.
 * @typedef {object} Drawing
 * @property {Target} target
 * @property {number[][]} handles
 * @property {Network} net
 * @property {Vector} weights the output neuron's
 * @property {Miss} miss
 * @property {number} picked a handle, or NONE
 * @property {number[]} lit the neurons whose hinges stand out
 * @property {boolean} whole whether the output neuron is picked, whose part is the whole curve
 * @property {Network} [rival]
 * @property {number} [allowed] the error that the challenge allows
 */

const ACROSS = padded([LEFT, RIGHT], 0.04);
const FINE = linspace(LEFT, RIGHT, 401);
const NETWORK = { colour: PALETTE.network, width: 2 };
const RIVAL = { colour: PALETTE.class0, width: 1.8, dash: [6, 3] };
const CROWD = 17; // more handles than this are drawn smaller

/**
 * What neuron j adds to the output, as three points: the left end, its knot and the right end.
 * @param {Drawing} drawing
 * @param {number} j
 */
function hingeOf({ handles, weights }, j) {
  const knot = handles[j][0];
  const rise = weights[j] * (RIGHT - knot);
  return { x: [LEFT, knot, RIGHT], y: [0, 0, rise], rise };
}

/**
 * Shades where a curve is close enough to f.
 * @param {Plot} plot
 * @param {(x: number) => number} f
 * @param {number} [allowed]
 */
function drawBand(plot, f, allowed) {
  if (!allowed) return;
  const back = [...FINE].reverse();
  const upper = FINE.map((x) => f(x) + allowed);
  const lower = back.map((x) => f(x) - allowed);
  plot.line([...FINE, ...back], [...upper, ...lower], { colour: PALETTE.target, alpha: 0.22 }, true);
}

/**
 * A bar from the network to the target, with its length at the top, clear of the curves.
 * @param {Plot} plot
 * @param {Drawing} drawing
 */
function drawMiss(plot, { target, miss }) {
  if (miss.size === 0) return;
  const { em, top, left, width } = plot;
  const { x } = miss;
  const ends = [miss.output, target.f(x)];
  plot.line([x, x], ends, { width: 2 });
  for (const y of ends) plot.line([x - 0.04, x + 0.04], [y, y], { width: 2 });
  plot.line([x, x], [Math.max(...ends), plot.up[1]], { width: 1, alpha: 0.5, dash: [2, 3] });
  const across = clamp(plot.at(x, 0)[0], left + 40 * em, left + width - 40 * em);
  plot.label(`worst ${short(miss.size)}`, across, top + 8 * em);
}

/**
 * A round dot for each neuron, and a square for the right end.
 * @param {Plot} plot
 * @param {Drawing} drawing
 */
function drawHandles(plot, { handles, picked }) {
  const radius = handles.length > CROWD ? 4 : 6;
  for (const [i, [x, y]] of handles.entries()) {
    const colour = i === picked ? PALETTE.other : PALETTE.network;
    if (i === picked) plot.dots([x], [y], radius + 6, { colour, alpha: 0.3 });
    if (i < handles.length - 1) {
      plot.dots([x], [y], radius, { colour });
    } else {
      const [px, py] = plot.at(x, y);
      const side = (2 * radius - 1) * plot.em;
      plot.pen({ colour }).fillRect(px - side / 2, py - side / 2, side, side);
    }
  }
}

/**
 * @param {Plot} plot
 * @param {Drawing} drawing
 */
export function drawCurve(plot, drawing) {
  const { target, handles, rival, lit, allowed } = drawing;
  const knots = knotsOf(handles);
  const heights = heightsOf(handles);
  const tallest = Math.max(TALLEST, ...heights.map(Math.abs));
  plot.begin(ACROSS, [-1.12 * tallest, 1.25 * tallest], 22);
  plot.line(ACROSS, [0, 0], { width: 1, alpha: 0.15 });
  drawBand(plot, target.f, allowed);
  plot.line(FINE, FINE.map(target.f), { colour: PALETTE.target, width: allowed ? 2.5 : 5, alpha: 0.7 });
  if (rival) plot.line(FINE, evaluate(rival, FINE).output, RIVAL);
  for (const j of lit) {
    const hinge = hingeOf(drawing, j);
    plot.line([knots[j], knots[j]], [0, heights[j]], { ...PICKED, width: 1, dash: [2, 3] });
    plot.line(hinge.x, hinge.y, PICKED);
  }
  // The network is flat up to its first knot.
  plot.line([LEFT, ...knots], [heights[0], ...heights], drawing.whole ? PICKED : NETWORK);
  drawMiss(plot, drawing);
  drawHandles(plot, drawing);
  plot.end({ x: [-2, -1, 0, 1], y: [-1, 0, 1], names: ["x", "y"] });
}

/**
 * Draws on axes that have 0 in the middle.
 * @param {Plot} plot
 * @param {number} size the largest value to be drawn, above or below 0
 * @param {() => void} draw
 */
function strip(plot, size, draw) {
  const tick = Number(size.toPrecision(1));
  plot.begin(ACROSS, padded([-size, size, -tick, tick]), 38);
  plot.line(ACROSS, [0, 0], { width: 1, alpha: 0.35 });
  draw();
  plot.end({ x: [LEFT, 0, RIGHT], y: [-tick, 0, tick] });
}

/**
 * A network minus the target, at each of FINE.
 * @param {Network} net
 * @param {Target} target
 */
function errorsOf(net, target) {
  const { output } = evaluate(net, FINE);
  return output.map((y, i) => y - target.f(FINE[i]));
}

/**
 * @param {Plot} plot
 * @param {Drawing} drawing
 */
export function drawErrors(plot, { target, net, rival, miss, allowed }) {
  const rivalErrors = rival ? errorsOf(rival, target) : [];
  const size = Math.max(0.1, allowed ?? 0, miss.size, ...rivalErrors.map(Math.abs));
  strip(plot, size, () => {
    drawBand(plot, () => 0, allowed);
    if (rival) plot.line(FINE, rivalErrors, { ...RIVAL, width: 1.2 });
    plot.line(FINE, errorsOf(net, target), { colour: PALETTE.network });
    if (miss.size > 0) plot.dots([miss.x], [miss.output - target.f(miss.x)], 3, {});
  });
}

/**
 * @param {Plot} plot
 * @param {Drawing} drawing
 */
export function drawHinges(plot, drawing) {
  const hinges = drawing.handles.slice(0, -1).map((_, j) => hingeOf(drawing, j));
  const size = Math.max(1, ...hinges.map((hinge) => Math.abs(hinge.rise)));
  strip(plot, size, () => {
    for (const hinge of hinges) plot.line(hinge.x, hinge.y, { width: 1, alpha: 0.7 });
    for (const j of drawing.lit) plot.line(hinges[j].x, hinges[j].y, PICKED);
  });
}
