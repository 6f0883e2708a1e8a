// R's random numbers: the twin of stream.py.

// Wichura (1988), algorithm AS 241: numerator and denominator of two rational functions, highest
// power first. Its third is for one draw in 30 billion, where the second is still right to ten decimals.
const CENTRE = [
  [
    2509.0809287301227, 33430.57558358813, 67265.7709270087, 45921.95393154987, 13731.69376550946,
    1971.5909503065513, 133.14166789178438, 3.3871328727963665,
  ],
  [
    5226.495278852854, 28729.085735721943, 39307.89580009271, 21213.794301586597, 5394.196021424751,
    687.1870074920579, 42.31333070160091, 1,
  ],
];
const TAIL = [
  [
    0.0007745450142783414, 0.022723844989269184, 0.2417807251774506, 1.2704582524523684, 3.6478483247632045,
    5.769497221460691, 4.630337846156546, 1.4234371107496835,
  ],
  [
    1.0507500716444169e-9, 0.0005475938084995345, 0.015198666563616457, 0.14810397642748008, 0.6897673349851,
    1.6763848301838038, 2.053191626637759, 1,
  ],
];

/**
 * A polynomial's value at r, by Horner's rule.
 * @param {number[]} coefficients
 * @param {number} r
 */
function polynomial(coefficients, r) {
  return coefficients.reduce((sum, coefficient) => sum * r + coefficient);
}

/**
 * @param {number[][]} polynomials
 * @param {number} r
 */
function ratio([numerator, denominator], r) {
  return polynomial(numerator, r) / polynomial(denominator, r);
}

/**
 * The standard normal quantile.
 * @param {number} p
 */
function quantile(p) {
  const q = p - 0.5;
  if (Math.abs(q) <= 0.425) return q * ratio(CENTRE, 0.180625 - q * q);
  const r = Math.sqrt(-Math.log(Math.min(p, 1 - p)));
  return Math.sign(q) * ratio(TAIL, r - 1.6);
}

const WORDS = 624; // in the Mersenne Twister's state
const SKIPPED = 51; // the words that R's set.seed makes first, and does not use

export class Stream {
  /** @param {number} seed */
  constructor(seed) {
    const words = new Uint32Array(SKIPPED + WORDS);
    let word = seed;
    for (let i = 0; i < words.length; i++) {
      word = Math.imul(69069, word) + 1;
      words[i] = word;
    }
    this.state = words.slice(SKIPPED);
    this.position = 0;
  }

  /** One draw from (0, 1), by the Mersenne Twister. */
  next() {
    const { state } = this;
    const i = this.position;
    this.position = (i + 1) % WORDS;

    // Twist: renew this word from its own top bit, the next word's other bits, and a distant word.
    const mixed = (state[i] & 0x80000000) | (state[this.position] & 0x7fffffff);
    const odd = mixed & 1 ? 0x9908b0df : 0;
    let y = state[(i + 397) % WORDS] ^ (mixed >>> 1) ^ odd;
    state[i] = y;

    // Temper it, and read it as unsigned.
    y ^= y >>> 11;
    y ^= (y << 7) & 0x9d2c5680;
    y ^= (y << 15) & 0xefc60000;
    y ^= y >>> 18;
    return Math.max(y >>> 0, 0.5) / 2 ** 32; // never exactly 0
  }

  /** @param {number} n */
  uniform(n) {
    return Array.from({ length: n }, () => this.next());
  }

  /** @param {number} n */
  normal(n, sd = 1) {
    return Array.from({ length: n }, () => {
      // One uniform draw is too coarse for the tails, so a second gives the lower digits.
      const upper = Math.floor(2 ** 27 * this.next());
      const p = (upper + this.next()) / 2 ** 27;
      return sd * quantile(p);
    });
  }
}
