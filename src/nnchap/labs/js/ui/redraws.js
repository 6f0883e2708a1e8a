// When a lab is drawn: at most once a frame, on request or because its surroundings have changed.

const LATER_MS = 250;

/**
 * A lab out of view draws only its finished result, and only once those above it have theirs.
 * On a slow phone, that leaves the time to the lab that is being looked at, or will be next.
 * @param {HTMLElement} root
 * @param {boolean} done
 */
export function mustWait(root, done) {
  const { top, bottom } = root.getBoundingClientRect();
  if (bottom >= 0 && top <= innerHeight) return false;
  const labs = [...document.querySelectorAll("[data-lab]")];
  const above = labs.slice(0, labs.indexOf(root));
  return !done || above.some((lab) => lab.matches("[data-status=training]"));
}

/** @param {() => void} draw */
export function redraws(draw) {
  let frame = 0;
  let timer = 0;

  function request() {
    if (frame) return;
    frame = requestAnimationFrame(() => {
      frame = 0;
      draw();
    });
  }
  const sizes = new ResizeObserver(request);
  const theme = new MutationObserver(request);

  return {
    request,
    requestLater() {
      clearTimeout(timer);
      timer = setTimeout(request, LATER_MS);
    },
    /** @param {HTMLElement} root */
    watch(root) {
      for (const node of [root, ...root.querySelectorAll("canvas")]) sizes.observe(node);
      // Canvases take their ink from the text colour, so a change of theme needs a redraw too.
      theme.observe(document.documentElement, { attributes: true });
      theme.observe(document.body, { attributes: true });
    },
    close() {
      sizes.disconnect();
      theme.disconnect();
      cancelAnimationFrame(frame);
      clearTimeout(timer);
    },
  };
}
