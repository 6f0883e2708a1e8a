// "Back to my work": what a scene, a link, Reset or another tab replaced is kept here, apart from Undo.

import { button } from "./dom.js";
import { decodeAll, encode } from "./link.js";
import { scenesOf } from "./scenes.js";
import { RULES } from "./settings.js";

/** @import { Lab } from "./lab.js" */
/** @import { Settings } from "./settings.js" */

/**
 * @typedef {object} Shelf where the work is kept, as links
 * @property {() => string[]} read
 * @property {(links: string[]) => void} write
 */

const MOST = 30;

/**
 * A shelf that lasts as long as the lab does.
 * @returns {Shelf}
 */
export function passingShelf() {
  /** @type {string[]} */
  let kept = [];
  return {
    read: () => kept,
    write(links) {
      kept = links;
    },
  };
}

/**
 * Whether there are points, hinges or weights that the reader made, which no slider could bring back.
 * @param {string} kind
 * @param {Settings} s
 */
function isHandmade(kind, s) {
  const lists = Object.entries(RULES[kind]).filter(([, rule]) => rule.type === "rows");
  return lists.some(([name, rule]) => String(s[name]) !== String(rule.default));
}

/**
 * Each link once, and none that a scene already holds.
 * @param {string} kind
 * @param {string[]} links
 */
function ownWork(kind, links) {
  const scenes = scenesOf(kind).map((scene) => scene.link);
  return [...new Set(links)].filter((link) => !scenes.includes(link));
}

/**
 * The work on a shelf. Handmade work comes first, and so is the last to be dropped.
 * @param {string} kind
 * @param {string[]} links newest first
 */
function inOrder(kind, links) {
  const states = decodeAll(kind, ownWork(kind, links));
  const handmade = states.filter((s) => isHandmade(kind, s));
  const others = states.filter((s) => !isHandmade(kind, s));
  return [...handmade, ...others].slice(0, MOST);
}

/**
 * @param {string} kind
 * @param {Shelf} shelf
 * @param {Settings} settings
 */
export function putAside(kind, shelf, settings) {
  const states = inOrder(kind, [encode(kind, settings), ...shelf.read()]);
  shelf.write(states.map((s) => encode(kind, s)));
}

/**
 * @param {string} kind
 * @param {Lab} lab
 * @param {Shelf} shelf
 * @param {() => Settings} initial where Reset goes, which is no work of the reader's
 */
export function workAside(kind, lab, shelf, initial) {
  const node = button("Back to my work", goBack);
  const isOnShow = (/** @type {Settings} */ s) => encode(kind, s) === encode(kind, lab.settings());
  const kept = () => inOrder(kind, shelf.read());

  /** @param {Settings} changes what takes the place of the reader's work */
  function replace(changes) {
    const stays = isOnShow({ ...lab.settings(), ...changes });
    if (!stays && !isOnShow(initial())) putAside(kind, shelf, lab.settings());
    lab.set(changes);
  }

  /** Each press goes to the next piece of work, and from the last round to the first. */
  function goBack() {
    const states = kept();
    const here = states.findIndex(isOnShow);
    const next = states[(here + 1) % states.length];
    if (!next) return show();
    if (here < 0) replace(next);
    else lab.set(next);
    const { length } = kept();
    if (length > 1) lab.say(`The lab keeps ${length} pieces of your work. Press again for another.`, node);
  }

  /** This follows every change, so it decodes one link at a time, and stops at the first that differs. */
  function show() {
    const links = ownWork(kind, shelf.read());
    const nothingElse = links.every((link) => decodeAll(kind, [link]).every(isOnShow));
    node.setAttribute("aria-disabled", String(nothingElse));
  }

  return { node, replace, show };
}
