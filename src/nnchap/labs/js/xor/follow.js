// The panel that follows one point through the network: forward, back, and one step.

import { subscript } from "../diagram/words.js";
import { box, button, element, labelled, segments, short, writeList } from "../ui/dom.js";
import { followedOf, fromTraining, rowsOf } from "./data.js";
import { networkOnShow } from "./state.js";
import { backSums, forwardSums, moveText, outputText, stepSums } from "./sums.js";
import { trace } from "./trace.js";

/** @import { Scene } from "../diagram/diagram.js" */
/** @import { Phase, State } from "./state.js" */
/** @import { Trace } from "./trace.js" */

const PULSE_MS = 1100;
const PHASES = { forward: "1. Forward", back: "2. Back", step: "3. Step" };
const SUMS = { forward: forwardSums, back: backSums, step: stepSums };

/**
 * @param {XorSettings} s
 * @param {Network} net
 */
function traceOf(s, net) {
  const rows = rowsOf(s);
  return trace(net, rows[followedOf(s)], rows.length);
}

/**
 * What the diagram writes at each neuron: its value going forward, and after that its δ.
 * @param {Trace} traced
 * @param {Phase} phase
 * @returns {Scene["note"]}
 */
function notes({ net, h, delta }, phase) {
  const crowded = net.sizes[1] > 2;
  return (layer, j) => {
    const activity = h[layer][j];
    if (layer === 0) return short(activity, crowded ? 2 : 3);
    if (phase === "forward") return crowded ? short(activity, 2) : outputText(activity);
    const value = delta[layer - 1][j];
    if (crowded) return short(value, 1);
    const number = layer === 1 ? subscript(j + 1) : "";
    return `δ${number} = ${short(value, 2)}`;
  };
}

/**
 * @param {Lab<XorSettings>} lab
 * @param {State} state
 */
export function follower(lab, state) {
  const select = element("select");
  select.onchange = () => lab.set({ follow: select.selectedIndex + 1 });
  const sums = box("sums");

  const phases = segments(PHASES, (phase) => {
    state.phase = phase;
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) state.phaseBegan = performance.now();
    lab.redraw();
  });

  const apply = button("Apply the step", () => {
    const s = lab.settings();
    const traced = traceOf(s, networkOnShow(state, s));
    lab.set(fromTraining(traced.next, s)); // with every digit, since the step may be tiny
    const onward = "The new weights are now step 0, and below is the next step.";
    lab.say(`That took ŷ ${moveText(traced)}. ${onward}`, apply);
  });

  /** How many layers the travelling dot has crossed. While it travels, this asks for another frame. */
  function pulse() {
    const time = (performance.now() - state.phaseBegan) / PULSE_MS;
    if (state.phase === "step" || time >= 1) return 0;
    lab.redraw();
    return 2 * (state.phase === "forward" ? time : 1 - time);
  }

  /**
   * Writes the sums, and returns what the diagram and the result should add.
   * @param {XorSettings} s
   * @param {Network} net
   */
  function show(s, net) {
    const { phase } = state;
    const traced = traceOf(s, net);
    const lines = SUMS[phase](traced, Math.min(state.neuron, s.width - 1));
    const points = rowsOf(s).map(([x1, x2, y]) => `(${short(x1)}, ${short(x2)}), class ${y}`);
    writeList(select, "option", points);
    select.selectedIndex = followedOf(s);
    phases.show(phase);
    apply.hidden = phase !== "step";
    writeList(sums, "div", lines);
    const scene = { point: traced.h[0], pulse: pulse(), note: notes(traced, phase) };
    if (phase === "step") return { scene, aside: `The step takes this point's ŷ ${moveText(traced)}.` };
    return { scene, aside: `This point has ŷ = ${outputText(traced.h[2][0])} and y = ${traced.y}.` };
  }

  return { node: box("panel", phases.node, apply, sums, labelled("Point", select)), show };
}
