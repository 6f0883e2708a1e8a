// "Back to my work": what leaves the screen, and might pass out of Undo's reach, is kept here.

import { button } from "./dom.js";
import { packed, unpacked } from "./kept.js";
import { isScene } from "./scenes.js";
import { RULES } from "./settings.js";

/** @import { Kept } from "./kept.js" */
/** @import { Store } from "./store.js" */

const MOST = 100;
const WEIGHTS = ["w1", "w2", "b", "end", "output_bias"]; // the settings that are weights, but not lists

/**
 * The names of the points, drawings and weights that the reader has made.
 * @param {string} kind
 * @param {Settings} s
 */
function handmade(kind, s) {
  const rules = RULES[kind];
  const names = Object.keys(rules).filter((name) => rules[name].type === "rows" || WEIGHTS.includes(name));
  return names.filter((name) => String(s[name]) !== String(rules[name].default));
}

/**
 * Each state once. The newest of each piece of handiwork comes first, and so is the last to be dropped.
 * @param {string} kind
 * @param {string[]} links newest first
 */
function inOrder(kind, links) {
  const states = unpacked(kind, [...new Set(links)]);
  const pieces = states.map((s) => handmade(kind, s).map((name) => `${name}=${s[name]}`)).map(String);
  const first = states.filter((_, k) => pieces[k] && pieces.indexOf(pieces[k]) === k);
  return [...new Set([...first, ...states])].slice(0, MOST);
}

/**
 * @param {string} kind
 * @param {Kept<string[]>} shelf
 * @param {string[]} links
 */
export function putAside(kind, shelf, links) {
  // A scene is no work of the reader's, since its button brings it back.
  const work = links.filter((link) => !isScene(kind, link));
  if (work.length) shelf.write(inOrder(kind, [...work, ...shelf.read()]).map((s) => packed(kind, s)));
}

/**
 * @param {string} kind
 * @param {Store} store
 * @param {Kept<string[]>} shelf
 * @param {() => Settings} initial where Reset goes, which is no work of the reader's
 */
export function workAside(kind, store, shelf, initial) {
  const node = button("Back to my work", goBack);
  const kept = () => inOrder(kind, shelf.read());
  let before = store.state();

  /** @param {Settings} changes */
  function isOnShow(changes) {
    return packed(kind, { ...store.state(), ...changes }) === packed(kind, store.state());
  }

  /** Puts aside what is on show. */
  function keep() {
    if (!isOnShow(initial())) putAside(kind, shelf, [packed(kind, store.state())]);
  }

  /** @param {Settings} changes what takes the place of the reader's work */
  function replace(changes) {
    if (!isOnShow(changes)) keep();
    store.restore(changes);
  }

  /** Each press goes to the next piece of work, and from the last round to the first. */
  function goBack() {
    const states = kept();
    const here = states.findIndex(isOnShow);
    const next = states[(here + 1) % states.length];
    if (!next) return show();
    if (here < 0) replace(next);
    else store.restore(next);
    const { length } = kept();
    const more = `The lab keeps ${length} pieces of your work. Press again for another.`;
    if (length > 1) store.lab.say(more, node);
  }

  /** This follows every change, so it decodes one link at a time, and stops at the first that differs. */
  function show() {
    const nothingElse = shelf.read().every((link) => unpacked(kind, [link]).every(isOnShow));
    node.setAttribute("aria-disabled", String(nothingElse));
  }

  /**
   * Any control may wipe a whole list, as a new seed does the weights that were set by hand.
   * @param {Settings} s
   */
  function note(s) {
    const left = handmade(kind, s);
    const wiped = handmade(kind, before).some((name) => Array.isArray(s[name]) && !left.includes(name));
    if (wiped && !shelf.read().includes(packed(kind, before))) putAside(kind, shelf, [packed(kind, before)]);
    before = s;
    show();
  }

  return { node, keep, replace, note, show };
}
