// Drawing a network's neurons. Each tile shows what its neuron gives, over the inputs' domain.

import { evaluate, layersOf } from "../engine/network.js";
import { extent, linspace } from "../engine/vectors.js";
import { short } from "../ui/dom.js";
import { grid, tint } from "../ui/plane.js";
import { PALETTE, PICKED, padded } from "../ui/plot.js";
import { LABEL } from "./layout.js";
import { nameOf, subscript } from "./words.js";

/** @import { Scene } from "./diagram.js" */
/** @import { Layout, Tile } from "./layout.js" */

const OUTLINE = { width: 1, alpha: 0.6 };

/**
 * The inputs at which every neuron is evaluated.
 * @param {Network} net
 * @param {number[][]} domain
 */
function samplesOf(net, [across, up]) {
  if (up) return grid(21, across, up);
  const deep = net.sizes.length > 3; // and so may have many teeth
  return [linspace(across[0], across[1], deep ? 257 : 65)];
}

/**
 * The neuron that stands for a shared tile: the one with the largest weight out.
 * @param {Network} net
 * @param {Tile} tile
 */
function strongest(net, { layer, neurons }) {
  if (neurons.length === 1) return neurons[0];
  const next = layersOf(net)[layer];
  const sizes = neurons.map((j) => Math.max(...next.map((row) => Math.abs(row[j]))));
  return neurons[Math.max(0, sizes.indexOf(Math.max(...sizes)))];
}

/**
 * @param {string} activation
 * @param {Vector} values
 */
function rangeOf(activation, values) {
  if (activation === "sigmoid") return [0, 1];
  if (activation === "tanh") return [-1, 1];
  return extent(values);
}

/**
 * Values from 0 to 1 for `tint`, with the neuron's own middle at ½.
 * @param {string} activation
 * @param {Vector} values
 */
function shadesOf(activation, values) {
  if (activation === "sigmoid") return values;
  const [low, high] = rangeOf(activation, values);
  const most = Math.max(-low, high) || 1;
  return values.map((value) => 0.5 + value / (2 * most));
}

/**
 * The picture inside a tile: a curve over one input, or a map over two.
 * @param {Plot} plot
 * @param {Network} net
 * @param {Tile} tile
 * @param {Scene} scene
 * @param {Vector[][]} h every layer's values at the samples
 * @param {boolean} named whether a curve must keep clear of a name above it
 */
function paintPicture(plot, net, tile, { domain, point }, h, named) {
  const [across, up] = domain;
  const last = tile.layer === net.sizes.length - 1;
  const activation = last ? net.output : net.activation;
  const values = h[tile.layer][strongest(net, tile)];
  const { x, y, side } = tile;
  const box = [x - side / 2, y - side / 2, side, side];
  plot.pen({ colour: plot.paper }).fillRect(box[0], box[1], side, side);

  if (!up) {
    const [bottom, top] = padded(rangeOf(activation, values), 0.12);
    const headroom = named ? 0.5 * (top - bottom) : 0;
    const pen = { colour: last ? PALETTE.network : plot.ink, width: 1.4 };
    plot.inset(box, across, [bottom, top + headroom], () => plot.line(h[0][0], values, pen));
    return;
  }
  plot.inset(box, across, up, () => {
    tint(plot, shadesOf(activation, values), 0.75);
    if (point) plot.dots([point[0]], [point[1]], 2.5, {});
  });
}

/**
 * @param {Plot} plot
 * @param {Network} net
 * @param {Tile} tile
 */
function writeName(plot, net, { layer, neurons, x, y, side }) {
  const [first] = neurons;
  const name = neurons.length > 1 ? `${first + 1}–${first + neurons.length}` : nameOf(net, layer, first);
  const scale = name.length > 5 ? 0.72 : 0.85;
  plot.text(name, x, y - side / 2 + 7 * plot.em, "center", scale, side - 2);
}

/**
 * What is written under a tile where there is room and no note: its bias, if it has one. The bias has its
 * neuron's number, since the next tile may be almost as near.
 * @param {Network} net
 * @param {Tile} tile
 */
function biasOf(net, { layer, neurons }) {
  if (!layer) return "";
  const row = layersOf(net)[layer - 1][neurons[0]];
  const number = net.sizes[layer] > 1 ? subscript(neurons[0] + 1) : "";
  return `b${number} = ${short(row[row.length - 1])}`;
}

/**
 * @param {Plot} plot
 * @param {Network} net
 * @param {Layout} shape
 * @param {Scene} scene
 * @param {Tile} [picked]
 */
export function paintTiles(plot, net, shape, scene, picked) {
  const { h } = evaluate(net, ...samplesOf(net, scene.domain));
  for (const tile of shape.tiles) {
    const { layer, neurons, x, y, side } = tile;
    const outline = tile === picked ? PICKED : OUTLINE;
    const note = scene.note?.(layer, neurons[0]);
    const noteInside = shape.labelled ? undefined : note;

    if (layer === 0) {
      plot.pen(outline).arc(x, y, side / 2, 0, 2 * Math.PI);
      plot.context.stroke();
      plot.text(noteInside ?? nameOf(net, 0, neurons[0]), x, y, "center", 1, side);
    } else {
      // A small tile in a block gives all its room to the picture.
      const named = side >= (shape.block && layer === 1 ? 40 : 28) * plot.em;
      paintPicture(plot, net, tile, scene, h, named);
      plot.pen(outline).strokeRect(x - side / 2, y - side / 2, side, side);
      if (noteInside) plot.label(noteInside, x, y, 0.85, side);
      else if (named) writeName(plot, net, tile);
    }
    if (shape.labelled) {
      const under = y + side / 2 + (LABEL * plot.em) / 2 + 1;
      plot.text(note ?? biasOf(net, tile), x, under, "center", 0.92);
    }
  }
}
