// The XOR lab's three panels, of which one is open: Settings, By hand, and Follow a point.

import constants from "../../../constants.json" with { type: "json" };
import { layoutOf } from "../engine/network.js";
import { box, segments } from "../ui/dom.js";
import { followedOf, isByHand } from "./data.js";
import { follower } from "./follow.js";
import { handEditor } from "./hand.js";
import { networkOnShow } from "./state.js";

/** @import { Listeners, Scene } from "../diagram/diagram.js" */
/** @import { pointEditor } from "./editor.js" */
/** @import { State } from "./state.js" */

/**
 * What the open panel adds to the rest of the lab.
 * @typedef {object} Additions
 * @property {number} point the one to ring, or −1
 * @property {Partial<Scene>} [scene] for the diagram
 * @property {string} [aside] for the result, in place of advice
 */

/** The settings that drop any weights set by hand, and show the end of training. */
export const AFRESH = { neurons: [], output_bias: null, step: constants.classifier.steps };

/**
 * @param {Lab<XorSettings>} lab
 * @param {State} state
 * @param {ReturnType<typeof pointEditor>} editor
 * @param {() => void} play
 */
export function toolPanels(lab, state, editor, play) {
  const hand = handEditor(lab, state, play);
  const following = follower(lab, state);
  const warning = box("caption", "Training starts from your weights. A new seed replaces them.");
  const width = lab.control("width", { slider: true });
  const seed = lab.control("seed", { also: () => AFRESH });
  const panels = {
    train: box("panel", width, seed, warning, ...editor.controls),
    hand: hand.node,
    follow: following.node,
  };

  /** @param {keyof typeof panels} tool */
  function open(tool) {
    state.handOpen = tool === "hand";
    if (tool !== "follow") lab.set({ follow: 0 });
    else if (!lab.settings().follow) lab.set({ follow: Math.max(0, editor.chosen()) + 1 });
    lab.redraw();
  }
  const tabs = segments({ train: "Settings", hand: "By hand", follow: "Follow a point" }, open);

  /**
   * In the diagram, an edge leads to its weight, and a neuron to its bias and its steps.
   * @type {Listeners}
   */
  const listeners = {
    weight(index) {
      state.weight = index;
      open("hand");
    },
    neuron({ layer, neurons }) {
      if (layer === 0) return;
      const places = layoutOf(networkOnShow(state, lab.settings()));
      state.weight = places[layer - 1][neurons[0]].bias;
      if (layer === 1) state.neuron = neurons[0];
    },
  };

  /**
   * @param {XorSettings} s
   * @returns {Additions}
   */
  function show(s) {
    let tool = state.handOpen ? "hand" : "train";
    // Following a point is a setting, so that a link can lead to it. The other tools are not.
    if (s.follow && state.shown) tool = "follow";
    tabs.show(tool);
    for (const [name, panel] of Object.entries(panels)) panel.hidden = name !== tool;
    warning.hidden = !isByHand(s);
    hand.show(s);
    if (tool === "follow" && state.shown) return { ...following.show(s, state.shown), point: followedOf(s) };
    const weight = tool === "hand" ? state.weight : undefined;
    return { scene: { weight }, point: editor.chosen() };
  }

  return { nodes: [tabs.node, ...Object.values(panels)], listeners, show };
}
