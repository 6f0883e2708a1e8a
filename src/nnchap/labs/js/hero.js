// The front page's picture: the XOR recipe's training, as it bends the plane.

import constants from "../../constants.json" with { type: "json" };
import { classifierTask } from "./engine/recipes.js";
import { begin, finish, networkAt } from "./engine/task.js";
import { box } from "./ui/dom.js";
import { CORNERS } from "./ui/plane.js";
import { player } from "./ui/player.js";
import { Plot } from "./ui/plot.js";
import { drawHidden, drawInputs } from "./xor/pictures.js";

const STEPS = constants.classifier.steps;
const POINTS = { X: CORNERS, y: constants.gates.xor };
const NO_MARKS = { point: -1 };

export function mount() {
  // The run, at width 2 and seed 1, is short enough to need no worker.
  const run = begin({ ...classifierTask(POINTS, 2, 1), trail: true });
  finish(run.work);
  const result = run.result();
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const settings = { step: still ? STEPS : 0 };
  const flat = new Plot("The plane", "square");
  const bent = new Plot("The plane, bent", "square");
  const film = player({ settings: () => settings, set }, STEPS);
  const root = box("lab", box("pictures", flat.node, bent.node), film.node);

  /** @param {{step?: number}} changes */
  function set(changes) {
    Object.assign(settings, changes);
    draw();
  }

  function draw() {
    const net = networkAt(result, settings.step);
    drawInputs(flat, POINTS, NO_MARKS, net);
    drawHidden(bent, POINTS, NO_MARKS, net);
    film.show(settings.step);
    root.dataset.started = "true";
  }

  document.querySelector(".hero")?.prepend(root);
  new ResizeObserver(draw).observe(root);
  // A change of theme changes the ink.
  new MutationObserver(draw).observe(document.documentElement, { attributes: true });
  draw();
  if (!still) film.play();
}
