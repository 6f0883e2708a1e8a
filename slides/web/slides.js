// Starts reveal.js, runs the lab of the slide on show, and shares the keyboard between the two.

import Reveal from "reveal.js";
import Notes from "reveal.js/plugin/notes";
import { liveLabs } from "./slides.labs.js";

const labs = liveLabs(document.currentScript?.dataset.worker ?? "");
const preview = new URLSearchParams(location.search).has("receiver"); // a frame of the speaker view
const wide = matchMedia("(min-aspect-ratio: 5/4)"); // where lab.css has a layout for Present
const notes = Notes();
const deck = new Reveal({
  width: 1280,
  height: 720,
  margin: 0,
  maxScale: 4,
  center: false,
  transition: "none",
  hash: true,
  hashOneBasedIndex: !preview, // the speaker view counts from 0
  slideNumber: true,
  controlsTutorial: false,
  scrollActivationWidth: 0,
  pdfSeparateFragments: false,
  pdfMaxPagesPerSlide: 1,
  // The speaker view needs a number here to keep pace, though reveal.js's types allow only null.
  defaultTiming: /** @type {any} */ (120),
  // The speaker view passes on its keys as plain objects, and no lab is in use there.
  keyboardCondition: (event) => !(event instanceof Event && labHasKeys()),
  plugins: [notes],
});

function labHasKeys() {
  return document.body.classList.contains("lab-has-keys");
}

/**
 * The focus alone would not do: it leaves a lab whose pressed button hides itself.
 * @param {boolean} given
 */
function giveLabKeys(given) {
  document.body.classList.toggle("lab-has-keys", given);
}

/** @param {Event} event */
function noticeUse({ target }) {
  giveLabKeys(Boolean(/** @type {Element} */ (target).closest(".nn-lab")));
}

function takeKeysBack() {
  /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  giveLabKeys(false);
}

/**
 * A clicker sends Page Down and Page Up, so the lab never gets those.
 * @param {KeyboardEvent} event
 */
function turnFromLab(event) {
  if (!labHasKeys() || !["PageDown", "PageUp"].includes(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.key === "PageDown") deck.next();
  else deck.prev();
}

/** In print, the overview, the speaker view and an upright window, each lab stays a picture. */
function showLab() {
  const still = preview || deck.getConfig().view === "print" || deck.isOverview() || !wide.matches;
  giveLabKeys(false);
  labs.show(still ? null : deck.getCurrentSlide().querySelector(".lab"));
}

/**
 * A speaker view outlives its page, and calls on whichever comes next. It would keep the other class's
 * slides and timings, and show them beside this one's notes.
 * @param {MessageEvent} event
 */
function closeOtherSpeakerView(event) {
  const view = /** @type {Window | null} */ (event.source);
  if (event.origin !== location.origin || view?.opener !== window) return;
  const shown = view.document.querySelector("iframe")?.src;
  if (!shown || new URL(shown).pathname === location.pathname) return;
  event.stopImmediatePropagation();
  view.close();
}

// reveal.js writes a slide's address up to a second late, which can undo a link that was just followed.
// This listener comes before its own, and puts back the address that was asked for.
addEventListener("hashchange", ({ newURL }) => history.replaceState(null, "", newURL));
addEventListener("message", closeOtherSpeakerView);
addEventListener("pointerdown", noticeUse, true);
addEventListener("focusin", noticeUse);
addEventListener("keydown", turnFromLab, true);
addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && labHasKeys()) takeKeysBack();
});
document.querySelector(".help button")?.addEventListener("click", () => {
  takeKeysBack();
  notes.open();
});
for (const event of ["ready", "slidechanged", "overviewshown", "overviewhidden"]) deck.on(event, showLab);
wide.addEventListener("change", showLab);
deck.initialize();
