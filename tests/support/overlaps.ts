/**
 * Runs in a page, or on the document of its first frame. Gives the pairs of texts that are printed over each other, and
 * says so if the page is wider than its window.
 */
export function findOverlaps() {
  const page = document.querySelector("iframe")?.contentDocument ?? document;
  const styleOf = (element) => page.defaultView.getComputedStyle(element);
  const cut = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const isEmpty = ({ left, right, top, bottom }) => right - left < 1.5 || bottom - top < 1.5;

  // What scrolls or floats is a layer of its own, and covers the others by design.
  function placeOf(element) {
    let clip = { left: -Infinity, right: Infinity, top: -Infinity, bottom: Infinity };
    for (let at = element; at; at = at.parentElement) {
      const { overflowX, overflowY, position, clipPath } = styleOf(at);
      const isFolded = at.parentElement?.matches("details:not([open])") && at.tagName !== "SUMMARY";
      if (clipPath !== "none" || isFolded || at.matches("select, .katex-mathml")) return undefined;
      if ([overflowX, overflowY].includes("auto") || ["sticky", "fixed"].includes(position)) return { layer: at, clip };
      if (overflowX === "hidden") clip = cut(clip, at.getBoundingClientRect());
    }
    return { layer: page, clip };
  }

  const pieces = [];
  const walker = page.createTreeWalker(page.body, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const parent = node.parentElement;
    const place = node.data.trim() !== "" && styleOf(parent).visibility === "visible" && placeOf(parent);
    if (!place) continue;
    const range = page.createRange();
    range.selectNodeContents(node);
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      // A line's box is taller than its letters.
      const box = cut({ left, right, top: top + height / 5, bottom: bottom - height / 5 }, place.clip);
      const whole = parent.closest(".katex") ?? node;
      if (!isEmpty(box)) pieces.push({ box, layer: place.layer, whole, text: node.data.trim().slice(0, 40) });
    }
  }

  pieces.sort((a, b) => a.box.top - b.box.top);
  const found = [];
  for (const [at, one] of pieces.entries()) {
    for (let next = at + 1; pieces[next]?.box.top < one.box.bottom; next++) {
      const other = pieces[next];
      const isApart = one.layer !== other.layer || one.whole === other.whole || isEmpty(cut(one.box, other.box));
      if (!isApart) found.push(`“${one.text}” over “${other.text}”`);
    }
  }
  const { scrollWidth, clientWidth } = page.documentElement;
  return [...(scrollWidth > clientWidth ? [`the page is ${scrollWidth} px wide`] : []), ...found.slice(0, 8)];
}
