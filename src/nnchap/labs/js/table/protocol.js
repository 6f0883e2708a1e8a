// What the table lab's view and Python say to each other. Python's side is labs/table_job.py.

/**
 * The settings. All go into a link, so columns and classes are named by their number, from 1, and null
 * leaves the choice to the table. `positive` is a class to set against the rest, and `groups` is 0 to
 * let `compare` find them. A reader's table is a Source, which is no setting and never in a link.
 *
 * @typedef {import("../ui/settings.js").SettingsOf<"table">} Choices
 */

/**
 * @typedef {({text: string} | {name: string, base64: string}) & Picked} Source
 *   pasted cells, or a file's bytes
 *
 * @typedef {{decimal?: string, sheet?: string, usual?: string}} Picked the decimal mark and the sheet, if the
 *   reader chose them. Beside a sheet, `usual` is the one that is read when none is chosen.
 *
 * @typedef {Record<string, number | string | null>} Row a value for each input, by its column's number.
 *   A number goes as a number, so that no decimal mark can change it, and is null if its box is empty.
 *
 * @typedef {object} Request
 * @property {Choices} settings
 * @property {Source} [source] for the table "own". Leave it out to use the table that was given to
 *   `TableLab(frame)`, which there is if the model's `_given` is true.
 * @property {Row} [row] to get a `prediction`
 *
 * @typedef {object} Progress
 * @property {"fetching" | "starting" | "reading" | "fitting"} stage the first two only on the site
 * @property {number} share of that stage, from 0 to 1. Fitting goes by fifths.
 * @property {Answer} [answer] as fitting starts: the table as read, with no `result` yet
 * @property {Scores} [scores] of the folds so far
 */

/**
 * Every string here may come from the reader's table, and must be shown as text.
 *
 * @typedef {object} Answer
 * @property {Read} [table] absent if it could not be read
 * @property {Record<string, boolean>} [sheets] a workbook's, each with whether it is the one that was read.
 *   It is empty for any other table of the reader's, and absent if Python gave no answer.
 * @property {Chosen} [chosen] present whenever `table` is
 * @property {string[]} notes what was skipped, assumed or left out
 * @property {Result} [result] a final answer has either this or `error`
 * @property {string} [error] in words for the reader
 * @property {number} [offer] beside the error of a table that is too big: the rows that `sample` would keep
 * @property {boolean} [unclear] beside the error of a table whose decimal mark only the reader knows
 * @property {string} [prediction] in words, in place of `result` if the request had a row
 * @property {string} [python] beside `result`: the text for "Copy as Python"
 *
 * @typedef {object} Read
 * @property {number} rows
 * @property {Column[]} columns
 * @property {string[][]} head the first five rows, as read. A missing number is "".
 *
 * @typedef {object} Column
 * @property {string} name
 * @property {"number" | "text" | "groups"} kind "groups" is concrete's mixture: never an input, or y
 * @property {string[]} classes if it is predicted as classes, their labels in order; otherwise empty
 * @property {boolean} loggable whether it is numbers, all above 0
 *
 * @typedef {{target: number, positive: number | null, groups: number}} Chosen the settings in effect,
 *   where null left them to the table. `positive` is null for a number, or for all the classes at once.
 *
 * @typedef {{linear: number, bent: number, network: number}} Rivals
 *
 * @typedef {object} Scores
 * @property {"R²" | "log-loss"} measure a higher R² is better, and a lower log-loss
 * @property {Rivals} scores held out
 * @property {Rivals} spreads the standard deviation over the folds
 * @property {Record<keyof Rivals, number[]>} folds each fold's score
 * @property {number} baseline the score of ignoring the inputs
 *
 * @typedef {object} PairMap the mean prediction as two inputs vary
 * @property {string[]} names the input that runs across, and the one that runs up
 * @property {string[][]} ticks their values at each cell
 * @property {number} shown the place in `classes` of the one whose probability this is
 * @property {number[][]} heights a list for each row of cells, from the bottom
 * @property {number[][]} rows where some of the table's rows lie, across and up, counted in cells
 *
 * @typedef {Scores & Findings} Result
 *
 * @typedef {object} Findings
 * @property {string} target what was predicted, such as "strength", "log(strength)" or "sex is male"
 * @property {string[]} classes of two, the second is the one whose probability is drawn
 * @property {[string, number][][]} [coefficients] if the line wins. Past two classes, a set for each.
 * @property {PairMap} [map] of the pair that the sentence names
 * @property {number} rows how many were used
 * @property {number} groups how many groups they form: as many as the rows, if there are none
 * @property {string} held what was held out, such as "single rows"
 * @property {"nothing" | "linear" | "bent" | "network"} verdict
 * @property {string} sentence the verdict in words
 * @property {Curve[]} curves one for each input that was used, in the table's order
 *
 * @typedef {object} Curve the mean prediction, or probability, as one input varies
 * @property {string} name such as "age" or "log(age)"
 * @property {number} column its number
 * @property {number[] | string[]} grid the input's values, or its categories with the commonest first
 * @property {string[]} ends the grid's first and last values, as text
 * @property {number[][]} networks a curve for each fold or, past two classes, for each class
 * @property {number[]} line the regression's. It is empty past two classes.
 */

/**
 * The way to Python: `kernel(model)` from kernel.js in Jupyter, and `site()` from site.js in a page.
 * In the plain book `site()` returns undefined, and only the stored answers can be shown.
 *
 * @typedef {object} Transport
 * @property {"kernel" | "browser"} place where the table goes
 * @property {(request: Request, progress: (news: Progress) => void) => Promise<Answer | undefined>} run
 *   stops any earlier run. It never rejects, and gives undefined, at once, if it is stopped.
 *   On the site the first run fetches Python, about 14 MB.
 * @property {() => void} stop
 * @property {() => void} forget stops, and makes Python drop the reader's Source
 */

/** The largest Source. */
export const MOST_BYTES = 3_000_000;

/**
 * In the book, the model's `_answers` holds the shipped tables at their defaults, and the challenge's
 * solution. The build works them out. In Jupyter there are none, and the kernel answers.
 *
 * @typedef {{settings: Omit<Choices, "challenge">, answer: Answer}} Stored
 */

/**
 * The stored answer to these settings, if there is one.
 * @param {Stored[]} answers
 * @param {Record<string, any>} s
 */
export function stored(answers, s) {
  /** @param {Stored} entry */
  function fits({ settings, answer }) {
    /** @type {Record<string, unknown>} */
    const chosen = answer.chosen ?? {};
    return Object.entries(settings).every(([name, value]) => {
      const same = String(s[name]) === String(value);
      // Naming the column that the table would have chosen changes nothing.
      return same || s[name] === chosen[name];
    });
  }
  return answers.find(fits)?.answer;
}
