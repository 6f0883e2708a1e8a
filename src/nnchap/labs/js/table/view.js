// The table lab: does a network beat a regression on this table? Python does the work.

import { element, write } from "../ui/dom.js";
import { Plot } from "../ui/plot.js";
import { RULES } from "../ui/settings.js";
import { choices, usualChoices } from "./choices.js";
import { inputCards } from "./inputs.js";
import { kernel } from "./kernel.js";
import { progressPanel } from "./progress.js";
import { GOAL, parts, read } from "./result-line.js";
import { firstRows } from "./rows.js";
import { drawScores } from "./scores.js";
import { site } from "./site.js";
import { sourcePanel } from "./source.js";
import { tableWork } from "./work.js";

/** @import { Lab, View } from "../ui/lab.js" */
/** @import { Choices } from "./protocol.js" */

/**
 * @param {Lab<Choices>} lab
 * @returns {View<Choices>}
 */
export function tableView(lab) {
  // Only a model with a kernel behind it can send messages.
  const python = "send" in lab.model ? kernel(lab.model) : site();
  const panel = sourcePanel(lab, python, () => work.restart());
  const work = tableWork(lab.model, python, panel.source, lab.redraw);
  const scores = new Plot("Held-out scores", "scores");
  const progress = progressPanel(lab, work, Boolean(python), panel.settle);
  const rows = firstRows();
  const chosen = choices(lab);
  const inputs = inputCards(lab);
  const doubts = element("p", { class: "nn-notice" });
  const sample = lab.control("sample");
  scores.node.append(progress.node);
  inputs.node.prepend(doubts);

  return {
    title: "Table lab",
    pictures: [scores.node],
    lead: [panel.node, rows.node],
    controls: [...chosen.nodes, sample],
    charts: [inputs.node],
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
    attach: panel.acceptDrops,

    python() {
      const { phase, answer, error } = work.now();
      if (phase !== "answered" || error || !answer?.python) throw new Error("There is no result yet.");
      return answer.python;
    },

    draw(s) {
      const now = work.now();
      const { answer } = now;
      const fresh = now.phase === "answered" && !now.error;
      for (const node of [scores.node, inputs.node]) node.classList.toggle("nn-stale", !fresh);
      write(doubts, parts(answer?.result?.sentence ?? "").doubts);
      doubts.hidden = !fresh || !doubts.textContent;
      sample.hidden = !s.sample;
      // Python passes over a column that the table lacks, so its answer says what is in effect.
      const inEffect = fresh ? { ...s, ...answer?.chosen } : s;
      progress.show(now);
      rows.show(answer?.table, answer?.notes ?? []);
      chosen.show(inEffect, answer);
      inputs.show(inEffect, answer, fresh);
      drawScores(scores, answer?.result);
      return read(s, now);
    },
  };
}
