import { useCallback, useState, type RefCallback } from "react";

/** The width is in CSS pixels, and is 0 until the element is laid out. */
export function useWidth(): [RefCallback<HTMLElement>, number] {
  const [width, setWidth] = useState(0);
  const ref = useCallback((element: HTMLElement | null) => {
    if (!element) return;
    setWidth(element.clientWidth);
    // Drawing within the observer's own turn would make it report a loop.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => setWidth(element.clientWidth)));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [ref, width];
}

export const remInPixels = (): number => parseFloat(getComputedStyle(document.documentElement).fontSize);
