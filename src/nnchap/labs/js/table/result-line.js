// The table lab's result in words, and whether it meets the challenge.

import { count } from "../ui/dom.js";
import { score } from "./scores.js";

/** @import { Choices } from "./protocol.js" */
/** @import { Now } from "./work.js" */

export const GOAL = 0.8;
export const STAGES = {
  fetching: "Fetching Python, about 14 MB, once.",
  starting: "Starting Python.",
  reading: "Reading the table.",
  fitting: "Fitting three models on each of five folds.",
};
const WAITING = {
  empty: "There is no table of yours here. Give one, or choose another from the menu.",
  unasked: "These settings need Python, about 14 MB. Run fetches it.",
  stopped: "Stopped. Press Run, or change a setting.",
};

/**
 * @param {Choices} s
 * @param {Now} now
 * @returns {Reading}
 */
export function read(s, { phase, answer, error, progress }) {
  if (phase === "running") return { text: "", busy: STAGES[progress?.stage ?? "reading"] };
  if (phase !== "answered") return { text: WAITING[phase] };
  if (error || !answer?.result) return { text: "" };

  const { sentence, verdict, scores, rows, groups, held, target } = answer.result;
  const grouped = groups < rows ? ` in ${count(groups, "group")}` : "";
  // The challenge is concrete's strength, with whole mixtures held out.
  const grouping = answer.table?.columns[(answer.chosen?.groups ?? 0) - 1];
  const counts = s.table === "concrete" && target === "strength" && grouping?.kind === "groups";
  return {
    text: `${sentence} (Predicting ${target}: ${count(rows, "row")}${grouped}, in folds of ${held})`,
    outcome: verdict,
    solved: counts && scores.linear >= GOAL,
    verdict: counts
      ? `The line scores ${score(scores.linear)}.`
      : "Predict concrete's strength, by mixtures.",
  };
}
