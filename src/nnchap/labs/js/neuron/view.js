// The neuron lab: three numbers, one line.

import { diagram } from "../diagram/diagram.js";
import { weightedSum } from "../diagram/words.js";
import { box, button, write } from "../ui/dom.js";
import { SQUARE } from "../ui/plane.js";
import { Plot } from "../ui/plot.js";
import { script } from "../ui/python.js";
import { RULES } from "../ui/settings.js";
import { neuronOf } from "./data.js";
import { centred, makeDraggable } from "./handles.js";
import { drawMap } from "./picture.js";
import { CHALLENGES, read } from "./result-line.js";

const FORMULA_DIGITS = 10; // enough to give the weights as they were typed

/**
 * @param {Lab<NeuronSettings>} lab
 * @returns {View<NeuronSettings>}
 */
export function neuronView(lab) {
  const plot = new Plot("The output over the plane", "map");
  const picture = diagram(lab);
  makeDraggable(plot, lab);
  const centre = button("Centre the line", () => lab.set(centred(lab.settings())));

  return {
    title: "Neuron lab",
    pictures: [plot.node],
    diagram: picture.node,
    controls: [
      lab.control("w1", { slider: true }),
      lab.control("w2", { slider: true }),
      lab.control("b", { slider: true }),
      lab.control("activation"),
      lab.control("gate"),
      box("buttons", centre),
    ],
    challenges: CHALLENGES,
    python: (s) => script("neuron", s, "X, _ = nnchap.xor()  # the four corners", "print(lab.network(X))"),

    draw(s) {
      const g = RULES.neuron.activation.options?.[s.activation];
      const sum = weightedSum([s.w1, s.w2, s.b], ["x₁", "x₂"], FORMULA_DIGITS);
      write(plot.caption, `a = ${g}(${sum})`);
      const picked = picture.draw(neuronOf(s), { domain: [SQUARE, SQUARE] });
      drawMap(plot, s, picked);
      return read(s);
    },
  };
}
