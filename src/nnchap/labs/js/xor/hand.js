// Setting one weight or bias by hand.

import { control } from "../ui/controls.js";
import { box, button, element, labelled } from "../ui/dom.js";
import { RULES } from "../ui/settings.js";
import { byHand, fromTraining, isByHand } from "./data.js";
import { parametersOf } from "./parameters.js";
import { networkOnShow } from "./state.js";

/** @import { State } from "./state.js" */

/**
 * A copy of the network on show. Weights that are settings already keep all their digits.
 * @param {State} state
 * @param {XorSettings} s
 */
function editable(state, s) {
  const net = networkOnShow(state, s);
  if (isByHand(s) && s.step === 0) return { ...net, theta: net.theta.slice() };
  // Nine digits to a weight keep the link short.
  return { ...net, theta: net.theta.map((weight) => Number(weight.toPrecision(9))) };
}

/**
 * @param {Lab<XorSettings>} lab
 * @param {State} state
 * @param {() => void} play
 */
export function handEditor(lab, state, play) {
  const select = element("select");
  select.onchange = () => {
    state.weight = select.selectedIndex;
    lab.redraw();
  };

  /** @param {number} value */
  function change(value) {
    const s = lab.settings();
    const net = editable(state, s);
    net.theta[state.weight] = value;
    lab.set(s.step ? fromTraining(net, s) : byHand(net));
  }

  function train() {
    const s = lab.settings();
    if (s.step) lab.set(fromTraining(editable(state, s), s));
    play();
  }

  function clear() {
    const net = editable(state, lab.settings());
    net.theta.fill(0);
    lab.replace(byHand(net));
  }

  const value = control({ ...RULES.xor.output_bias, label: "Value", default: 0 }, change, lab.say, true);
  value.node.classList.add("nn-weight");
  const buttons = box("buttons", button("Train from here", train), button("Set all to 0", clear));

  return {
    node: box("panel", labelled("Weight", select), value.node, buttons),
    /** @param {XorSettings} s */
    show(s) {
      const net = editable(state, s);
      if (select.length !== net.theta.length) {
        select.replaceChildren(...parametersOf(net).map(({ name }) => element("option", {}, name)));
        state.weight = 0;
      }
      select.selectedIndex = state.weight;
      // A weight that is a setting is shown as it is stored. One from the seed or from training is long.
      const weight = net.theta[state.weight];
      value.show(isByHand(s) && s.step === 0 ? weight : Number(weight.toPrecision(4)));
    },
  };
}
