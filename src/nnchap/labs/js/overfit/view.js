// The overfit lab: the held-out error turns back up, and an early stop or a penalty cures it.

import { dataOf } from "../curve/data.js";
import { drawFit } from "../curve/pictures.js";
import { diagram } from "../diagram/diagram.js";
import { networkAt } from "../engine/task.js";
import { extent } from "../engine/vectors.js";
import { Plot } from "../ui/plot.js";
import { script } from "../ui/python.js";
import { drawChart } from "./chart.js";
import { asCurve, errorsOf, overfitTasks, STEPS } from "./data.js";
import { CHALLENGES, read } from "./result-line.js";
import { stopper } from "./stopper.js";

/**
 * @param {Lab<OverfitSettings>} lab
 * @returns {View<OverfitSettings>}
 */
export function overfitView(lab) {
  const { control } = lab;
  const chart = new Plot("Error by step: training (red), held out (dashed)", "wide");
  const fit = new Plot("The target, and the fit where you stop", "wide");
  const network = diagram(lab);
  const showStop = stopper(chart, lab);
  chart.caption.classList.add("nn-legend");
  fit.caption.classList.add("nn-legend");

  return {
    title: "Overfit lab",
    pictures: [chart.node, fit.node],
    diagram: network.node,
    controls: [control("decay", { slider: true }), control("width", { slider: true }), control("method")],
    more: [control("noise"), control("seed"), control("step")],
    challenges: CHALLENGES,
    python: (s) => script("overfit", s, "print(lab.fit)", 'print("Held-out error:", lab.held_out_mse)'),
    tasks: overfitTasks,

    draw(s, [latest]) {
      const curve = asCurve(s);
      const data = dataOf(curve);
      const result = latest?.diverged ? undefined : latest;
      const errors = result && errorsOf(result, data);
      const reached = result ? result.history.length - 1 : STEPS;
      // Until the run has finished, only its newest network is at hand.
      const step = result && !result.trail ? reached : Math.min(s.step, reached);
      const last = result?.trail ? reached : STEPS;
      const net = result && networkAt(result, step);

      drawChart(chart, errors, step);
      showStop(step, last);
      const picked = network.draw(net, { domain: data.training.X.map(extent) });
      drawFit(fit, curve, data, net, picked);
      fit.end({ names: ["x", "y"] });
      return errors ? read(s, errors, step, last) : { text: "" };
    },
  };
}
