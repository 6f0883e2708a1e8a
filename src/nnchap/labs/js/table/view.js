// The table lab: does a network beat a regression on this table? Python does the work.

import { Plot } from "../ui/plot.js";
import { RULES } from "../ui/settings.js";
import { choices, usualChoices } from "./choices.js";
import { forecastForm } from "./forecast.js";
import { inputCards } from "./inputs.js";
import { kernel } from "./kernel.js";
import { notesPanel } from "./notes.js";
import { progressPanel } from "./progress.js";
import { GOAL, read } from "./result-line.js";
import { firstRows } from "./rows.js";
import { drawScores } from "./scores.js";
import { site } from "./site.js";
import { sourcePanel } from "./source.js";
import { tableWork } from "./work.js";

/** @import { Choices } from "./protocol.js" */

/**
 * @param {Lab<Choices>} lab
 * @returns {View<Choices>}
 */
export function tableView(lab) {
  // Only a model with a kernel behind it can send messages.
  const python = "send" in lab.model ? kernel(lab.model) : site();
  const panel = sourcePanel(lab, python, () => {
    work.restart();
    forecast.forget();
  });
  const work = tableWork(lab.model, python, panel.source, lab.redraw);
  const scores = new Plot("Held-out scores", "scores");
  const progress = progressPanel(lab, work, Boolean(python), panel.settle);
  const rows = firstRows();
  const notes = notesPanel();
  const chosen = choices(lab, panel.turnTo);
  const inputs = inputCards(lab);
  const sample = lab.control("sample");
  const forecast = forecastForm(work.predict, () => python?.stop());
  scores.node.append(progress.node);

  return {
    title: "Table lab",
    pictures: [scores.node],
    lead: [panel.node, rows.node],
    controls: [...chosen.nodes, sample],
    charts: [notes.node, inputs.node, ...(python ? [forecast.node] : [])],
    more: [lab.control("width"), lab.control("seed")],
    challenges: {
      straighten: {
        goal: `Find the curve that bends most, and tick its "log" to lift the line's score to ${GOAL}.`,
        start: {
          ...usualChoices(),
          table: "concrete",
          width: Number(RULES.table.width.default),
          seed: Number(RULES.table.seed.default),
        },
      },
    },
    work,
    changed(s) {
      panel.notice(s);
      forecast.clear();
    },
    attach: panel.acceptDrops,
    close: inputs.close,

    python() {
      const { phase, answer, error } = work.now();
      if (phase !== "answered" || error || !answer?.python) throw new Error("There is no result yet.");
      return answer.python;
    },

    draw(s) {
      const now = work.now();
      const { answer } = now;
      const fresh = now.phase === "answered" && !now.error;
      const soFar = now.progress?.scores;
      notes.node.classList.toggle("nn-stale", !fresh);
      inputs.node.classList.toggle("nn-stale", !fresh);
      scores.node.classList.toggle("nn-stale", !fresh && !soFar);
      scores.node.classList.toggle("nn-scoring", Boolean(soFar));
      panel.heard(answer, fresh);
      forecast.show(s.table, answer, fresh);
      sample.hidden = !s.sample;
      // Python passes over a column that the table lacks, so its answer says what is in effect.
      const inEffect = fresh ? { ...s, ...answer?.chosen } : s;
      progress.show(now);
      rows.show(answer?.table);
      notes.show(answer?.notes ?? [], answer?.result);
      chosen.show(inEffect, answer, now.phase === "running");
      inputs.show(inEffect, answer, fresh);
      drawScores(scores, soFar ?? answer?.result);
      return read(s, now);
    },
  };
}
