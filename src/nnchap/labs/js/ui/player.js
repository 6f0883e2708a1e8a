// Play, pause and scrub through a training run.

import { box, button, element, write } from "./dom.js";

const DURATION_MS = 10_000;
const NOTCHES = 200;
const EASE = 60; // time runs evenly for about this many steps, and logarithmically after them
const STILLS = 10; // shown in turn to a reader who asks for reduced motion

/**
 * @param {Pick<Lab, "settings" | "set">} lab
 * @param {number} steps
 */
export function player(lab, steps) {
  // A run's time goes from 0 to 1.
  const span = Math.log1p(steps / EASE);
  const stepAt = (/** @type {number} */ time) => Math.round(EASE * Math.expm1(Math.min(time, 1) * span));
  const timeOf = (/** @type {number} */ step) => Math.log1p(step / EASE) / span;
  const notchForEachStep = steps <= NOTCHES;
  const slider = element("input", {
    type: "range",
    min: 0,
    max: Math.min(steps, NOTCHES),
    "aria-label": "Training step",
  });
  const counter = element("span", { class: "nn-counter" });
  const toggle = button("Play", () => (playing() ? pause() : play()));
  /** The animation frame that is awaited, or 0. */
  let request = 0;
  const playing = () => request !== 0;

  function pause() {
    if (!playing()) return;
    cancelAnimationFrame(request);
    request = 0;
    write(toggle, "Play");
    lab.set({}); // tells Python where it stopped, and redraws
  }

  function play() {
    cancelAnimationFrame(request);
    const { step } = lab.settings();
    let played = step < steps ? step + 1 : 0;
    lab.set({ step: played }); // the one step that Undo takes back
    const began = performance.now() - DURATION_MS * timeOf(played);
    const stills = matchMedia("(prefers-reduced-motion: reduce)").matches;

    function tick() {
      // A reset, a link or Python has moved the step.
      if (lab.settings().step !== played) return pause();
      const time = (performance.now() - began) / DURATION_MS;
      const due = stepAt(stills ? Math.floor(STILLS * time) / STILLS : time);
      played = Math.max(played, due);
      lab.set({ step: played }, true);
      if (time < 1) request = requestAnimationFrame(tick);
      else pause();
    }
    write(toggle, "Pause");
    request = requestAnimationFrame(tick);
  }

  slider.oninput = () => {
    const notch = slider.valueAsNumber;
    pause();
    lab.set({ step: notchForEachStep ? notch : stepAt(notch / NOTCHES) });
  };

  /** @param {number} step */
  function show(step) {
    slider.valueAsNumber = notchForEachStep ? step : Math.round(NOTCHES * timeOf(step));
    slider.setAttribute("aria-valuetext", `step ${step}`);
    write(counter, `step ${step.toLocaleString("en")}`);
  }

  return { node: box("player", toggle, slider, counter), playing, play, pause, show };
}
