// The labs in a page of the built book, where the browser keeps them and the address follows them.

import { addressBar } from "./ui/address.js";
import { putAside } from "./ui/aside.js";
import { ALL_TABS, links, packed, THIS_TAB, unpacked } from "./ui/kept.js";
import { createLab } from "./ui/lab.js";
import { encode } from "./ui/link.js";
import { isScene } from "./ui/scenes.js";

/** @import { Mounted } from "./ui/address.js" */

const MOST_STATES = 20;
const RESTORED = "As you left it. Reset returns to the book's settings.";
const LASTING = "To keep it for good, copy its link.";
const PASSING = "Your table is kept only in its own tab, and no link holds it.";

/**
 * What the browser keeps of a lab. A tab's own record comes first, so two tabs do not undo each other's work.
 * @param {string} kind
 */
function memory(kind) {
  const own = links(THIS_TAB, kind);
  const latest = links(ALL_TABS, kind);
  const aside = links(ALL_TABS, `${kind}:aside`);
  let known = own.read().length ? own.read() : latest.read();

  function anotherTabs() {
    const last = latest.read().slice(-1);
    return last.filter((link) => link !== known.at(-1) && !isScene(kind, link));
  }

  return {
    states: unpacked(kind, known),
    shelf: { ...aside, read: () => [...anotherTabs(), ...aside.read()] },
    /** @param {Settings[]} states the present one last */
    write(states) {
      putAside(kind, aside, anotherTabs());
      known = states.slice(-MOST_STATES).map((s) => packed(kind, s));
      own.write(known);
      latest.write(known);
    },
  };
}

/**
 * As much of a widget model as a lab uses, with no kernel behind it.
 * @param {Settings} state
 * @returns {Model}
 */
export function standIn(state) {
  const events = new EventTarget();
  return {
    get: (name) => state[name],
    set(name, value) {
      state[name] = value;
      events.dispatchEvent(new Event(`change:${name}`));
    },
    save_changes() {},
    on: (event, listener) => events.addEventListener(event, listener),
    off: (event, listener) => events.removeEventListener(event, listener),
  };
}

/**
 * On a slow phone, starting all of a page's labs together would double the wait for the first. The rest
 * start when it has a result, or sooner if the reader nears one, or goes to a place in the page.
 * @param {Element[]} rest
 * @param {HTMLElement} first
 * @param {() => void} action
 */
function whenWanted(rest, first, action) {
  if (!rest.length || location.hash || history.state) return action();
  const finished = new MutationObserver(() => {
    if (first.dataset.status !== "training") act();
  });
  const nearing = new IntersectionObserver((entries) => {
    if (entries.some((entry) => entry.isIntersecting)) act();
  });

  function act() {
    finished.disconnect();
    nearing.disconnect();
    removeEventListener("hashchange", act);
    requestAnimationFrame(() => setTimeout(action)); // after the first lab's result is on the screen
  }

  finished.observe(first, { attributes: true });
  for (const place of rest) nearing.observe(place);
  addEventListener("hashchange", act);
}

/**
 * Puts a live lab before each still picture, and follows lab links.
 * @param {string} worker the worker's script
 * @param {Record<string, (lab: Lab) => View>} views the page's labs, by kind
 */
export function mount(worker, views) {
  /** @type {Mounted[]} */
  const labs = [];
  const address = addressBar(labs);

  /** @param {Element} place */
  function start(place) {
    const stored = JSON.parse(place.getAttribute("data-lab-state") ?? "");
    const kind = stored._kind;
    // A name that starts with _ is data for the view, and the others are settings.
    const initial = Object.fromEntries(Object.entries(stored).filter(([name]) => !name.startsWith("_")));
    const kept = memory(kind);
    const past = kept.states;
    const remembered = past.length > 0;
    const now = past.pop() ?? initial;

    const lab = createLab(standIn({ ...stored, ...now }), views[kind], {
      worker,
      address: address.page,
      initial,
      past,
      shelf: kept.shelf,
      keep(states) {
        kept.write(states);
        address.showSoon(encode(kind, states[states.length - 1]));
      },
    });
    place.prepend(lab.root);
    if (lab.link() !== encode(kind, initial)) {
      lab.say(`${RESTORED} ${now.table === "own" ? PASSING : LASTING}`);
    }
    addEventListener("storage", lab.showAside);
    labs.push({ ...lab, kind, remembered });
  }

  const [first, ...rest] = document.querySelectorAll("[data-lab-state]");
  start(first);
  whenWanted(rest, labs[0].root, () => {
    for (const place of rest) start(place);
    address.start();
  });
}
