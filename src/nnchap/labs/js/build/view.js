// The build lab: a ReLU network made by hand, a hinge at a time.

import { diagram } from "../diagram/diagram.js";
import { layersOf } from "../engine/network.js";
import { box, button, element, short, write } from "../ui/dom.js";
import { Plot } from "../ui/plot.js";
import { script } from "../ui/python.js";
import { TARGETS, tasks, widthOf, worstMiss } from "./data.js";
import { handleEditor, NONE } from "./editor.js";
import { handleFields } from "./fields.js";
import { LEFT, networkOf, RIGHT } from "./handles.js";
import { editByKeys } from "./keys.js";
import { drawCurve, drawErrors, drawHinges } from "./pictures.js";
import { editByPointer } from "./pointer.js";
import { CHALLENGES, caption, read, rivalOf, stageOf } from "./result-line.js";

/** @import { Drawing } from "./pictures.js" */

/**
 * What decides the trained rival. Dragging a handle changes none of it.
 * @param {BuildSettings} s
 */
function recipe(s) {
  return String([s.target, s.compare, s.method, s.seed, widthOf(s)]);
}

/**
 * @param {Lab<BuildSettings>} lab
 * @returns {View<BuildSettings>}
 */
export function buildView(lab) {
  const curve = new Plot("", "map");
  const errors = new Plot("Network minus target", "strip");
  const hinges = new Plot("What each neuron adds", "strip");
  const network = diagram(lab, { neuron: pickInPicture });
  const editor = handleEditor(lab, curve.canvas, network.pick);
  const fields = handleFields(lab, editor);
  // An open challenge follows the target.
  const targets = lab.control("target", {
    also: (target) => (lab.settings().challenge === "none" ? {} : { challenge: target }),
  });
  const training = box("panel", lab.control("method"), lab.control("seed"));
  const spoken = element("div", { class: "nn-unseen", "aria-live": "polite" });
  const next = button("Next", openNextStage, { class: "nn-next" });
  const clear = button("Clear", () => lab.replace({ hinges: [], end: 0 }));
  const tools = box("buttons", button("Add neuron", editor.add), button("Remove", editor.remove), next);
  curve.node.append(tools, spoken);

  editByPointer(curve, lab, editor);
  editByKeys(curve.canvas, editor);
  // The caption depends on the focus.
  curve.canvas.onfocus = lab.redraw;
  curve.canvas.onblur = lab.redraw;

  /** @param {Part} part what the reader picked in the diagram */
  function pickInPicture(part) {
    if (hiddenNeurons(part).length > 0) editor.choose(part.neurons[0]);
    else editor.release();
  }

  /**
   * With no hidden neuron, layer 1 is the output.
   * @param {Part} [part]
   */
  function hiddenNeurons(part) {
    return part?.layer === 1 && widthOf(lab.settings()) > 0 ? part.neurons : [];
  }

  function openNextStage() {
    const target = stageOf(lab.settings())?.next;
    if (target) lab.set({ target, challenge: target });
    curve.canvas.focus({ preventScroll: true });
  }

  /**
   * Writes the caption, and reads it aloud while the keyboard moves a handle.
   * @param {Drawing} drawing
   */
  function describe(drawing) {
    const text = caption(drawing, curve.canvas.matches(":focus-visible"));
    const handle = drawing.handles[drawing.picked];
    const speaks = handle && document.activeElement === curve.canvas;
    write(curve.caption, text);
    write(spoken, speaks ? `Height ${short(handle[1])}. ${text}` : "");
  }

  return {
    title: "Build lab",
    pictures: [curve.node],
    diagram: network.node,
    controls: [fields.node, targets, lab.control("compare"), training],
    charts: [errors.node, hinges.node],
    more: [box("buttons", clear)],
    challenges: CHALLENGES,
    python: (s) => script("build", s, 'print("Worst error:", lab.worst_error)'),
    tasks,
    reset: () => editor.choose(NONE),

    draw(trainedWith, [result], done) {
      const s = lab.settings();
      const target = TARGETS[s.target];
      const stage = stageOf(s);
      const handles = editor.handles();
      const net = networkOf(handles);
      const miss = worstMiss(net, target, handles);
      const current = recipe(trainedWith) === recipe(s);
      const rival = rivalOf(s, current ? result : undefined, done);

      const part = network.draw(net, { domain: [[LEFT, RIGHT]] });
      // When the diagram has no neuron selected, the main picture drops its selection too.
      if (!part && editor.isNeuron(editor.picked())) editor.release();
      const picked = editor.picked();
      const neurons = hiddenNeurons(part);

      /** @type {Drawing} */
      const drawing = {
        target,
        handles,
        net,
        weights: layersOf(net)[1]?.[0] ?? [], // with no hidden neuron, there are none
        miss,
        picked,
        lit: neurons.includes(picked) ? [picked] : neurons,
        whole: part?.layer === net.sizes.length - 1,
        rival: rival.net,
        allowed: stage?.error,
      };
      describe(drawing);
      drawCurve(curve, drawing);
      drawErrors(errors, drawing);
      drawHinges(hinges, drawing);
      fields.show();
      training.hidden = s.compare !== "trained";
      curve.node.dataset.worst = String(miss.size);

      const reading = read(s, miss, rival);
      next.hidden = !(reading.solved && stage?.next);
      return reading;
    },
  };
}
