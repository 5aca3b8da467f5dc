// Every target of a `fit` on one scale, against the line that it must not cross.
import * as Plot from "@observablehq/plot";
import { unique } from "../../common/collections.js";
import { LOG_SCALE, logAxis, PIXELS_PER_TICK } from "./axes.js";
import { DOT, draw, INK, textWidth } from "./common.js";
import { legend, shapeAt, shortLabel } from "./legend.js";

export interface VerdictRow {
  name: string;
  /** The remark stands at the right. It gives the verdict in words. */
  remark: string;
  /** The bar ends here. A target that cannot run has none. */
  value: number | null;
  isLowerBound: boolean;
  fits: boolean;
  parts: { name: string; value: number }[];
}

export interface VerdictScale {
  title: string;
  label: string;
  limit: number;
  formatTick: (value: number) => string;
}

const ROW_HEIGHT = 18;
const MARGIN_BOTTOM = 36;

/** A part that is this many times below the limit decides nothing, and would squeeze the axis. */
const NEGLIGIBLE = 1e4;

const COLOURS = { fits: "#11632f", misses: "#a81818" };

export function drawVerdicts(
  rows: VerdictRow[],
  scale: VerdictScale,
  width: number,
  document: Document,
): SVGSVGElement {
  const { title, label, limit, formatTick } = scale;
  const bars = rows.flatMap(({ value, ...row }, at) => (value ? [{ ...row, value, y: at + 0.5 }] : []));
  const least = Math.min(limit / NEGLIGIBLE, ...bars.map(({ value }) => value));
  const points = bars.flatMap(({ parts, y }) =>
    parts.filter(({ value }) => value >= least).map((part) => ({ ...part, y })),
  );
  const names = unique(points.map(({ name }) => name));
  const styleOf = (name: string): { symbol: Plot.SymbolName; fillOpacity: number } => ({
    symbol: shapeAt(names.indexOf(name)),
    fillOpacity: names.indexOf(name) % 2 === 0 ? 1 : 0,
  });

  const marginFor = (texts: string[]): number => 12 + Math.max(0, ...texts.map(textWidth));
  const marginLeft = marginFor(rows.map(({ name }) => shortLabel(name)));
  const marginRight = marginFor(rows.map(({ remark }) => remark));
  const values = [limit, ...[...bars, ...points].map(({ value }) => value)];
  const axis = logAxis(values, (width - marginLeft - marginRight) / PIXELS_PER_TICK);
  const key = legend(
    names.map((name) => ({ text: name, ...styleOf(name) })),
    width,
    marginLeft,
  );
  const middle = (_: VerdictRow, at: number): number => at + 0.5;
  const colourOf = ({ fits, value }: VerdictRow): string => {
    if (fits) return COLOURS.fits;
    return (value ?? 0) > limit ? COLOURS.misses : INK;
  };

  return draw({
    document,
    ariaLabel: title,
    width,
    height: key.marginTop + rows.length * ROW_HEIGHT + MARGIN_BOTTOM,
    marginTop: key.marginTop,
    marginLeft,
    marginRight,
    marginBottom: MARGIN_BOTTOM,
    x: { ...axis, ...LOG_SCALE, tickFormat: formatTick, label },
    y: { axis: null, domain: [rows.length, 0] },
    color: { type: "identity" },
    marks: [
      Plot.rect(bars, {
        x1: axis.domain[0],
        x2: "value",
        y1: ({ y }: { y: number }) => y - 0.35,
        y2: ({ y }: { y: number }) => y + 0.35,
        fill: colourOf,
        fillOpacity: ({ isLowerBound }: VerdictRow) => (isLowerBound ? 0 : 0.25),
        stroke: colourOf,
        strokeWidth: 0.6,
      }),
      Plot.ruleX([limit], { stroke: INK, strokeWidth: 2 }),
      Plot.text(rows, {
        y: middle,
        text: ({ name }: VerdictRow) => shortLabel(name),
        frameAnchor: "left",
        textAnchor: "end",
        dx: -8,
      }),
      Plot.text(rows, { y: middle, text: "remark", fill: colourOf, frameAnchor: "right", textAnchor: "start", dx: 8 }),
      ...names.map((name) =>
        Plot.dot(
          points.filter((point) => point.name === name),
          { ...DOT, ...styleOf(name), r: 2.8, x: "value", y: "y" },
        ),
      ),
      ...key.marks,
    ],
  });
}
