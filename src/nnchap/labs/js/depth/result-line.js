// What the depth lab says about its two networks.

import constants from "../../../constants.json" with { type: "json" };
import { countPieces } from "../engine/constructions.js";
import { evaluate } from "../engine/network.js";
import { errorOn } from "../engine/task.js";
import { count, short } from "../ui/dom.js";
import { samples, widthOf } from "./data.js";

const FOUND = 0.001; // a network with a smaller error than this has found the sawtooth

/**
 * While training runs, how far each network has got. There is no verdict yet.
 * @param {Result[]} results
 * @returns {Reading}
 */
export function readProgress(results) {
  if (!results.length) return { text: "" };
  const [deep, shallow] = results.map((result) => result.history.length - 1);
  const most = constants.deep.steps;
  return { text: `Deep: step ${deep} of ${most}. Shallow: step ${shallow} of ${most}.` };
}

/**
 * The result, once there is nothing left to train.
 * @param {DepthSettings} s
 * @param {Network[]} nets the deep one and the shallow one
 * @returns {Reading}
 */
export function readResult(s, nets) {
  const { x, y } = samples(s.depth);
  const [deep, shallow] = nets.map((net) => ({
    pieces: countPieces(net),
    mse: errorOn(net, { X: [x], y }),
  }));

  if (s.weights === "built") {
    const most = widthOf(s) * s.depth + 1;
    return {
      text:
        `The deep network makes ${count(deep.pieces, "piece")}. ` +
        `The shallow one traces ${shallow.pieces} of them, ` +
        `and no weights could give it more than ${most} pieces.`,
      mse: deep.mse,
      solved: deep.pieces >= 10 * most,
      verdict: `${deep.pieces} against ${most} is ${short(deep.pieces / most, 2)} times.`,
    };
  }

  const sentences = [
    `${whoFound(deep.mse < FOUND, shallow.mse < FOUND)} the ${2 ** s.depth}-piece sawtooth.`,
    `Deep: ${count(deep.pieces, "piece")}, error ${short(deep.mse, 2)}.`,
    `Shallow: ${count(shallow.pieces, "piece")}, error ${short(shallow.mse, 2)}.`,
  ];
  const hidden = evaluate(nets[0], x).h.slice(1, -1);
  const dead = hidden.findIndex((layer) => layer.every((neuron) => neuron.every((a) => a === 0)));
  if (dead >= 0) sentences.push(`Every neuron of layer ${dead + 1} is dead, which leaves the deep one flat.`);
  return { text: sentences.join(" "), mse: deep.mse, verdict: "Only weights built by hand count." };
}

/**
 * @param {boolean} deep
 * @param {boolean} shallow
 */
function whoFound(deep, shallow) {
  if (deep && shallow) return "Both networks found";
  if (deep) return "Only the deep network found";
  if (shallow) return "Only the shallow network found";
  return "Neither network found";
}
