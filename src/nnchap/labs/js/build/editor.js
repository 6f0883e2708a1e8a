// Picking, moving, adding and removing the build lab's handles.

import { RULES } from "../ui/settings.js";
import { TARGETS, worstMiss } from "./data.js";
import { clashes, freeKnot, handlesOf, inOrder, networkOf, onCurve, RIGHT, settingsOf } from "./handles.js";

/** @typedef {ReturnType<typeof handleEditor>} Editor */

const MOST_NEURONS = RULES.build.hinges.rows ?? 0;
/** In place of a handle's index, when none is picked. */
export const NONE = -1;

/**
 * @param {Lab<BuildSettings>} lab
 * @param {Element} picture where messages go
 * @param {(neuron?: Part) => void} onPick
 */
export function handleEditor(lab, picture, onPick) {
  let pickedIndex = NONE;
  let countWhenPicked = 0;

  function handles() {
    return handlesOf(lab.settings());
  }

  /** A pick lapses when Undo or a link changes the number of handles, since it would name another. */
  function picked() {
    return handles().length === countWhenPicked ? pickedIndex : NONE;
  }

  /** Every handle but the picked one. */
  function others() {
    const index = picked();
    return handles().filter((_, i) => i !== index);
  }

  /**
   * The last handle is the right end, which is no neuron.
   * @param {number} index
   */
  function isNeuron(index) {
    return index !== NONE && index < handles().length - 1;
  }

  /** @param {number} index */
  function choose(index) {
    pickedIndex = index;
    countWhenPicked = handles().length;
    onPick(isNeuron(index) ? { layer: 1, neurons: [index] } : undefined);
  }

  /** Drops the pick without telling the diagram. */
  function release() {
    pickedIndex = NONE;
  }

  /**
   * Puts a handle among the rest, and picks it.
   * @param {number[]} handle
   * @param {number[][]} rest
   */
  function put(handle, rest) {
    const all = inOrder([...rest, handle]);
    lab.set(settingsOf(all));
    choose(all.indexOf(handle));
  }

  /**
   * Moves the picked handle. Its knot stays where it is if x is taken.
   * @param {number[]} place
   */
  function move([x, y]) {
    const knot = handles()[picked()][0];
    const free = knot < RIGHT && !clashes(x, others());
    put([free ? x : knot, y], others());
  }

  /** Adds a neuron with output weight 0 where the error is worst, if there is room there. */
  function add() {
    const isFull = handles().length > MOST_NEURONS;
    if (isFull) return lab.say(`The lab holds up to ${MOST_NEURONS} neurons.`, picture);
    const miss = worstMiss(networkOf(handles()), TARGETS[lab.settings().target]);
    const knot = freeKnot(handles(), miss.x);
    put(onCurve(handles(), knot), handles());
  }

  function remove() {
    const index = picked();
    if (handles().length === 1) return lab.say("There is no neuron to remove.", picture);
    if (!isNeuron(index)) return lab.say("First pick a neuron: a round dot.", picture);
    lab.set(settingsOf(others()));
    choose(Math.max(0, index - 1));
  }

  return { handles, picked, others, isNeuron, choose, release, move, add, remove };
}
