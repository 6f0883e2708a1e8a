// The surface lab: fixed ridges against learned ones, on two inputs.

import { diagram } from "../diagram/diagram.js";
import { errorOn, networkAt } from "../engine/task.js";
import { box } from "../ui/dom.js";
import { drawLoss } from "../ui/loss.js";
import { Plot } from "../ui/plot.js";
import { script } from "../ui/python.js";
import { SPAN, STEPS, stepOf, tasks } from "./data.js";
import { drawMaps } from "./pictures.js";
import { learningPlayer, weightsSwitch } from "./playing.js";
import { CHALLENGES, read } from "./result-line.js";

const KEY = "In the maps, blue is −2 and orange +2. Each bold line is a neuron's ridge.";
const LOSS_TO_MSE = 2; // the loss is half the mean squared error

/**
 * @param {Lab<SurfaceSettings>} lab
 * @returns {View<SurfaceSettings>}
 */
export function surfaceView(lab) {
  const maps = {
    target: new Plot("Target", "square"),
    network: new Plot("Network", "square"),
    error: new Plot("Error", "square"),
  };
  const loss = new Plot("Error by step (log; blue: held out)", "strip");
  const network = diagram(lab);
  const film = learningPlayer(lab);
  const weights = weightsSwitch(lab, film);

  return {
    title: "Surface lab",
    pictures: [maps.target.node, maps.network.node, maps.error.node],
    diagram: network.node,
    controls: [
      weights.node,
      film.node,
      lab.control("width", { slider: true }),
      lab.control("seed"),
      lab.control("target"),
      lab.control("activation"),
      box("caption", KEY),
    ],
    charts: [loss.node],
    challenges: CHALLENGES,
    close: film.pause,
    reset: () => network.pick(),
    python: (s) => script("surface", s, 'print("Held-out error:", lab.held_out_mse)'),
    tasks,

    draw(s, [result]) {
      const { start, heldOut } = tasks(s)[0];
      const step = stepOf(s);
      // While the fixed network is on show, its rival is the fully learned one.
      const learnedStep = s.weights === "learned" ? step : STEPS;
      const learned = result ? networkAt(result, learnedStep) : start;
      const shown = step > 0 ? learned : start;

      weights.show(s.weights);
      film.show(step);
      const picked = network.draw(shown, { domain: [SPAN, SPAN] });
      drawMaps(maps, s.target, shown, picked);
      const history = result?.history ?? [];
      const marked = result?.trail ? Math.min(step, history.length - 1) : undefined;
      drawLoss(loss, history, STEPS, LOSS_TO_MSE, { marked, heldOut: result?.heldOut });

      const reading = read(s, errorOn(start, heldOut), errorOn(learned, heldOut));
      return { ...reading, moving: film.playing() };
    },
  };
}
