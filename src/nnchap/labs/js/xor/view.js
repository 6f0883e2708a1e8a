// The XOR lab: watch a hidden layer bend the plane until a line is enough.

import constants from "../../../constants.json" with { type: "json" };
import { diagram } from "../diagram/diagram.js";
import { networkAt } from "../engine/task.js";
import { write } from "../ui/dom.js";
import { drawLoss } from "../ui/loss.js";
import { SQUARE } from "../ui/plane.js";
import { player } from "../ui/player.js";
import { Plot } from "../ui/plot.js";
import { script } from "../ui/python.js";
import { dataOf, taskOf, tasks } from "./data.js";
import { pointEditor } from "./editor.js";
import { drawHidden, drawInputs, inputCaption } from "./pictures.js";
import { read } from "./result-line.js";
import { freshState, update } from "./state.js";
import { AFRESH, toolPanels } from "./tools.js";

const { steps: STEPS, margin: MARGIN } = constants.classifier;
// Both hidden neurons draw one line, and the output ignores them.
const IGNORED = [5, 5, -5, 0];
const UNSOLVED = { width: 2, neurons: [IGNORED, IGNORED], output_bias: 0, step: 0 };

/** @type {View<XorSettings>["challenges"]} */
const CHALLENGES = {
  rings: {
    goal: "Separate the rings with as few hidden neurons as you can.",
    start: { data: "rings", dropped: [], width: 1, follow: 0, ...AFRESH },
  },
  "by-hand": {
    goal:
      `Solve XOR with no training: get every output within ${MARGIN} of its label. ` +
      "Tap an edge, or choose a weight, and change its value.",
    start: { data: "xor", dropped: [], follow: 0, ...UNSOLVED },
  },
};

/**
 * The network at the chosen step. While a run is on its way there, it is shown as it trains.
 * @param {XorSettings} s
 * @param {Result} [result]
 */
function networkToShow(s, result) {
  if (!result) return undefined;
  return s.step ? networkAt(result, s.step) : taskOf(s).start;
}

/**
 * @param {Lab<XorSettings>} lab
 * @returns {View<XorSettings>}
 */
export function xorView(lab) {
  const state = freshState(lab.settings());
  const inputs = new Plot("Input space", "square");
  const hidden = new Plot("Hidden space", "square");
  const loss = new Plot("Error by step (log axes)", "strip");
  const film = player(lab, STEPS);
  const editor = pointEditor(inputs, lab, state);
  const tools = toolPanels(lab, state, editor, film.play);
  const drawing = diagram(lab, tools.listeners);

  return {
    title: "XOR lab",
    pictures: [inputs.node, hidden.node],
    diagram: drawing.node,
    controls: [film.node, ...tools.nodes],
    charts: [loss.node],
    more: editor.more,
    challenges: CHALLENGES,
    changed: (s) => update(state, s),
    close: film.pause,
    python: (s) => script("xor", s, "print(lab.fit)"),
    tasks,

    reset() {
      Object.assign(state, freshState(lab.settings()), { shown: state.shown, handOpen: false });
      editor.reset();
      drawing.pick();
    },

    draw(s, [result], done) {
      const points = dataOf(s);
      const net = networkToShow(s, result);
      const finished = Boolean(result?.trail);
      // The end of training sets the scales, so that they hold still while the run plays.
      const steady = finished && s.step ? result.net : undefined;
      state.shown = net;
      film.show(s.step);
      editor.show();

      const { scene, point, aside } = tools.show(s);
      const picked = drawing.draw(net, { domain: [SQUARE, SQUARE], steady, ...scene });
      write(inputs.caption, inputCaption(picked));
      write(hidden.caption, s.width > 2 ? `Hidden space (${s.width}-D)` : "Hidden space");
      drawInputs(inputs, points, { picked, point }, net);
      drawHidden(hidden, points, { picked, point }, net, steady);
      const marked = finished ? s.step : undefined;
      drawLoss(loss, result?.history ?? [], STEPS, 2 / points.y.length, { marked });

      if (!net) return { text: "" };
      const reading = read(s, points, net, done ? result.history : [], aside);
      return { ...reading, ready: s.step === 0, moving: film.playing() };
    },
  };
}
