import { useEffect, useRef, useState, type JSX } from "react";
import { messageOf } from "../../common/errors.js";
import { Problem } from "./Notice.js";
import { useWidth } from "./width.js";

interface ChartProps {
  /** The label says in words what the chart shows. */
  label: string;
  /** The chart is redrawn when `draw` or the width changes, so keep `draw` in useCallback. */
  draw: (width: number) => Promise<SVGElement | HTMLElement>;
  /** A chart that needs more room than it has scrolls sideways. */
  leastWidth?: number;
}

export function Chart({ label, draw, leastWidth = 0 }: ChartProps): JSX.Element {
  const [measure, width] = useWidth();
  const holder = useRef<HTMLDivElement>(null);
  const [problem, setProblem] = useState<string>();

  useEffect(() => {
    if (width === 0) return;
    let isWanted = true;
    // Each chart is drawn in a task of its own, so that several do not add up to a stall.
    const turn = new Promise((resolve) => setTimeout(resolve));
    turn
      .then(() => draw(Math.max(width, leastWidth)))
      .then(
        (chart) => {
          if (!isWanted) return;
          // The policy forbids Plot's own style sheet. The labels of its marks mean nothing on their own.
          for (const sheet of chart.querySelectorAll("style")) sheet.remove();
          chart.setAttribute("aria-hidden", "true");
          holder.current?.replaceChildren(chart);
          setProblem(undefined);
        },
        (error: unknown) => isWanted && setProblem(messageOf(error)),
      );
    return () => void (isWanted = false);
  }, [draw, width, leastWidth]);

  return (
    <div ref={measure}>
      <div
        ref={holder}
        className="chart scroller"
        role="img"
        aria-label={label}
        tabIndex={width < leastWidth ? 0 : undefined}
      />
      {problem && <Problem>The chart could not be drawn: {problem}</Problem>}
    </div>
  );
}
