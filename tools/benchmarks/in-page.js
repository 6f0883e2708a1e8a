// The measurements that labs.py makes inside a page of the book. Times are in milliseconds.

const frame = () => new Promise(requestAnimationFrame);

// The width that a worker last reported on tells a picture of new results from one of old results.
let latestWidth = 0;
window.Worker = class extends Worker {
  /** @param {string | URL} url */
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => {
      latestWidth = data.results[0].net.sizes[1];
    });
  }
};

const measure = {
  /**
   * From moving a slider to the first frame that shows the new setting, and to the finished fit.
   * @param {string} kind
   * @param {string} label
   * @param {number} value
   */
  async change(kind, label, value) {
    const lab = /** @type {HTMLElement} */ (document.querySelector(`[data-lab=${kind}]`));
    const slider = /** @type {HTMLInputElement} */ (lab.querySelector(`[aria-label="${label} slider"]`));
    const start = performance.now();
    slider.valueAsNumber = value;
    slider.dispatchEvent(new Event("input"));
    do await frame();
    while (label === "Hidden width" && latestWidth !== value);
    await new Promise((drawn) => setTimeout(drawn)); // the lab draws later in the same frame
    const first = performance.now() - start;
    while (lab.dataset.status === "training") await frame();
    return { first, done: performance.now() - start, mse: Number(lab.dataset.mse) };
  },

  /**
   * The curve recipe in convnetjs, from the given start. It calls the layers directly and steps
   * once for each batch, which is quicker than its Trainer.
   * @param {{x: number[], y: number[], start: number[][]}} work
   */
  convnet({ x, y, start }) {
    const { Net, Vol } = Reflect.get(window, "convnetjs");
    const net = new Net();
    net.makeLayers([
      { type: "input", out_sx: 1, out_sy: 1, out_depth: 1 },
      { type: "fc", num_neurons: 30, activation: "tanh" },
      { type: "regression", num_neurons: 1 },
    ]);
    /** @type {{params: Float64Array, grads: Float64Array}[]} */
    const parts = net.getParamsAndGrads();
    for (const [k, { params }] of parts.entries()) params.set(start[k]);
    const inputs = x.map((value) => new Vol([value]));
    const targets = y.map((value) => [value]);

    const began = performance.now();
    for (let step = 0; step < 6000; step++) {
      for (let i = 0; i < x.length; i++) {
        net.forward(inputs[i], true);
        net.backward(targets[i]);
      }
      for (const { params, grads } of parts) {
        for (let j = 0; j < params.length; j++) params[j] -= (0.02 / x.length) * grads[j];
        grads.fill(0);
      }
    }
    const done = performance.now() - began;
    const squares = y.map((value, i) => (net.forward(inputs[i]).w[0] - value) ** 2);
    return { done, mse: squares.reduce((sum, each) => sum + each) / y.length };
  },
};
Object.assign(window, { measure });
