// The linear algebra of a Levenberg–Marquardt step. The generators yield every few rows, so that
// even a large step can be abandoned at once.
//
// The loops work on several sums at a time, so that each number fetched is used more than once.
// Every sum still adds its terms in order, so the results are those of the plain loops to the bit.

import { dot } from "./vectors.js";

/**
 * A row and its index, with the stretch outside which it is 0. `to` is one past the end.
 * @typedef {{index: number, values: Float64Array, from: number, to: number}} Span
 */

const BLOCK = 4; // the rows that `gramBlock` and `eliminateBlock` take at a time

/**
 * Prepares ridge regressions on the rows of J, which share most of their work. It returns a
 * generator that regresses one vector with one penalty, and gives a coefficient for each row.
 * @param {Float64Array[]} J
 */
export function* regression(J) {
  // A dead neuron's parameters have rows of zeros. Their coefficients are 0, so leave them out.
  const live = J.map(spanOf).filter((span) => span.from < span.to);
  const rows = live.map((span) => span.values);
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
    for (const [i, span] of live.entries()) coefficients[span.index] = found[i];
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
 * The lower triangle of A Aᵀ.
 * @param {Float64Array[]} A
 */
export function* gram(A) {
  // Sorting puts rows with the same span in the same block, which can then skip all their zeros.
  const spans = A.map(spanOf).sort((u, v) => u.from - v.from || u.to - v.to);
  const G = A.map((_, i) => new Float64Array(i + 1));
  for (let i = 0; i < spans.length; i += BLOCK) {
    const whole = i + BLOCK <= spans.length;
    if (whole) {
      for (let j = 0; j < i; j += 2) gramBlock(spans, i, j, G);
    }
    // What the blocks leave: the entries beside the diagonal, and the last few rows.
    for (let r = i; r < Math.min(i + BLOCK, spans.length); r++) {
      for (let j = whole ? i : 0; j <= r; j++) {
        store(G, spans[r], spans[j], dot(spans[r].values, spans[j].values));
      }
    }
    yield;
  }
  return G;
}

/**
 * Puts the product of two rows in its place in the lower triangle.
 * @param {Float64Array[]} G
 * @param {Span} u
 * @param {Span} v
 * @param {number} product
 */
function store(G, u, v, product) {
  G[Math.max(u.index, v.index)][Math.min(u.index, v.index)] = product;
}

/**
 * A ReLU neuron is off for many points in a row, and its derivatives are 0 there.
 * @param {Float64Array} values
 * @param {number} index
 * @returns {Span}
 */
function spanOf(values, index) {
  let from = 0;
  let to = values.length;
  while (from < to && values[from] === 0) from++;
  while (from < to && values[to - 1] === 0) to--;
  return { index, values, from, to };
}

/**
 * Fills eight entries of G: the products of spans i to i + 3 with spans j and j + 1.
 * @param {Span[]} spans
 * @param {number} i
 * @param {number} j
 * @param {Float64Array[]} G
 */
function gramBlock(spans, i, j, G) {
  const a = spans[i].values;
  const b = spans[i + 1].values;
  const c = spans[i + 2].values;
  const d = spans[i + 3].values;
  const u = spans[j].values;
  const v = spans[j + 1].values;
  // Only the points at which both groups of rows may be other than 0 add anything.
  const from = Math.max(
    Math.min(spans[i].from, spans[i + 1].from, spans[i + 2].from, spans[i + 3].from),
    Math.min(spans[j].from, spans[j + 1].from),
  );
  const to = Math.min(
    Math.max(spans[i].to, spans[i + 1].to, spans[i + 2].to, spans[i + 3].to),
    Math.max(spans[j].to, spans[j + 1].to),
  );
  let au = 0;
  let av = 0;
  let bu = 0;
  let bv = 0;
  let cu = 0;
  let cv = 0;
  let du = 0;
  let dv = 0;
  for (let p = from; p < to; p++) {
    const up = u[p];
    const vp = v[p];
    au += a[p] * up;
    av += a[p] * vp;
    bu += b[p] * up;
    bv += b[p] * vp;
    cu += c[p] * up;
    cv += c[p] * vp;
    du += d[p] * up;
    dv += d[p] * vp;
  }
  store(G, spans[i], spans[j], au);
  store(G, spans[i], spans[j + 1], av);
  store(G, spans[i + 1], spans[j], bu);
  store(G, spans[i + 1], spans[j + 1], bv);
  store(G, spans[i + 2], spans[j], cu);
  store(G, spans[i + 2], spans[j + 1], cv);
  store(G, spans[i + 3], spans[j], du);
  store(G, spans[i + 3], spans[j + 1], dv);
}

/**
 * Solves (G + penalty I) s = r by Cholesky's method, which writes the matrix as L Lᵀ. The result
 * is NaN if the penalty was lost in rounding, which the caller treats as a failed step.
 * @param {Float64Array[]} G the lower triangle
 * @param {number} penalty
 * @param {Float64Array} r
 */
export function* solve(G, penalty, r) {
  const L = G.map((row) => row.slice());
  for (let i = 0; i < L.length; i += BLOCK) {
    const whole = i + BLOCK <= L.length;
    if (whole) eliminateBlock(L, i);
    for (let row = i; row < Math.min(i + BLOCK, L.length); row++) {
      L[row][row] += penalty;
      eliminateRow(L, row, whole ? i : 0);
    }
    yield;
  }
  return substitute(L, r);
}

/**
 * Turns row i into that of the factor, from a given column to the diagonal.
 * @param {Float64Array[]} L
 * @param {number} i
 * @param {number} from
 */
function eliminateRow(L, i, from) {
  const row = L[i];
  for (let j = from; j <= i; j++) {
    const above = L[j];
    let sum = row[j];
    for (let k = 0; k < j; k++) sum -= row[k] * above[k];
    row[j] = j < i ? sum / above[j] : Math.sqrt(sum);
  }
}

/**
 * Does the same for rows i to i + 3 together, in the columns before i, two columns at a time.
 * @param {Float64Array[]} L
 * @param {number} i
 */
function eliminateBlock(L, i) {
  const a = L[i];
  const b = L[i + 1];
  const c = L[i + 2];
  const d = L[i + 3];
  for (let j = 0; j < i; j += 2) {
    const u = L[j];
    const v = L[j + 1];
    let au = a[j];
    let av = a[j + 1];
    let bu = b[j];
    let bv = b[j + 1];
    let cu = c[j];
    let cv = c[j + 1];
    let du = d[j];
    let dv = d[j + 1];
    for (let k = 0; k < j; k++) {
      const uk = u[k];
      const vk = v[k];
      au -= a[k] * uk;
      av -= a[k] * vk;
      bu -= b[k] * uk;
      bv -= b[k] * vk;
      cu -= c[k] * uk;
      cv -= c[k] * vk;
      du -= d[k] * uk;
      dv -= d[k] * vk;
    }
    a[j] = au / u[j];
    b[j] = bu / u[j];
    c[j] = cu / u[j];
    d[j] = du / u[j];
    // The second column's sum has one more term, which needs the first column.
    a[j + 1] = (av - a[j] * v[j]) / v[j + 1];
    b[j + 1] = (bv - b[j] * v[j]) / v[j + 1];
    c[j + 1] = (cv - c[j] * v[j]) / v[j + 1];
    d[j + 1] = (dv - d[j] * v[j]) / v[j + 1];
  }
}

/**
 * Solves L Lᵀ s = r: down the rows for L, and back up for Lᵀ.
 * @param {Float64Array[]} L
 * @param {Float64Array} r
 */
function substitute(L, r) {
  const s = r.slice();
  for (let i = 0; i < L.length; i++) {
    const row = L[i];
    for (let j = 0; j < i; j++) s[i] -= row[j] * s[j];
    s[i] /= row[i];
  }
  for (let i = L.length - 1; i >= 0; i--) {
    const row = L[i];
    s[i] /= row[i];
    for (let j = 0; j < i; j++) s[j] -= row[j] * s[i];
  }
  return s;
}
