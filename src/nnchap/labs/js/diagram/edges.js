// Drawing a network's weights: colour and dashes for the sign, and thickness for the size.

import { short } from "../ui/dom.js";
import { PALETTE } from "../ui/plot.js";
import { along, BAR } from "./layout.js";

/** @import { Scene } from "./diagram.js" */
/** @import { Edge, Layout, Tile } from "./layout.js" */

const THICKET = 120; // past so many edges, all are faint until a neuron is picked

/**
 * @param {Plot} plot
 * @param {number[][]} ends in pixels
 * @param {Pen} pen
 */
function stroke(plot, [start, end], pen) {
  const context = plot.pen(pen);
  context.moveTo(start[0], start[1]);
  context.lineTo(end[0], end[1]);
  context.stroke();
}

/**
 * @param {number} weight
 * @param {number} share its size beside the largest of its layer
 * @param {number} thickest
 */
function penFor(weight, share, thickest) {
  const pen = { width: 0.6 + thickest * share, alpha: 0.55 + 0.4 * share };
  if (weight > 0) return { ...pen, colour: PALETTE.class1 };
  if (weight < 0) return { ...pen, colour: PALETTE.class0, dash: [7, 2.5] };
  return { ...pen, colour: PALETTE.target };
}

/**
 * The more edges there are, the thinner they are drawn.
 * @param {Layout} shape
 */
function thickestIn({ edges, block }) {
  if (block) return 4;
  if (edges.length > 100) return 2;
  return edges.length > 12 ? 3 : 5;
}

/**
 * The size of the largest weight into each layer.
 * @param {Edge[]} edges
 * @param {Network[]} nets
 */
function largestByLayer(edges, nets) {
  const largest = nets[0].sizes.map(() => 0);
  for (const { index, layer } of edges) {
    for (const { theta } of nets) largest[layer] = Math.max(largest[layer], Math.abs(theta[index] ?? 0));
  }
  return largest;
}

/**
 * A block has a frame, and one plain line to each input and to the output, in place of all its edges.
 * @param {Plot} plot
 * @param {Layout} shape
 */
function paintFrame(plot, { block, tiles }) {
  if (!block) return;
  const pen = { width: 1, alpha: 0.5 };
  plot.pen({ alpha: 0.06 }).fillRect(block.left, block.top, block.width, block.height);
  for (const { layer, x, y, side } of tiles) {
    if (layer === 1) continue;
    const start = layer ? [block.left + block.width, y] : [x + side / 2, y];
    const end = layer ? [x - side / 2, y] : [block.left, y];
    stroke(plot, [start, end], pen);
  }
}

/**
 * The ends of the bar under a tile of a block.
 * @param {Tile} tile
 * @param {number} em
 */
function barUnder({ x, y, side }, em) {
  const level = y + side / 2 + (BAR * em) / 2;
  return [
    [x - side / 2, level],
    [x + side / 2, level],
  ];
}

/**
 * The dot that carries a followed point along an edge.
 * @param {Plot} plot
 * @param {Edge} edge
 * @param {number} pulse how many layers it has crossed
 */
function paintPulse(plot, edge, pulse) {
  const t = pulse - (edge.layer - 1);
  if (t <= 0 || t >= 1) return;
  const [x, y] = along(edge, t);
  plot.pen({}).arc(x, y, 4 * plot.em, 0, 2 * Math.PI);
  plot.context.fill();
}

/**
 * @param {Plot} plot
 * @param {Network} net
 * @param {Edge} edge
 */
function writeWeight(plot, net, edge) {
  // Edges that cross do so in the middle, so their numbers go nearer the start.
  const amongMany = net.sizes[edge.layer] > 1 && net.sizes[edge.layer - 1] > 1;
  const crosses = amongMany && edge.from.y !== edge.to.y;
  const [x, y] = along(edge, crosses ? 0.22 : 0.5);
  plot.label(short(net.theta[edge.index]), x, y, 0.92);
}

/**
 * The edges that are drawn as lines. In a block, those are only a picked neuron's and a marked weight.
 * @param {Layout} shape
 * @param {Tile} [picked]
 * @param {number} [weight]
 */
export function visibleEdges({ edges, block }, picked, weight) {
  if (!block) return edges;
  const own = (/** @type {Edge} */ edge) => picked?.layer === 1 && [edge.from, edge.to].includes(picked);
  return edges.filter((edge) => own(edge) || edge.index === weight);
}

/**
 * @param {Plot} plot
 * @param {Network} net
 * @param {Layout} shape
 * @param {Scene} scene
 * @param {Tile} [picked]
 */
export function paintEdges(plot, net, shape, { steady = net, weight, pulse = 0 }, picked) {
  const largest = largestByLayer(shape.edges, [net, steady]);
  const thickest = thickestIn(shape);
  const thicket = !shape.block && shape.edges.length > THICKET;

  /** @param {Edge} edge */
  function penOf(edge) {
    const value = net.theta[edge.index];
    const pen = penFor(value, Math.abs(value) / (largest[edge.layer] || 1), thickest);
    const lit = picked ? [edge.from, edge.to].includes(picked) : !thicket;
    return lit ? pen : { ...pen, alpha: 0.22 * pen.alpha };
  }

  if (shape.block) {
    paintFrame(plot, shape);
    const outgoing = shape.edges.filter((edge) => edge.layer === 2);
    for (const edge of outgoing) stroke(plot, barUnder(edge.from, plot.em), penOf(edge));
  }
  const edges = visibleEdges(shape, picked, weight);
  const highlight = { colour: PALETTE.other, width: thickest + 7, alpha: 0.45 };
  for (const edge of edges) {
    if (edge.index === weight) stroke(plot, edge.ends, highlight);
    stroke(plot, edge.ends, penOf(edge));
    paintPulse(plot, edge, pulse);
  }
  for (const edge of edges) {
    if (shape.labelled || edge.index === weight) writeWeight(plot, net, edge);
  }
}
