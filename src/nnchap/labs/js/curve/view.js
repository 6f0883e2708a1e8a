// The curve lab: one hidden layer against a target of the reader's choice.

import { diagram } from "../diagram/diagram.js";
import { extent } from "../engine/vectors.js";
import { button, write } from "../ui/dom.js";
import { drawLoss } from "../ui/loss.js";
import { Plot } from "../ui/plot.js";
import { script } from "../ui/python.js";
import { dataOf, errorScale, stepsOf, tasks } from "./data.js";
import { pencil } from "./pencil.js";
import { drawFit, drawResiduals } from "./pictures.js";
import { GOAL, read } from "./result-line.js";

/**
 * @param {Lab<CurveSettings>} lab
 * @returns {View<CurveSettings>}
 */
export function curveView(lab) {
  const { control } = lab;
  const fit = new Plot("", "wide");
  const residuals = new Plot("Fit minus data", "strip");
  const loss = new Plot("Error by step (log)", "strip");
  const network = diagram(lab);
  const showPencil = pencil(fit, lab);
  const targets = control("target");
  const clear = button("Clear", () => lab.set({ drawing: [] }));
  targets.append(clear);
  fit.caption.classList.add("nn-legend");

  return {
    title: "Curve lab",
    pictures: [fit.node],
    diagram: network.node,
    controls: [control("width", { slider: true }), control("seed"), targets, control("method")],
    charts: [residuals.node, loss.node],
    more: [
      control("activation"),
      control("init"),
      control("steps", { shown: stepsOf }),
      control("learning_rate"),
      control("decay", { slider: true }),
      control("noise"),
      control("every"),
      control("parts"),
      control("outside"),
    ],
    challenges: {
      fewest: {
        goal: `Get the error on the wave under ${GOAL.error} with as few neurons as you can.`,
        start: { target: "wave", noise: 0, every: 1, decay: 0 },
      },
    },
    python: (s) => script("curve", s, "print(lab.fit)", 'print("Held-out error:", lab.held_out_mse)'),
    tasks,

    draw(s, [result], done) {
      const data = dataOf(s);
      const net = result?.diverged ? undefined : result?.net;
      const picked = network.draw(net, { domain: data.training.X.map(extent) });
      clear.hidden = s.target !== "drawn";
      targets.querySelector("option[value=data]")?.toggleAttribute("hidden", !s.points.length);

      drawFit(fit, s, data, net, picked);
      showPencil();
      fit.end({ names: ["x", "y"] });

      drawResiduals(residuals, data, net);
      write(loss.caption, data.heldOut.y.length ? "Error (blue: held out)" : "Error by step (log)");
      const extras = { heldOut: result?.heldOut, showTurn: true };
      drawLoss(loss, result?.history ?? [], stepsOf(s), errorScale(data), extras);
      return net ? read(s, data, result, done) : { text: "" };
    },
  };
}
