// What the Python tests call in Node: the labs' own modules, with no page and no bundle.

import * as build from "../../src/nnchap/labs/js/build/data.js";
import { handlesOf, networkOf } from "../../src/nnchap/labs/js/build/handles.js";
import { read, rivalOf } from "../../src/nnchap/labs/js/build/result-line.js";
import * as curve from "../../src/nnchap/labs/js/curve/data.js";
import * as depth from "../../src/nnchap/labs/js/depth/data.js";
import { countPieces } from "../../src/nnchap/labs/js/engine/constructions.js";
import { curveTask } from "../../src/nnchap/labs/js/engine/recipes.js";
import { begin, networkAt } from "../../src/nnchap/labs/js/engine/task.js";
import * as units from "../../src/nnchap/labs/js/engine/units.js";
import * as surface from "../../src/nnchap/labs/js/surface/data.js";
import { decode } from "../../src/nnchap/labs/js/ui/link.js";
import * as xor from "../../src/nnchap/labs/js/xor/data.js";
import { projection, widestDirection } from "../../src/nnchap/labs/js/xor/projection.js";

/** @import { Optimiser } from "../../src/nnchap/labs/js/engine/training.js" */

export { classifierTask } from "../../src/nnchap/labs/js/engine/recipes.js";
export { spread } from "../../src/nnchap/labs/js/engine/units.js";
export { cell } from "../../src/nnchap/labs/js/ui/python.js";
export { RULES } from "../../src/nnchap/labs/js/ui/settings.js";
export { placeNames } from "../../src/nnchap/labs/js/xor/names.js";
export { decode };

/** @param {Network} net as JSON gives it, with a plain array */
function typed(net) {
  return { ...net, theta: Float64Array.from(net.theta) };
}

/** @param {Task} task */
export function train(task) {
  const { work, result } = begin({ ...task, start: typed(task.start) });
  while (!work.next().done);
  return result();
}

/**
 * Trains on standardized data.
 * @param {Network} start in training units
 * @param {Data} data
 * @param {Optimiser} optimiser
 */
export function trainStandardized(start, data, optimiser) {
  const standard = { X: data.X.map(units.standard), y: units.standard(data.y) };
  return train({ start, data, units: standard, optimiser });
}

/** @param {Parameters<typeof curveTask>} call */
export function fitCurve(...call) {
  return train(curveTask(...call));
}

/** @param {Network} net */
export function pieces(net) {
  return countPieces(typed(net));
}

/**
 * Any lab's data.js. A link's settings are checked as they are read, and not by their type.
 * @type {Record<string, {tasks: (s: any) => Task[]}>}
 */
const LABS = { curve, depth, xor };

/**
 * The networks that a link opens on.
 * @param {"curve" | "depth" | "xor"} kind
 * @param {string} link
 */
export function open(kind, link) {
  const s = decode(kind, link);
  const results = LABS[kind].tasks(s).map(train);
  const nets = results.map((result) => networkAt(result, s.step));
  const steps = results.map((result) => result.history.length - 1);
  return { nets, steps };
}

/**
 * What the build lab shows for a link.
 * @param {string} link
 */
export function openBuild(link) {
  const s = /** @type {BuildSettings} */ (decode("build", link));
  const handles = handlesOf(s);
  const [trained] = build.tasks(s).map(train);
  const net = networkOf(handles);
  const rival = rivalOf(s, trained, true);
  const miss = build.worstMiss(net, build.TARGETS[s.target], handles);
  return { net, miss, rival: rival.net, ...read(s, miss, rival) };
}

/**
 * Hidden values as the XOR lab draws them, and its line there.
 * @param {Network} net
 * @param {number[][]} h
 */
export function project(net, h) {
  const { line, flatten } = projection(typed(net), widestDirection(typed(net), h));
  return { line, points: flatten(h) };
}

/**
 * The network that a link shows in the surface lab.
 * @param {string} link
 */
export function openSurface(link) {
  const s = /** @type {SurfaceSettings} */ (decode("surface", link));
  return networkAt(train(surface.tasks(s)[0]), surface.stepOf(s));
}
