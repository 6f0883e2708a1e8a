// A canvas with axes. It is transparent and draws in the text colour, so it suits either theme.

import palette from "../../../figures/palette.json" with { type: "json" };
import { clamp, extent } from "../engine/vectors.js";
import { element, short } from "./dom.js";

/** @typedef {{colour?: string, width?: number, alpha?: number, dash?: number[]}} Pen */

export const PALETTE = palette;
/** For the part of a picture that belongs to a picked neuron. */
export const PICKED = { colour: palette.other, width: 3 };

const PAGE_TYPE = 14; // the size of a lab's type in a page, in pixels

/**
 * The range of some values, with a margin.
 * @param {Vector} values
 */
export function padded(values, margin = 0.1) {
  const [low, high] = extent(values);
  const pad = margin * (high - low || Math.abs(high) || 1);
  return [low - pad, high + pad];
}

/**
 * Round numbers in a range.
 * @param {number[]} range
 * @param {number} most roughly how many there is room for
 */
function roundTicks([low, high], most) {
  const span = high - low;
  const power = 10 ** Math.floor(Math.log10(span / most));
  const multiple = [1, 2, 5].find((size) => span / (size * power) <= most) ?? 10;
  const step = power * multiple;
  const first = Math.ceil(low / step);
  const last = Math.floor(high / step);
  return Array.from({ length: last - first + 1 }, (_, i) => (first + i) * step);
}

export class Plot {
  /**
   * @param {string} title
   * @param {string} shape a class that sets the canvas's proportions
   */
  constructor(title, shape) {
    this.canvas = element("canvas", { class: `nn-${shape}`, role: "img", "aria-label": title });
    this.caption = element("div", { class: "nn-caption" }, title);
    this.node = element("div", { class: "nn-plot" }, this.caption, this.canvas);
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.across = [0, 1]; // the values at the left and right edges
    this.up = [0, 1]; // the values at the bottom and top edges
    this.left = 0;
    this.top = 0;
    this.width = 0;
    this.height = 0;
    this.ink = "";
    this.paper = "";
    /** How many times larger the type is than in a page. Present raises it. */
    this.em = 1;
    /**
     * The frames of the last drawing: the main one, and then each inset.
     * The canvas carries them too, so that a test can find a point's pixel.
     * @type {ReturnType<Plot["frame"]>[]}
     */
    this.frames = [];
    Object.assign(this.canvas, { frames: this.frames });
  }

  /** The axes, and where they are on the canvas, in CSS pixels. */
  frame() {
    const { left, top, width, height, across, up } = this;
    return { left, top, width, height, across, up };
  }

  /**
   * Clears the canvas and sets its axes. Margins are in pixels at a page's size of type.
   * @param {number[]} across
   * @param {number[]} up
   */
  begin(across, up, left = 42, bottom = 20, { right = 0, square = false } = {}) {
    const { canvas, context } = this;
    const { clientWidth, clientHeight } = canvas;
    const style = getComputedStyle(canvas);
    this.em = parseFloat(style.fontSize) / PAGE_TYPE || 1;
    this.ink = style.color;
    this.paper = style.borderTopColor;
    canvas.width = Math.round(clientWidth * devicePixelRatio);
    canvas.height = Math.round(clientHeight * devicePixelRatio);

    this.across = across;
    this.up = up;
    this.left = left * this.em;
    this.top = 1;
    this.width = Math.max(1, clientWidth - (left + right) * this.em - 1);
    this.height = Math.max(1, clientHeight - bottom * this.em - 2);
    if (square) {
      const side = Math.min(this.width, this.height);
      this.left += (this.width - side) / 2;
      this.width = side;
      this.height = side;
    }
    this.frames.length = 0;
    this.frames.push(this.frame());

    context.scale(devicePixelRatio, devicePixelRatio);
    this.type(1);
    context.lineJoin = "round";
    context.textBaseline = "middle";
    context.save();
    context.rect(this.left, this.top, this.width, this.height);
    context.clip();
  }

  /**
   * The same, for a square in the middle of the canvas.
   * @param {number[]} across
   * @param {number[]} up
   */
  beginSquare(across, up, right = 0) {
    this.begin(across, up, 18, 17, { right, square: true });
  }

  /**
   * Sets the size of the type.
   * @param {number} scale
   */
  type(scale) {
    this.context.font = `${12 * this.em * scale}px system-ui, sans-serif`;
  }

  /**
   * Draws in a part of the canvas that has axes of its own.
   * @param {number[]} box
   * @param {number[]} across
   * @param {number[]} up
   * @param {() => void} draw
   */
  inset([left, top, width, height], across, up, draw) {
    const outer = this.frame();
    const inner = { left, top, width, height, across, up };
    this.frames.push(inner);
    Object.assign(this, inner);
    this.context.save();
    this.pen({}).rect(left, top, width, height);
    this.context.clip();
    draw();
    this.context.restore();
    Object.assign(this, outer);
  }

  /**
   * From data to pixels.
   * @param {number} x
   * @param {number} y
   * @returns {[number, number]}
   */
  at(x, y) {
    const [x0, x1] = this.across;
    const [y0, y1] = this.up;
    const px = this.left + (this.width * (x - x0)) / (x1 - x0);
    const py = this.top + (this.height * (y1 - y)) / (y1 - y0);
    return [px, py];
  }

  /**
   * From a pointer to data.
   * @param {{clientX: number, clientY: number}} pointer
   */
  under({ clientX, clientY }) {
    const [x0, x1] = this.across;
    const [y0, y1] = this.up;
    const corner = this.canvas.getBoundingClientRect();
    const x = x0 + ((x1 - x0) * (clientX - corner.x - this.left)) / this.width;
    const y = y1 - ((y1 - y0) * (clientY - corner.y - this.top)) / this.height;
    return [x, y];
  }

  /**
   * Starts a path, and returns the context to draw it with.
   * @param {Pen} pen
   */
  pen({ colour = this.ink, width = 1.5, alpha = 1, dash = [] }) {
    const { context } = this;
    context.strokeStyle = colour;
    context.fillStyle = colour;
    context.lineWidth = width * this.em;
    context.globalAlpha = alpha;
    context.setLineDash(dash);
    context.beginPath();
    return context;
  }

  /**
   * @param {Vector} x
   * @param {Vector} y
   * @param {Pen} pen
   */
  line(x, y, pen, filled = false) {
    const context = this.pen(pen);
    for (let i = 0; i < x.length; i++) context.lineTo(...this.at(x[i], y[i]));
    if (filled) context.fill();
    else context.stroke();
  }

  /**
   * @param {Vector} x
   * @param {Vector} y
   * @param {number} radius
   * @param {Pen} pen
   */
  dots(x, y, radius, pen, hollow = false) {
    const context = this.pen(pen);
    for (let i = 0; i < x.length; i++) {
      const [px, py] = this.at(x[i], y[i]);
      context.moveTo(px + radius * this.em, py);
      context.arc(px, py, radius * this.em, 0, 2 * Math.PI);
    }
    if (hollow) context.stroke();
    else context.fill();
  }

  /**
   * Writes at a place in pixels.
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {CanvasTextAlign} align
   * @param {number} [room] the width into which longer text is squeezed
   */
  text(text, x, y, align = "center", scale = 1, room) {
    const context = this.pen({});
    context.textAlign = align;
    this.type(scale);
    let place = x;
    // Centred text moves along, rather than be cut by the canvas's edge.
    if (align === "center" && x > 0) {
      const half = Math.min(context.measureText(text).width, room ?? Infinity) / 2;
      place = clamp(x, half, this.canvas.width / devicePixelRatio - half);
    }
    context.fillText(text, place, y, room);
  }

  /**
   * Writes on a patch of paper, so that the text can be read over a drawing.
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {number} [room]
   */
  label(text, x, y, scale = 1, room) {
    this.type(scale);
    const width = Math.min(this.context.measureText(text).width + 4, room ?? Infinity);
    const height = 14 * this.em * scale;
    const context = this.pen({ colour: this.paper, alpha: 0.85 });
    context.fillRect(x - width / 2, y - height / 2, width, height);
    this.text(text, x, y, "center", scale, room);
  }

  /**
   * Draws the frame, the ticks and the axis names.
   * Ticks that are not given are chosen, and keep clear of the names.
   * @param {object} options
   * @param {number[]} [options.x] the ticks across
   * @param {number[]} [options.y] the ticks up
   * @param {string[]} [options.names]
   * @param {(tick: number) => string} [options.xText]
   * @param {(tick: number) => string} [options.yText]
   */
  end({ x, y, names = [], xText = (v) => short(v, 6), yText = (v) => short(v, 4) } = {}) {
    const { left, top, width, height, em } = this;
    const [xName, yName] = names;
    this.context.restore();
    this.pen({ alpha: 0.35, width: 1 }).strokeRect(left, top, width, height);

    const below = top + height + 11 * em;
    const rightmost = left + width - em * (xName ? 28 : 12);
    for (const tick of x ?? roundTicks(this.across, Math.max(2, width / (70 * em)))) {
      const [px] = this.at(tick, 0);
      if (!x && px > rightmost) continue;
      /** @type {CanvasTextAlign} */
      let align = "center";
      if (px < 12 * em) align = "left";
      if (px > rightmost + 8 * em) align = "right";
      this.text(xText(tick), px, below, align);
    }
    for (const tick of y ?? roundTicks(this.up, Math.max(3, height / (45 * em)))) {
      const py = Math.max(top + 6 * em, this.at(0, tick)[1]);
      if (!y && yName && py <= top + 20 * em) continue;
      this.text(yText(tick), left - 4, py, "right");
    }
    if (xName) this.text(xName, left + width, below, "right");
    if (yName) this.text(yName, left - 3, top + 7 * em, "right");
  }
}
