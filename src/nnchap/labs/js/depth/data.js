// The depth lab's points and tasks, and the Python that does the same.

import constants from "../../../constants.json" with { type: "json" };
import { sawtooth } from "../engine/constructions.js";
import { evaluate } from "../engine/network.js";
import { deepTask } from "../engine/recipes.js";
import { linspace } from "../engine/vectors.js";
import { script } from "../ui/python.js";

/**
 * The number of neurons in each layer of the deep network.
 * @param {DepthSettings} s
 */
export function widthOf(s) {
  return s.weights === "built" ? 2 : s.width;
}

/**
 * Points on the sawtooth, several to each piece.
 * @param {number} depth
 */
export function samples(depth) {
  const { points, per_piece } = constants.samples;
  const x = linspace(0, 1, Math.max(points, per_piece * 2 ** depth));
  return { x, y: evaluate(sawtooth(depth), x).output };
}

/**
 * The deep network, and a shallow one with as many neurons.
 * @param {DepthSettings} s
 */
export function tasks({ weights, depth, width, seed }) {
  if (weights === "built") return [];
  const { x, y } = samples(depth);
  return [deepTask(x, y, width, depth, seed), deepTask(x, y, width * depth, 1, seed)];
}

/** @param {DepthSettings} s */
export function python(s) {
  const { depth, width, seed } = s;
  const neurons = widthOf(s) * depth;
  const built = [`shallow = nnchap.interpolant(deep, 0, ${neurons / 2 ** depth}, ${neurons})`];
  const trained = [
    `x = np.linspace(0, 1, ${samples(depth).x.length})`,
    `fit = nnchap.fit_deep(x, deep(x), width=${width}, depth=${depth}, seed=${seed})`,
    `rival = nnchap.fit_deep(x, deep(x), width=${neurons}, depth=1, seed=${seed})`,
    "deep, shallow = fit.network, rival.network",
    'print(fit, rival, sep="\\n")',
  ];
  return script(
    `deep = nnchap.sawtooth(${depth})`,
    ...(s.weights === "built" ? built : trained),
    'print("pieces:", nnchap.count_pieces(deep), nnchap.count_pieces(shallow))',
  );
}
