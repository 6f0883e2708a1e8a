// The live picture of a network, in which a reader can pick a neuron or a weight.

import { element, write, writeList } from "../ui/dom.js";
import { arrow, gestures, takeKeys } from "../ui/gestures.js";
import { Plot } from "../ui/plot.js";
import { paintEdges, visibleEdges } from "./edges.js";
import { distance, layout } from "./layout.js";
import { paintTiles } from "./tiles.js";
import { describe } from "./words.js";

/** @import { Layout } from "./layout.js" */

/**
 * @typedef {object} Scene
 * @property {number[][]} domain the range of each input
 * @property {Network} [steady] edges are to scale with this network too, so that growth shows
 * @property {number} [weight] the index in theta of a weight to mark
 * @property {(layer: number, j: number) => string} [note] a number to write at each neuron
 * @property {number[]} [point] a place to mark in each neuron's picture
 * @property {number} [pulse] how many layers a travelling dot has crossed
 */

/**
 * What to call when the reader chooses something.
 * @typedef {object} Listeners
 * @property {(index: number) => void} [weight] is given its index in theta
 * @property {(part: Part) => void} [neuron]
 */

const EDGE_REACH = 20; // how many pixels a tap may be from the edge that it chooses
/** @type {Layout} */
const EMPTY = { tiles: [], edges: [] };

/**
 * @param {Layout} shape
 * @param {Part} [part]
 */
function tileOf({ tiles }, part) {
  if (!part) return undefined;
  return tiles.find((tile) => tile.layer === part.layer && tile.neurons.includes(part.neurons[0]));
}

/**
 * @param {Layout} shape
 * @param {number[]} place in pixels
 */
function tileAt({ tiles }, [x, y]) {
  return tiles.find((tile) => {
    const reach = Math.max(tile.side / 2 + 2, tile.layer ? 0 : 20); // an input is drawn small
    return Math.abs(x - tile.x) <= reach && Math.abs(y - tile.y) <= reach;
  });
}

/**
 * The caption while nothing is picked.
 * @param {Layout} shape
 * @param {boolean} editable whether an edge can be tapped
 */
function keyTo({ block, tiles }, editable) {
  const signs = "orange +, dashed blue −";
  if (block) return `Under each neuron is its weight out: ${signs}. Tap a neuron.`;
  if (tiles.some((tile) => tile.neurons.length > 1)) {
    return `Weights: ${signs}. A shared tile shows its strongest neuron. Tap one.`;
  }
  return `Weights: ${signs}. Tap a neuron${editable ? " or an edge" : ""}.`;
}

/**
 * @param {Lab} lab
 * @param {Listeners} [chosen]
 */
export function diagram(lab, chosen = {}) {
  const plot = new Plot("", "network");
  const { canvas, caption, node } = plot;
  const equivalent = element("ul", { class: "nn-unseen", "aria-label": "The network in words" });
  node.append(caption, equivalent);
  node.dataset.diagram = "";

  let shape = EMPTY;
  /** @type {Part | undefined} what a tap or a key has picked */
  let pinned;
  /** @type {Part | undefined} what the mouse is over */
  let pointed;

  /** @param {Part} [part] */
  function pick(part) {
    pinned = part;
    pointed = undefined;
    lab.redraw();
  }

  /** @param {Part} [part] */
  function choose(part) {
    pick(part);
    if (part) chosen.neuron?.(part);
  }

  /** @param {number[]} place in the plot's units */
  function tap([u, v]) {
    const at = plot.at(u, v);
    const tile = tileAt(shape, at);
    const before = tileOf(shape, pinned);
    choose(tile === before ? undefined : tile);
    if (tile) return;
    const near = visibleEdges(shape, before).filter((edge) => distance(edge, at) < EDGE_REACH);
    near.sort((a, b) => distance(a, at) - distance(b, at));
    if (near.length) chosen.weight?.(near[0].index);
  }

  /** @param {PointerEvent} event */
  function hover(event) {
    const over = event.type === "pointermove" && event.pointerType !== "touch";
    const tile = over ? tileAt(shape, [event.offsetX, event.offsetY]) : undefined;
    if (tile !== tileOf(shape, pointed)) lab.redraw();
    pointed = tile;
    canvas.style.cursor = tile || chosen.weight ? "pointer" : "";
  }

  /**
   * Right and down go to the next tile, and left and up to the one before. Past either end is none.
   * @param {KeyboardEvent} event
   */
  function press(event) {
    if (event.key === "Escape") pick();
    const way = arrow(event);
    if (!way) return;
    const by = way[0] - way[1];
    const tile = tileOf(shape, pinned);
    if (tile) choose(shape.tiles[shape.tiles.indexOf(tile) + by]);
    else choose(shape.tiles.at(by > 0 ? 0 : -1));
  }

  /**
   * @param {Network | undefined} net
   * @param {Scene} scene
   * @returns {Part | undefined} the neurons that the reader has picked
   */
  function draw(net, scene) {
    plot.begin([0, 1], [0, 1], 0, 0);
    const name = net ? `The ${net.sizes.join("-")} network` : "No network";
    takeKeys(canvas, `${name}. The arrow keys pick a neuron.`);
    if (!net) {
      shape = EMPTY;
      write(caption, "");
      equivalent.replaceChildren();
      return undefined;
    }
    shape = layout(net, plot);
    const picked = tileOf(shape, pointed ?? pinned);
    paintEdges(plot, net, shape, scene, picked);
    paintTiles(plot, net, shape, scene, picked);
    write(caption, picked ? describe(net, picked) : keyTo(shape, Boolean(chosen.weight)));
    const lines = shape.tiles.filter((tile) => tile.layer > 0).map((tile) => describe(net, tile));
    writeList(equivalent, "li", lines);
    return picked;
  }

  gestures(plot, { tap });
  canvas.addEventListener("pointermove", hover);
  canvas.addEventListener("pointerleave", hover);
  canvas.onkeydown = press;
  canvas.onfocus = () => caption.setAttribute("aria-live", "polite");
  canvas.onblur = () => caption.removeAttribute("aria-live");
  return { node, pick, draw };
}
