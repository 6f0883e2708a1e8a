// Taps and drags on a picture, told apart from a wobble and from a swipe to scroll.

/**
 * Something that can be dragged.
 * @typedef {object} Grip
 * @property {(at: number[], moved: number[]) => void} move is given the pointer's place, and how far
 *   it has come
 * @property {boolean} [firm] a small target, which takes a finger at once. Anything else lets a finger
 *   scroll, unless it sets off sideways or rests first.
 * @property {boolean} [steep] whether sideways means anything but nearly straight up or down
 */
/**
 * A pointer that is down.
 * @typedef {object} Press
 * @property {PointerEvent} down
 * @property {boolean} touch whether it is a finger
 * @property {number[]} from where it landed
 * @property {Grip} [grip] what it landed on
 * @property {"tap" | "drag" | "swipe"} kind a press is a tap until it moves by more than a wobble
 */

const WOBBLE = { touch: 9, other: 4 }; // pixels
const REST_MS = 300;
// A finger sets off sideways if it moves this far across for each pixel up or down.
const SIDEWAYS = { steep: 0.3, other: 0.9 };

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * Whether a finger belongs to its grip, whichever way it moves, so that the page must not scroll.
 * @param {Press} press
 * @param {Event} event
 */
function holds({ down, grip, kind }, event) {
  if (!grip) return false;
  if (grip.firm || kind === "drag") return true;
  return kind === "tap" && event.timeStamp - down.timeStamp > REST_MS;
}

/**
 * What a tap has become, now that the pointer has moved.
 * @param {Press} press
 * @param {PointerEvent} event
 * @returns {Press["kind"]}
 */
function kindOf(press, event) {
  const { down, touch, grip } = press;
  const dx = Math.abs(event.clientX - down.clientX);
  const dy = Math.abs(event.clientY - down.clientY);
  const wobble = touch ? WOBBLE.touch : WOBBLE.other;
  if (Math.hypot(dx, dy) <= wobble) return "tap";
  if (!grip) return "swipe";
  if (!touch || holds(press, event)) return "drag";
  const sideways = grip.steep ? SIDEWAYS.steep : SIDEWAYS.other;
  return dx >= sideways * dy ? "drag" : "swipe";
}

/**
 * Places are in the plot's data units.
 * @param {Plot} plot
 * @param {object} actions
 * @param {(at: number[], touch: boolean) => Grip | undefined} [actions.grab]
 * @param {(at: number[], touch: boolean) => void} [actions.tap]
 */
export function gestures(plot, { grab, tap }) {
  const { canvas } = plot;
  /** @type {Press | undefined} */
  let press;

  /** @param {TouchEvent} event */
  function stopScrolling(event) {
    if (event.cancelable && press && holds(press, event)) event.preventDefault();
  }
  canvas.classList.add("nn-handled");
  canvas.addEventListener("touchmove", stopScrolling, { passive: false });

  canvas.onpointerdown = (down) => {
    press = undefined; // a second finger ends the gesture
    if (!down.isPrimary || down.button) return;
    const touch = down.pointerType === "touch";
    const from = plot.under(down);
    press = { down, touch, from, grip: grab?.(from, touch), kind: "tap" };
    canvas.setPointerCapture(down.pointerId);
  };

  canvas.onpointermove = (event) => {
    const at = plot.under(event);
    if (!press) {
      canvas.style.cursor = grab?.(at, false) ? "grab" : "";
      return;
    }
    if (press.kind === "tap") press.kind = kindOf(press, event);
    if (press.kind !== "drag") return;
    const moved = [at[0] - press.from[0], at[1] - press.from[1]];
    press.grip?.move(at, moved);
  };

  canvas.onpointerup = () => {
    if (press?.kind === "tap") tap?.(press.from, press.touch);
    press = undefined;
  };

  canvas.onpointercancel = () => {
    press = undefined;
  };
}

/**
 * Which place is nearest to `at`, or −1 if none is within reach.
 * @param {Plot} plot
 * @param {number[][]} places
 * @param {number[]} at
 * @param {number} reach in pixels
 */
export function nearest(plot, places, at, reach) {
  const [atX, atY] = plot.at(at[0], at[1]);
  const distances = places.map(([x, y]) => {
    const [px, py] = plot.at(x, y);
    return Math.hypot(px - atX, py - atY);
  });
  const least = Math.min(...distances);
  return least <= reach ? distances.lastIndexOf(least) : -1;
}

/**
 * The way that an arrow key points, with up as positive.
 * @param {KeyboardEvent} event
 * @returns {number[] | undefined}
 */
export function arrow(event) {
  const way = ARROWS[event.key];
  if (way) event.preventDefault();
  return way;
}

/**
 * Makes a picture a control that takes keys.
 * @param {HTMLCanvasElement} canvas
 * @param {string} label
 */
export function takeKeys(canvas, label, role = "application") {
  canvas.tabIndex = 0;
  canvas.setAttribute("role", role);
  canvas.setAttribute("aria-label", label);
}
