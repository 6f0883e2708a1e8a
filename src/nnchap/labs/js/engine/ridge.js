// The linear algebra of a Levenberg–Marquardt step. The generators yield after each row, so that even a
// large step can be abandoned at once.

import { dot } from "./vectors.js";

/**
 * Prepares ridge regressions on the rows of J, which share most of their work. It returns a
 * generator that regresses one vector with one penalty, and gives a coefficient for each row.
 * @param {Float64Array[]} J
 */
export function* regression(J) {
  // A dead neuron's parameters have rows of zeros. Their coefficients are 0, so leave them out.
  const live = [...J.keys()].filter((q) => J[q].some((value) => value !== 0));
  const rows = live.map((q) => J[q]);
  // With more parameters than points, the system with a row for each point is the smaller one.
  const byPoint = J.length > J[0].length;
  const G = yield* gram(byPoint ? transposed(rows) : rows);

  /** @param {Float64Array} v */
  const rowsTimes = (v) => Float64Array.from(rows, (row) => dot(row, v));

  /**
   * @param {Float64Array} target
   * @param {number} penalty
   */
  function* ridge(target, penalty) {
    const solution = yield* solve(G, penalty, byPoint ? target : rowsTimes(target));
    const found = byPoint ? rowsTimes(solution) : solution;
    const coefficients = new Float64Array(J.length);
    for (const [i, q] of live.entries()) coefficients[q] = found[i];
    return coefficients;
  }
  return ridge;
}

/** @param {Float64Array[]} A */
function transposed(A) {
  const columns = Array.from(A[0], () => new Float64Array(A.length));
  for (let i = 0; i < A.length; i++) {
    for (let j = 0; j < columns.length; j++) columns[j][i] = A[i][j];
  }
  return columns;
}

/**
 * The sum of u[p] × v[p], from one place up to another. Four running sums do not wait for each other, and
 * so are quicker than one.
 * @param {Float64Array} u
 * @param {Float64Array} v
 * @param {number} from
 * @param {number} to one past the end
 */
function partialDot(u, v, from, to) {
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  let p = from;
  for (; p + 3 < to; p += 4) {
    a += u[p] * v[p];
    b += u[p + 1] * v[p + 1];
    c += u[p + 2] * v[p + 2];
    d += u[p + 3] * v[p + 3];
  }
  for (; p < to; p++) a += u[p] * v[p];
  return a + b + c + d;
}

/**
 * The lower triangle of A Aᵀ.
 * @param {Float64Array[]} A
 */
function* gram(A) {
  // A ReLU neuron is off for many points in a row. Its derivatives are 0 there, and add nothing.
  const starts = A.map((row) => row.findIndex((value) => value !== 0));
  const ends = A.map((row) => row.findLastIndex((value) => value !== 0) + 1);
  const G = A.map((_, i) => new Float64Array(i + 1));
  for (let i = 0; i < A.length; i++) {
    for (let j = 0; j <= i; j++) {
      const from = Math.max(0, starts[i], starts[j]);
      G[i][j] = partialDot(A[i], A[j], from, Math.min(ends[i], ends[j]));
    }
    yield;
  }
  return G;
}

/**
 * Solves (G + penalty I) s = r by Cholesky's method, which writes the matrix as L Lᵀ. The result
 * is NaN if the penalty was lost in rounding, which the caller treats as a failed step.
 * @param {Float64Array[]} G the lower triangle
 * @param {number} penalty
 * @param {Float64Array} r
 */
function* solve(G, penalty, r) {
  const L = G.map((row) => row.slice());
  const s = r.slice();
  // Down the rows, find L and solve for it.
  for (const [i, row] of L.entries()) {
    for (let j = 0; j < i; j++) row[j] = (row[j] - partialDot(row, L[j], 0, j)) / L[j][j];
    row[i] = Math.sqrt(row[i] + penalty - partialDot(row, row, 0, i));
    s[i] = (s[i] - partialDot(row, s, 0, i)) / row[i];
    yield;
  }
  // Back up the rows, solve for Lᵀ.
  for (let i = L.length - 1; i >= 0; i--) {
    s[i] /= L[i][i];
    for (let j = 0; j < i; j++) s[j] -= L[i][j] * s[i];
  }
  return s;
}
