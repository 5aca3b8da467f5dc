// Finds text that a reader cannot read in full. It runs in the page, so it uses nothing from outside itself.
// If the page has a frame, it looks at the frame.

/** Returns a sentence for each text that lies on another, or is cut off where nothing scrolls. */
export function unreadableText() {
  const { document, getComputedStyle } = window.document.querySelector("iframe")?.contentWindow ?? window;
  const SLACK = 1.5;
  const faults = [];
  const pieces = [];

  /** Gives what is seen of a box. A scroller hides some of it fairly, and anything else unfairly. */
  function visiblePart(box, element, words) {
    let { left, right, top, bottom } = box;
    for (let frame = element; frame; frame = frame.parentElement) {
      const { overflowX, overflowY } = getComputedStyle(frame);
      const isPage = frame === document.documentElement;
      if (overflowX === "visible" && !isPage) continue;
      const edge = isPage ? new DOMRect(0, -1e6, frame.clientWidth, 2e6) : frame.getBoundingClientRect();
      const scrolls = [overflowX, overflowY].some((overflow) => ["auto", "scroll"].includes(overflow));
      const beyond = Math.max(edge.left - left, right - edge.right, edge.top - top, bottom - edge.bottom);
      if (beyond > SLACK && !scrolls) faults.push(`"${words}" is cut off`);
      [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
      [top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
      if (right <= left || bottom <= top) return undefined;
    }
    return { left, right, top, bottom };
  }

  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode());) {
    const [element, words] = [node.parentElement, node.data.replaceAll("\u200b", "").trim().slice(0, 40)];
    // KaTeX writes each formula a second time, for screen readers alone.
    if (!words || !element.checkVisibility({ visibilityProperty: true }) || element.closest(".katex-mathml")) continue;
    const range = document.createRange();
    range.selectNodeContents(node);
    for (const { x, y, width, height } of range.getClientRects()) {
      // A line's box is taller than its letters.
      const seen = visiblePart(new DOMRect(x, y + height / 5, width, (3 * height) / 5), element, words);
      // A formula stacks its own parts, and a dock or a dialog lies over the page on a ground of its own.
      const [owner, layer] = [element.closest(".katex") ?? node, element.closest(".dock, .pinned, .roles, dialog")];
      if (seen) pieces.push({ ...seen, words, owner, layer });
    }
  }

  pieces.sort((one, other) => one.top - other.top);
  for (const [at, one] of pieces.entries()) {
    for (let next = at + 1; pieces[next]?.top < one.bottom - SLACK; next++) {
      const other = pieces[next];
      const shared = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      if (shared > SLACK && one.owner !== other.owner && one.layer === other.layer) {
        faults.push(`"${one.words}" lies on "${other.words}"`);
      }
    }
  }

  for (const { value, scrollWidth, clientWidth } of document.querySelectorAll("main input[type=text]")) {
    if (scrollWidth > clientWidth + SLACK) faults.push(`"${value}" is cut off in its field`);
  }
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) faults.push(`the page is ${scrollWidth} px wide`);
  return [...new Set(faults)];
}
