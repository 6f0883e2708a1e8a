// A card for each input: its chart, and the switches that leave it out or take its logarithm.

import { box, element, write } from "../ui/dom.js";
import { Plot } from "../ui/plot.js";
import { CLASS_COLOURS, drawAbsence, drawCurve, sharedScale } from "./curves.js";
import { pairMap } from "./map.js";

/** @import { Answer, Choices, Column, Curve, Result } from "./protocol.js" */

const FEW_CATEGORIES = 3; // more need a card of twice the width

/**
 * A switch that puts a column into one of the settings' lists.
 * @param {Lab<Choices>} lab
 * @param {"logged" | "left_out"} setting
 * @param {number} number
 * @param {string} text
 * @param {string} name
 */
function listSwitch(lab, setting, number, text, name) {
  const tick = element("input", { type: "checkbox", "aria-label": `${text} ${name}` });
  tick.onchange = () => {
    const listed = lab.settings()[setting];
    const others = listed.filter((each) => each !== number);
    const list = tick.checked ? [...others, number] : others;
    lab.set({ [setting]: list.sort((a, b) => a - b) });
  };
  return { tick, node: element("label", { class: "nn-tick" }, tick, text) };
}

/**
 * @param {Lab<Choices>} lab
 * @param {Column} column
 * @param {number} number
 */
function card(lab, column, number) {
  const plot = new Plot(column.name, "effect");
  const log = listSwitch(lab, "logged", number, "log", column.name);
  const out = listSwitch(lab, "left_out", number, "leave out", column.name);
  plot.node.append(box("switches", log.node, out.node));
  plot.node.dataset.column = String(number);
  plot.caption.title = column.name;
  if (!column.loggable) log.node.title = "A logarithm needs numbers that are all above 0.";

  /**
   * @param {Choices} s
   * @param {Curve | undefined} curve
   * @param {number[]} up
   * @param {boolean} fresh
   */
  function draw(s, curve, up, fresh) {
    log.tick.checked = s.logged.includes(number);
    log.tick.disabled = !column.loggable && !log.tick.checked;
    log.node.hidden = column.kind === "text" && !log.tick.checked;
    out.tick.checked = s.left_out.includes(number);
    if (curve && !out.tick.checked) {
      const crowded = typeof curve.grid[0] === "string" && curve.grid.length > FEW_CATEGORIES;
      plot.node.classList.toggle("nn-double", crowded);
      const remark = drawCurve(plot, curve, up);
      write(plot.caption, curve.name + remark);
      return;
    }
    write(plot.caption, column.name);
    if (out.tick.checked) drawAbsence(plot, "left out");
    else drawAbsence(plot, fresh ? "not used" : "");
  }
  return { node: plot.node, canvas: plot.canvas, draw };
}

/**
 * What the charts show.
 * @param {Result} result
 */
function heading({ measure, target, classes }) {
  if (classes.length > 2) {
    const key = classes.flatMap((name, k) => [
      element("b", { style: `color: ${CLASS_COLOURS[k]}` }, " ■\u00a0"),
      name,
    ]);
    return [`The networks' probability of each ${target}:`, ...key];
  }
  const height = measure === "R²" ? `Mean predicted ${target}` : `Probability that ${target}`;
  return [`${height}. Red: each fold's network. Dashes: the line.`];
}

/** @param {Lab<Choices>} lab */
export function inputCards(lab) {
  const caption = box("caption");
  const map = pairMap();
  const grid = box("cards", map.node);
  /** @type {ReturnType<typeof card>[]} one for each column. To move one would drop the focus. */
  let cards = [];
  // Drawing one card may resize the others, and the frame watches only the canvases that it began with.
  const sizes = new ResizeObserver(lab.redraw);
  let listed = "";

  /** @param {Column[]} columns */
  function makeCards(columns) {
    cards = columns.map((column, k) => card(lab, column, k + 1));
    grid.replaceChildren(map.node, ...cards.map(({ node }) => node));
    sizes.disconnect();
    for (const { canvas } of cards) sizes.observe(canvas);
  }

  /**
   * @param {Choices} s
   * @param {Answer | undefined} answer
   * @param {boolean} fresh whether it answers these settings
   */
  function show(s, answer, fresh) {
    const columns = answer?.table?.columns ?? [];
    const curves = answer?.result?.curves ?? [];
    if (listed !== JSON.stringify(columns)) {
      listed = JSON.stringify(columns);
      makeCards(columns);
    }

    const taken = [s.target ?? answer?.chosen?.target, s.groups ?? answer?.chosen?.groups];
    const numbers = columns.map((_, k) => k + 1);
    const inputs = numbers.filter((n) => columns[n - 1].kind !== "groups" && !taken.includes(n));
    map.node.hidden = !answer?.result?.map;
    for (const number of numbers) cards[number - 1].node.hidden = !inputs.includes(number);

    const up = sharedScale(curves);
    caption.replaceChildren(...(answer?.result ? heading(answer.result) : []));
    if (answer?.result?.map) map.draw(answer.result.map, answer.result);
    for (const number of inputs) {
      const curve = curves.find((each) => each.column === number);
      cards[number - 1].draw(s, curve, up, fresh);
    }
  }
  return { node: box("inputs", caption, grid), show, close: () => sizes.disconnect() };
}
