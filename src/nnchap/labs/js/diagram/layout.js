// Where a network's neurons and edges go in a box of a given size. Lengths are in pixels.
//
// A layer is one line of tiles. A single hidden layer that is too wide for a line becomes a block of
// several rows. Where even that does not fit, neighbours share a tile.

import { layoutOf } from "../engine/network.js";
import { clamp } from "../engine/vectors.js";

/**
 * Some neurons of one layer.
 * @typedef {object} Part
 * @property {number} layer 0 is the inputs
 * @property {number[]} neurons
 */

/**
 * One neuron, or in a wide layer a run of neighbours, with its centre and its size.
 * @typedef {Part & {x: number, y: number, side: number}} Tile
 */

/**
 * @typedef {object} Edge
 * @property {number} index its weight's place in theta
 * @property {number} layer the layer that it leads to
 * @property {Tile} from
 * @property {Tile} to
 * @property {number[][]} ends
 */

/**
 * @typedef {object} Arrangement
 * @property {Tile[]} tiles
 * @property {boolean} [down] whether the signal flows downwards, and not to the right
 * @property {boolean} [labelled] whether there is room to write every weight and bias
 * @property {{left: number, top: number, width: number, height: number}} [block] around a block of tiles
 */

/** @typedef {Arrangement & {edges: Edge[]}} Layout */

/**
 * The room for a diagram, and the scale of its type.
 * @typedef {{width: number, height: number, em: number}} Area
 */

const PITCH = 34; // the least distance at which a finger can easily tell two tiles apart
const LARGEST = 52; // a tile's side
const SMALLEST = 22; // the side of a tile whose curve can still be read
const INPUT = 26; // an input's diameter
const MOST_LABELLED_EDGES = 6;
/** The height of a bias that is written beside its tile. */
export const LABEL = 16;
/** The room under each tile of a block, for its outgoing weight. */
export const BAR = 7;

/**
 * The numbers from `first` on.
 * @param {number} count
 */
function run(count, first = 0) {
  return Array.from({ length: count }, (_, k) => first + k);
}

/**
 * How many tiles fit in a line, whether that is one for each neuron, and their size.
 * @param {number[]} sizes
 * @param {number} along the length in the direction that the signal flows
 * @param {number} across
 * @param {number} em
 */
function fit(sizes, along, across, em) {
  const room = along / (1.5 * sizes.length - 0.5); // a gap is at least half a tile
  const most = Math.max(2, Math.floor(across / Math.min(PITCH * em, 0.9 * room)));
  const widest = Math.max(...sizes);
  const share = across / Math.min(most, widest);
  const size = Math.min(LARGEST * em, room, share - 3, 0.27 * Math.max(across, 100 * em));
  return { most, whole: widest <= most, size: Math.max(1, size) };
}

/**
 * The size of tile that leaves room for every bias, or 0 if the numbers would crowd the picture.
 * @param {number[]} sizes
 * @param {number} size without the biases
 * @param {Area} area
 */
function sizeWithLabels(sizes, size, { height, em }) {
  const edges = sizes.slice(1).reduce((sum, count, k) => sum + count * sizes[k], 0);
  const smaller = Math.min(size, height / Math.max(...sizes.slice(1)) - (LABEL + 2) * em);
  return edges <= MOST_LABELLED_EDGES && smaller >= SMALLEST * em ? smaller : 0;
}

/**
 * Each layer in a line. The signal flows to the right, as in the book's figures, unless more neurons fit
 * side by side.
 * @param {number[]} sizes
 * @param {Area} area
 * @returns {Arrangement}
 */
function inLines(sizes, area) {
  const { width, height, em } = area;
  const rightward = fit(sizes, width, height, em);
  const downward = fit(sizes, height, width, em);
  const down = !rightward.whole && downward.size >= 26 * em && downward.most > rightward.most;
  const { most, whole, size: plainSize } = down ? downward : rightward;
  const labelledSize = whole && !down ? sizeWithLabels(sizes, plainSize, area) : 0;
  const labelled = labelledSize > 0;
  const size = labelledSize || plainSize;
  const inputSize = Math.min(size, INPUT * em);
  const along = down ? height : width;
  const across = down ? width : height;

  // The first and last layers are at the edges, and the gaps between layers are equal.
  const margin = down ? 2 : clamp(along - 2.5 * size * sizes.length, 2, 18 * em);
  const gaps = sizes.length - 1;
  const gap = (along - 2 - margin - inputSize - size * gaps) / gaps;
  // A bias goes under its tile, so the tiles move up by half of its height.
  const middle = (across - (labelled ? LABEL * em : 0)) / 2;

  const tiles = sizes.flatMap((count, layer) => {
    const each = Math.ceil(count / most);
    const places = Math.ceil(count / each);
    const pitch = Math.min(across / places, 110 * em);
    const side = layer ? size : inputSize;
    const depth = 2 + inputSize + layer * (gap + size) - side / 2;
    return run(places).map((k) => {
      const neurons = run(Math.min(each, count - k * each), k * each);
      const offset = middle + pitch * (k - (places - 1) / 2);
      const centre = down ? { x: offset, y: depth } : { x: depth, y: offset };
      return { layer, neurons, side, ...centre };
    });
  });
  return { tiles, down, labelled };
}

/**
 * One hidden layer in rows, between the inputs and the output. Nothing, if the tiles would be too small.
 * @param {number[]} sizes
 * @param {Area} area
 * @returns {Arrangement | undefined}
 */
function inBlock([inputs, count], { width, height, em }) {
  const inputSize = INPUT * em;
  const outputSize = clamp(width / 10, 30 * em, LARGEST * em);
  const link = 10 * em; // the least length of the lines into and out of the block
  const space = 3 * em;
  const bar = BAR * em;
  const room = width - 4 - inputSize - outputSize - 2 * link;

  /** @param {number} rows */
  function sideWith(rows) {
    const byWidth = (room - space) / Math.ceil(count / rows) - space;
    const byHeight = (height - 2 - space) / rows - bar - space;
    return Math.min(byWidth, byHeight, LARGEST * em);
  }
  const sides = run(count, 1).map(sideWith);
  const side = Math.max(...sides);
  if (side < SMALLEST * em) return undefined;

  const rows = sides.indexOf(side) + 1;
  const columns = Math.ceil(count / rows);
  const blockWidth = space + columns * (side + space);
  const blockHeight = space + rows * (side + bar + space);
  const left = 2 + inputSize + link + (room - blockWidth) / 2;
  const top = (height - blockHeight) / 2;
  const first = run(inputs).map((i) => {
    const y = height / 2 + (i - (inputs - 1) / 2) * 1.6 * inputSize;
    return { layer: 0, neurons: [i], x: 2 + inputSize / 2, y, side: inputSize };
  });
  const hidden = run(count).map((j) => {
    const x = left + space + (j % columns) * (side + space) + side / 2;
    const y = top + space + Math.floor(j / columns) * (side + bar + space) + side / 2;
    return { layer: 1, neurons: [j], x, y, side };
  });
  const last = { layer: 2, neurons: [0], x: width - 2 - outputSize / 2, y: height / 2, side: outputSize };
  return { tiles: [...first, ...hidden, last], block: { left, top, width: blockWidth, height: blockHeight } };
}

/**
 * One edge for each pair of tiles. Between tiles that are shared, it is the largest weight's.
 * @param {Network} net
 * @param {Arrangement} arrangement
 */
function edgesOf(net, { tiles, down }) {
  /** The tile of each neuron, by layer. */
  const homes = net.sizes.map((_, layer) =>
    tiles.filter((tile) => tile.layer === layer).flatMap((tile) => tile.neurons.map(() => tile)),
  );
  /**
   * @param {Tile} tile
   * @param {number} end −1 where the signal enters, and 1 where it leaves
   */
  const socket = ({ x, y, side }, end) => (down ? [x, y + (end * side) / 2] : [x + (end * side) / 2, y]);

  /** @type {Map<string, Edge>} */
  const edges = new Map();
  /** @param {Edge} edge */
  function keepIfLargest(edge) {
    const pair = `${edge.layer} ${edge.from.neurons[0]} ${edge.to.neurons[0]}`;
    const rival = edges.get(pair);
    if (!rival || Math.abs(net.theta[edge.index]) > Math.abs(net.theta[rival.index])) edges.set(pair, edge);
  }

  for (const [k, places] of layoutOf(net).entries()) {
    for (const [j, place] of places.entries()) {
      const to = homes[k + 1][j];
      for (const [i, from] of homes[k].entries()) {
        const ends = [socket(from, 1), socket(to, -1)];
        keepIfLargest({ index: place.first + i, layer: k + 1, from, to, ends });
      }
    }
  }
  return [...edges.values()];
}

/**
 * @param {Network} net
 * @param {Area} area
 * @returns {Layout}
 */
export function layout(net, area) {
  const lines = inLines(net.sizes, area);
  const shared = lines.tiles.some((tile) => tile.neurons.length > 1);
  const block = shared && net.sizes.length === 3 ? inBlock(net.sizes, area) : undefined;
  const arrangement = block ?? lines;
  return { ...arrangement, edges: edgesOf(net, arrangement) };
}

/**
 * The point a share t of the way along an edge.
 * @param {Edge} edge
 * @param {number} t
 */
export function along(edge, t) {
  const [start, end] = edge.ends;
  return start.map((value, k) => value + t * (end[k] - value));
}

/**
 * From a point to the nearest part of an edge.
 * @param {Edge} edge
 * @param {number[]} point
 */
export function distance(edge, [x, y]) {
  const [x0, y0] = edge.ends[0];
  const [x1, y1] = edge.ends[1];
  const t = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2);
  const [nearX, nearY] = along(edge, clamp(t, 0, 1));
  return Math.hypot(x - nearX, y - nearY);
}
