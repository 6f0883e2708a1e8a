// When a lab is drawn: at most once a frame, on request or because its surroundings have changed.

/** @param {() => void} draw */
export function redraws(draw) {
  let frame = 0;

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
    },
  };
}
