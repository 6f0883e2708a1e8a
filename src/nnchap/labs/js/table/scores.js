// The three held-out scores: a dot for each, on a bar that reaches one spread to either side.

import { extent } from "../engine/vectors.js";
import { count, short, write } from "../ui/dom.js";
import { PALETTE, padded } from "../ui/plot.js";

/** @import { Scores } from "./protocol.js" */

const RIVALS = /** @type {const} */ (["linear", "bent", "network"]);
const NAMES = { linear: "line", bent: "bent line", network: "network" };
const NAME_ROOM = 72; // pixels
const NUMBER_ROOM = 92;

/** @param {number} value */
export function score(value) {
  return Math.abs(value) < 100 ? value.toFixed(3).replace("-", "−") : short(value, 2);
}

/**
 * @param {Scores} result
 * @param {keyof Scores["scores"]} rival
 */
function withSpread({ scores, spreads, folds }, rival) {
  if (folds[rival].length < 2) return score(scores[rival]);
  return `${score(scores[rival])} ± ${score(spreads[rival])}`;
}

/**
 * @param {Plot} plot
 * @param {(Scores & {verdict?: string}) | undefined} result with no verdict, of the folds so far
 */
export function drawScores(plot, result) {
  if (!result) {
    write(plot.caption, "Held-out scores");
    plot.canvas.setAttribute("aria-label", "No scores yet");
    plot.begin([0, 1], [0, 1]);
    return;
  }
  const { scores, spreads, folds, baseline, measure } = result;
  const better = measure === "R²" ? "higher" : "lower";
  let title = `Held-out ${measure} ± spread (${better} is better)`;
  if (!result.verdict) title = `${measure}, ${count(folds.linear.length, "fold")}`;
  const words = RIVALS.map((rival) => `${NAMES[rival]} ${withSpread(result, rival)}`);
  write(plot.caption, title);
  plot.canvas.setAttribute("aria-label", `${title}: ${words.join(", ")}`);

  // The axis takes in the score of ignoring the inputs, so that a small gap looks small.
  const bars = RIVALS.map((rival) => [scores[rival] - spreads[rival], scores[rival] + spreads[rival]]);
  const perfect = measure === "R²" ? 1 : 0;
  const across = padded(extent([baseline, perfect, ...bars.flat()]), 0.04);
  plot.begin(across, [2.5, -0.5], NAME_ROOM, 17, { right: NUMBER_ROOM });
  plot.line([baseline, baseline], [-1, 3], { alpha: 0.5, width: 1, dash: [2, 3] });
  for (const [row, rival] of RIVALS.entries()) {
    const colour = rival === "network" ? PALETTE.network : plot.ink;
    plot.line(bars[row], [row, row], { colour, width: 4, alpha: 0.45 });
    const dots = result.verdict ? [scores[rival]] : folds[rival];
    plot.dots(dots, Array(dots.length).fill(row), 3.5, { colour });
  }
  plot.end({ x: [], y: [] });

  const under = plot.top + plot.height + 10 * plot.em;
  plot.text("no inputs", plot.at(baseline, 0)[0], under, "center", 0.9);
  plot.text("perfect", plot.at(perfect, 0)[0], under, "center", 0.9);
  for (const [row, rival] of RIVALS.entries()) {
    const [, y] = plot.at(0, row);
    const tick = rival === result.verdict ? "✓ " : "";
    const right = plot.left + plot.width;
    plot.text(tick + NAMES[rival], plot.left - 5, y, "right", 1, plot.left - 5);
    plot.text(withSpread(result, rival), right + 5, y, "left", 1, NUMBER_ROOM * plot.em - 5);
  }
}
