// The page's address and history: links open labs, and the address follows the lab last changed.
//
// Labs write their settings into the address, so an address can mean two things. If the reader has just
// followed it as a link, it opens the lab. If a lab wrote it earlier, a reload or Back must not open it,
// because the work kept in the browser may be newer. Only the second kind has an Entry in the history.
//
// Following a shared link starts a new `visit`, and going Back to an earlier visit restores its labs.
// A scene in the text stays in the same visit, so Back returns to the sentence and leaves the lab alone.

import { fields, unescaped } from "./link.js";

/** @import { createLab } from "./lab.js" */

/**
 * A lab in the page. It is `remembered` if the browser had kept anything of it.
 * @typedef {ReturnType<typeof createLab> & {kind: string, remembered: boolean}} Mounted
 */

/**
 * @typedef {object} Entry what an entry of the history holds
 * @property {number} visit
 * @property {string[]} links the state of each lab
 * @property {number} [mention] which of the page's scene links the reader left by
 */

const DELAY_MS = 350; // Safari throws if the address is set 100 times in 30 seconds

function page() {
  return location.href.split("#")[0];
}

/** @returns {Entry | undefined} */
function currentEntry() {
  return history.state?.visit ? history.state : undefined;
}

function wasReloaded() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return visit?.type === "reload";
}

/** @param {Mounted} lab */
function reveal({ root }) {
  const scroll = () => root.scrollIntoView({ behavior: "instant" });
  requestAnimationFrame(scroll);
  // The mathematics above moves the lab a little when its font arrives.
  if (document.readyState !== "complete") document.fonts.ready.then(scroll);
}

/**
 * @param {Mounted} lab
 * @param {string | undefined} link
 */
function restore(lab, link) {
  if (link && link !== lab.link()) lab.open(link);
}

/** @param {Mounted[]} labs must be filled before `start` is called */
export function addressBar(labs) {
  /** @type {HTMLAnchorElement[]} */
  const mentions = Array.from(document.querySelectorAll("a.scene"));
  let visit = currentEntry()?.visit ?? Date.now();
  let timer = 0;

  /** @returns {Entry} */
  function entryNow() {
    return { visit, links: labs.map((lab) => lab.link()) };
  }

  /** @param {string} hash */
  function show(hash) {
    history.replaceState(entryNow(), "", page() + hash);
  }

  /** @param {string} hash */
  function showSoon(hash) {
    const before = location.hash;
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (location.hash === before) show(hash);
    }, DELAY_MS);
  }

  /**
   * A link that names no lab of this page goes to the first, which says what is wrong with it.
   * @param {string} hash
   */
  function labFor(hash) {
    const kind = fields(hash).lab;
    return labs.find((lab) => lab.kind === kind) ?? labs[0];
  }

  function followAddress() {
    clearTimeout(timer);
    const { hash } = location;
    const isLabLink = /=|^#lab%/.test(unescaped(hash)); // it may be cut short inside an escape
    const lab = labFor(hash);
    const entry = currentEntry();
    if (entry && entry.visit !== visit) {
      visit = entry.visit;
      for (const [k, each] of labs.entries()) restore(each, entry.links[k]);
    }

    if (!isLabLink) {
      show(hash); // a heading, or the top of the page
    } else if (entry) {
      show(lab.link());
    } else {
      visit = Date.now();
      if (lab.open(hash)) show(unescaped(hash));
      reveal(lab);
    }
  }

  /**
   * The browser would do nothing if the address were already the link's, so this does it all.
   * @param {MouseEvent} event
   * @param {number} mention
   */
  function followScene(event, mention) {
    const { hash, pathname } = mentions[mention];
    const newTab = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (newTab || pathname !== location.pathname) return;
    event.preventDefault();
    clearTimeout(timer);

    const lab = labFor(hash);
    history.replaceState({ ...entryNow(), mention }, "");
    lab.open(hash);
    history.pushState(entryNow(), "", page() + hash);
    lab.root.focus({ preventScroll: true });
    reveal(lab);
  }

  /** The browser scrolls back to the sentence, and the keyboard's focus goes with it. */
  function focusMention() {
    const mention = currentEntry()?.mention;
    if (mention !== undefined) mentions[mention]?.focus({ preventScroll: true });
  }

  function start() {
    // In a browser that keeps nothing, the history alone carries the work over a reload.
    for (const [k, lab] of labs.entries()) {
      if (!lab.remembered) restore(lab, currentEntry()?.links[k]);
    }
    // A reload just as the address is being written loses the Entry, but the address is still no new link.
    if (wasReloaded() && !currentEntry() && labFor(location.hash).remembered) show(location.hash);
    for (const [k, link] of mentions.entries()) {
      link.addEventListener("click", (event) => followScene(event, k));
    }
    addEventListener("popstate", focusMention);
    addEventListener("hashchange", followAddress);
    followAddress();
  }

  return { page, showSoon, start };
}
