// The map of two inputs that act together, with some of the table's rows on it.

import { extent } from "../engine/vectors.js";
import { short, write } from "../ui/dom.js";
import { PALETTE, Plot } from "../ui/plot.js";
import { CLASS_COLOURS } from "./curves.js";

/** @import { PairMap, Result } from "./protocol.js" */

export function pairMap() {
  const plot = new Plot("", "effect");
  plot.node.classList.add("nn-double", "nn-pair");

  /**
   * Its colour is the one that the same prediction has in the curves.
   * @param {PairMap} map
   * @param {Result} result
   */
  function draw({ names, ticks, shown, heights, rows }, { target, classes }) {
    const colour = classes.length > 2 ? CLASS_COLOURS[shown] : PALETTE.network;
    const of = classes.length ? `probability of ${classes[shown]}` : target;
    const [low, high] = extent(heights.flat());
    const [across, up] = ticks;
    const sides = `${names[0]} across, ${names[1]} up`;
    const key = `${of}: ${short(low)} (clear) to ${short(high)} (solid)`;
    write(plot.caption, `${sides}. Mean ${key}. Dots are rows.`);
    plot.canvas.setAttribute("aria-label", `A map of ${sides}. Mean ${key}.`);

    plot.begin([-0.5, across.length - 0.5], [-0.5, up.length - 0.5], 58, 17);
    for (const [j, row] of heights.entries()) {
      for (const [i, height] of row.entries()) {
        const pen = { colour, alpha: (0.85 * (height - low)) / (high - low || 1) };
        plot.line([i - 0.5, i + 0.5, i + 0.5, i - 0.5], [j - 0.5, j - 0.5, j + 0.5, j + 0.5], pen, true);
      }
    }
    plot.dots(rows[0], rows[1], 1, { alpha: 0.5 });
    plot.end({
      x: fewOf(across),
      y: fewOf(up),
      xText: (i) => across[i].slice(0, 10),
      yText: (j) => up[j].slice(0, 8),
    });
  }
  return { node: plot.node, draw };
}

/**
 * The places of the first, middle and last ticks.
 * @param {string[]} ticks
 */
function fewOf(ticks) {
  return [...new Set([0, Math.floor(ticks.length / 2), ticks.length - 1])];
}
