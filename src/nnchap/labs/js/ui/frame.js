// The layout of every lab. The stage holds the pictures and the result, and stays in view.

import { box, element } from "./dom.js";
import { watchTyping } from "./number.js";
import { presenter } from "./present.js";

/**
 * What the frame adds to a view.
 * @typedef {object} Parts
 * @property {HTMLElement} scenes
 * @property {HTMLElement} status
 * @property {HTMLElement} goal of the challenge
 * @property {HTMLElement[]} undo Undo and Redo
 * @property {HTMLElement[]} copies the Copy buttons
 * @property {HTMLElement} opener the field that opens a link
 * @property {HTMLElement} reset
 */

/**
 * A browser takes a control behind the stage to be in view, and would leave it there.
 * @param {HTMLElement} root
 * @param {HTMLElement} stage
 * @param {HTMLElement} body
 */
function keepFocusClearOfStage(root, stage, body) {
  const measure = () => root.style.setProperty("--stage", `${stage.offsetHeight}px`);
  new ResizeObserver(measure).observe(stage);
  body.addEventListener("keyup", ({ key, target }) => {
    if (key !== "Tab") return;
    if (root.offsetHeight <= innerHeight) root.scrollIntoView({ block: "nearest", behavior: "instant" });
    const focused = /** @type {Element} */ (target);
    const covered = focused.getBoundingClientRect().top < stage.getBoundingClientRect().bottom;
    if (covered) focused.scrollIntoView({ behavior: "instant" });
  });
}

/**
 * Returns the lab's root element.
 * @param {View} view
 * @param {Parts} parts
 */
export function frame(view, parts) {
  const root = element("div", { class: "nn-lab", role: "group", "aria-label": view.title, tabindex: -1 });
  const present = presenter(root, arrange);
  const bar = box("bar", box("title", view.title), ...parts.undo, present);
  const stage = box("stage", bar, box("pictures", ...view.pictures), box("result", parts.status));

  const summary = element("summary", {}, "More");
  const more = element("details", {}, summary, box("grid", ...(view.more ?? [])), parts.opener);
  more.classList.toggle("nn-only-link", !view.more);
  const controls = box("controls", parts.scenes, ...view.controls, parts.goal, more);
  const charts = box("charts", ...(view.charts ?? []));
  const buttons = box("buttons", ...parts.copies);
  const body = box("body", view.diagram ?? "", controls, charts, buttons);
  const layout = box("layout", stage, body);
  if (view.lead) stage.before(bar, box("lead", ...view.lead, controls));

  /**
   * Present has no room for the row of buttons, so Reset moves up to the bar.
   * @param {boolean} presenting
   */
  function arrange(presenting) {
    layout.classList.toggle("nn-inline", !presenting && !view.lead);
    if (presenting) present.before(parts.reset);
    else buttons.append(parts.reset);
  }

  arrange(false);
  root.append(layout);
  watchTyping(root);
  keepFocusClearOfStage(root, stage, body);
  return root;
}
