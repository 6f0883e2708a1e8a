// The table lab's result in words, and whether it meets the challenge.

import { count } from "../ui/dom.js";
import { score } from "./scores.js";

/** @import { Answer, Choices } from "./protocol.js" */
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
 * Whether this is concrete's strength, with whole mixtures held out.
 * @param {Choices} s
 * @param {Answer} answer
 */
function isChallenge(s, { table, chosen, result }) {
  const groups = table?.columns[(chosen?.groups ?? 0) - 1];
  return s.table === "concrete" && result?.target === "strength" && groups?.kind === "groups";
}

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
  const counts = isChallenge(s, answer);
  return {
    text: `${sentence} (Predicting ${target}: ${count(rows, "row")}${grouped}, in folds of ${held})`,
    outcome: verdict,
    solved: counts && scores.linear >= GOAL,
    verdict: counts
      ? `The line scores ${score(scores.linear)}.`
      : "Predict concrete's strength, by mixtures.",
  };
}
