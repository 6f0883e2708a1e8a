// When a lab is drawn: at most once a frame, on request or because its surroundings have changed.

/** @param {() => void} draw */
export function redraws(draw) {
  let frame = 0;
  let inView = true;

  function request() {
    if (frame) return;
    frame = requestAnimationFrame(() => {
      frame = 0;
      draw();
    });
  }
  const sizes = new ResizeObserver(request);
  const theme = new MutationObserver(request);
  const sight = new IntersectionObserver((entries) => {
    inView = entries[entries.length - 1].isIntersecting;
    if (inView) request();
  });

  return {
    request,
    inView: () => inView,
    /** @param {HTMLElement} root */
    watch(root) {
      for (const node of [root, ...root.querySelectorAll("canvas")]) sizes.observe(node);
      sight.observe(root);
      // Canvases take their ink from the text colour, so a change of theme needs a redraw too.
      theme.observe(document.documentElement, { attributes: true });
      theme.observe(document.body, { attributes: true });
    },
    close() {
      sizes.disconnect();
      sight.disconnect();
      theme.disconnect();
      cancelAnimationFrame(frame);
    },
  };
}
