// The chapter's folds and downloads, under any theme.
{
  // A link into a fold, or to a folded section, opens it.
  /** @param {string} hash */
  const unfold = (hash) => {
    const target = document.getElementById(hash.slice(1));
    const fold = target?.closest("details") ?? target?.querySelector(":scope > details.deeper");
    if (!(fold instanceof HTMLDetailsElement) || fold.open) return;
    fold.open = true;
    target?.scrollIntoView();
  };
  unfold(location.hash);

  // Back and Reload return to the reader's place. The browser keeps only a distance from the top,
  // which is wrong once a fold above has opened or closed, or the labs are stills again.
  const folds = [...document.querySelectorAll("section details")];
  const blocks = [...document.querySelectorAll("section :is(h1, h2, h3, p, summary, .cell, .lab-mount)")];
  const placeKey = () => `nnchap:place:${location.href}`;

  const firstInView = () =>
    blocks.findIndex((each) => {
      const folded = each.closest("details:not([open]) > :not(summary)");
      return !folded && each.getBoundingClientRect().bottom > 0;
    });

  /**
   * Waits a frame, until the browser has made its own attempt.
   * @param {Element | undefined} mark
   * @param {number} top
   */
  const returnTo = (mark, top) => {
    requestAnimationFrame(() => {
      if (mark) scrollBy({ top: mark.getBoundingClientRect().top - top, behavior: "instant" });
    });
  };

  /**
   * How to return to each address that the reader left by a link within the page.
   * @type {Map<string, () => void>}
   */
  const waysBack = new Map();

  /** @param {MouseEvent} event */
  const followLink = ({ target, ctrlKey, metaKey, shiftKey }) => {
    const link = target instanceof Element ? target.closest("a") : null;
    if (!link?.hash || link.pathname !== location.pathname || ctrlKey || metaKey || shiftKey) return;
    const mark = link.closest("section") ? link : blocks[firstInView()];
    const top = mark?.getBoundingClientRect().top;
    waysBack.set(location.href, () => returnTo(mark, top));
    waysBack.delete(link.href);
    unfold(link.hash); // no hashchange comes if the address is already the link's
  };
  addEventListener("click", followLink, true);
  addEventListener("hashchange", ({ newURL }) => {
    const goBack = waysBack.get(newURL);
    waysBack.delete(newURL);
    if (goBack) goBack();
    else unfold(location.hash);
  });

  const keepPlace = () => {
    const open = folds.map((fold) => fold.hasAttribute("open"));
    const block = firstInView();
    const top = blocks[block]?.getBoundingClientRect().top;
    try {
      sessionStorage.setItem(placeKey(), JSON.stringify({ open, block, top }));
    } catch {} // the reader has turned storage off
  };

  /** @returns {{open: boolean[], block: number, top: number} | null} */
  const keptPlace = () => {
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (visit?.type !== "back_forward" && visit?.type !== "reload") return null;
    try {
      return JSON.parse(sessionStorage.getItem(placeKey()) ?? "null");
    } catch {
      return null;
    }
  };

  addEventListener("pagehide", keepPlace);
  const place = keptPlace();
  if (place) {
    for (const [k, fold] of folds.entries()) fold.toggleAttribute("open", place.open[k] === true);
    addEventListener("load", () => returnTo(blocks[place.block], place.top));
  }

  addEventListener("beforeprint", () => {
    for (const fold of document.querySelectorAll("details.deeper:not([open])")) {
      fold.setAttribute("open", "");
      addEventListener("afterprint", () => fold.removeAttribute("open"), { once: true });
    }
  });

  for (const offer of document.querySelectorAll(".take-away")) {
    // The install line needs the wheel's full address, which is known only here.
    const [notebook, wheel] = offer.querySelectorAll("a");
    offer.querySelector(".package")?.replaceChildren(`nnchap[notebook] @ ${wheel.href}`);
    offer.querySelector(".by-hand")?.remove();

    // From a folder, a browser would show the notebook and not save it. It will run a script, though.
    notebook.addEventListener("click", (event) => {
      if (location.protocol !== "file:") return;
      event.preventDefault();
      const script = Object.assign(document.createElement("script"), { src: `${notebook.href}.js` });
      script.onload = () => {
        const href = URL.createObjectURL(new Blob([Reflect.get(window, "NOTEBOOK")]));
        Object.assign(document.createElement("a"), { href, download: notebook.textContent }).click();
      };
      document.head.append(script);
    });
  }
}
