// The plots for pdfLaTeX, at 8 pt and in one ink. Marks are given as data, so that an author can restyle them.
import { groupBy, unique } from "../../common/collections.js";
import {
  FONT,
  labeller,
  latexFile,
  pointsOf as widthInPoints,
  type PrintStyle,
} from "../../common/sheet/latex-file.js";
import { escapeLatex, printedWidthOf } from "../../common/sheet/latex-text.js";
import type { PlotName } from "../choices.js";
import { asidesOf } from "../print.js";
import type { Run } from "../runs.js";
import { describeUses } from "../tables/side-by-side.js";
import { decadesOf, formatBytesTick, formatTimeTick, logAxis, type LogAxis } from "./axes.js";
import { FONT_SIZE } from "./common.js";
import type { Point } from "./labels.js";
import { shortLabel } from "./legend.js";
import { BYTES_AXIS, COSTS, FILLS, fillsIn, layOutSizes, marksOf, SIZE_PLOT_TITLE } from "./size-layout.js";
import { pointsOf, rolesIn, rowsOf, TIME_AXIS, TIME_PLOT_TITLE, totalOf } from "./time-layout.js";

/** The labels are placed in the pixels of an SVG, whose font then comes to 8 pt. All other lengths are in points. */
const POINTS_PER_PIXEL = 8 / FONT_SIZE;
const DIGIT = 4.25;
const SIZE_FRAME = { left: 50, right: 16, height: 220 };
const TIME_FRAME = { names: 0.34, right: 44, row: 22, mostRows: 18 };
const LEAST_TICK_ROOM = 29;

const SHAPES = ["*", "square*", "triangle*", "diamond*", "pentagon*", "oplus*", "otimes*"];
const ANCHORS = { start: "west", middle: "center", end: "east" };

interface Picture {
  code: string;
  remarks: string[];
}

const short = (value: number): number => Number(value.toPrecision(5));
const pt = (length: number): string => `${length.toFixed(1)}pt`;

/** A mark is filled with grey, since transparency is lost in some printers' workflows. */
const markOf = (shape: string | undefined, fill: number): string =>
  `only marks, mark=${shape}, mark size=2.2pt, mark options={draw=black, fill=black!${100 * fill}}`;
const shapeAt = (index: number): string | undefined => SHAPES[index % SHAPES.length];

function axisOptions(
  name: "x" | "y",
  { domain, ticks }: LogAxis,
  format: (value: number) => string,
  title: string,
): string {
  const labels = ticks.map((tick) => `{${escapeLatex(format(tick))}}`).join(",");
  const range = `${name}min=${short(domain[0])}, ${name}max=${short(domain[1])}`;
  return `${name}mode=log, ${range}, ${name}majorgrids, ${name}label={${title}},\n  ${name}tick={${ticks.join(",")}}, ${name}ticklabels={${labels}}`;
}

function timeAxis(axis: LogAxis, title: string, width: number): string {
  const isCrowded = width / decadesOf(axis) < LEAST_TICK_ROOM;
  return axisOptions("x", axis, formatTimeTick, title) + (isCrowded ? ", xticklabel style={rotate=90}" : "");
}

/** Each mark has its interval as an error bar. */
function series(mark: string, points: { ms: number; low: number; high: number; y: number }[]): string {
  const rows = points.map(
    ({ ms, low, high, y }) => `  (${short(ms)},${short(y)}) -= (${short(ms - low)},0) += (${short(high - ms)},0)`,
  );
  const bars = "error bars/.cd, x dir=both, x explicit, error mark=none";
  return [`\\addplot[${mark}, forget plot, ${bars}] coordinates {`, ...rows, "};"].join("\n");
}

/** The legend lies above the frame, ends at its right edge, and has as many columns as fit into `room`. */
function picture(options: string[], legend: [mark: string, text: string][], room: number, body: string[]): string {
  const texts = legend.map(([, text]) => shortLabel(text));
  const widest = DIGIT * Math.max(0, ...texts.map(printedWidthOf)) + 20;
  const all = [
    "compat=1.9, scale only axis, clip=false, tick align=outside, tick pos=left, grid style={black!15}",
    ...options,
    `legend columns=${Math.max(1, Math.floor(room / widest))}, legend cell align=left`,
    "legend style={at={(1,1)}, anchor=south east, yshift=2pt, draw=none, inner sep=1pt, column sep=3pt}",
  ];
  return [
    `\\begin{tikzpicture}[font=${FONT}]`,
    `\\pgfplotsset{${all[0]}}`,
    `\\begin{axis}[\n  ${all.slice(1).join(",\n  ")}]`,
    ...legend.map(([mark], at) => `\\addlegendimage{${mark}}\\addlegendentry{{${escapeLatex(texts[at] ?? "")}}}`),
    ...body,
    "\\end{axis}",
    "\\end{tikzpicture}",
  ].join("\n");
}

function sizePictures(runs: Run[], whole: number): Picture[] {
  const [width, { height }] = [whole - SIZE_FRAME.left - SIZE_FRAME.right, SIZE_FRAME];
  const marks = marksOf(runs);
  const kinds = unique(marks.map(({ kind }) => kind));
  const frame = { left: 0, top: 0, right: width / POINTS_PER_PIXEL, bottom: height / POINTS_PER_PIXEL };
  const { x, y, byCost, labels, remarks } = layOutSizes(runs, marks, frame);
  const at = (point: Point): string =>
    `(rel axis cs:${(point.x / frame.right).toFixed(4)},${(1 - point.y / frame.bottom).toFixed(4)})`;
  const joined = [...groupBy(byCost, ({ label }) => label).values()].filter(({ length }) => length > 1);
  const body = [
    ...joined.map(
      (own) =>
        `\\draw[dotted] ${own.map(({ cost, bytes }) => `(axis cs:${short(cost)},${short(bytes)})`).join(" -- ")};`,
    ),
    ...labels.flatMap(({ anchor, leader }) => (leader ? `\\draw[black!50] ${at(anchor)} -- ${at(leader)};` : [])),
    ...[...groupBy(marks, ({ kind, level }) => `${kinds.indexOf(kind)} ${level}`).values()].map((own) =>
      series(
        markOf(shapeAt(kinds.indexOf(own[0].kind)), FILLS[own[0].level].fillOpacity),
        own.map((mark) => ({ ...mark, ms: mark.cost, y: mark.bytes })),
      ),
    ),
    ...labels.map(
      (label) =>
        `\\node[anchor=${ANCHORS[label.textAnchor]}, inner sep=0pt] at ${at(label)} {${escapeLatex(label.text)}};`,
    ),
  ];
  const options = [
    `width=${pt(width)}, height=${pt(height)}`,
    timeAxis(x, COSTS.time.axis, width),
    axisOptions("y", y, formatBytesTick, BYTES_AXIS),
  ];
  const legend = [
    ...(kinds.length > 1 ? kinds : []).map((kind, index): [string, string] => [markOf(shapeAt(index), 1), kind]),
    ...fillsIn(marks).map(({ fillOpacity, text }): [string, string] => [markOf(shapeAt(0), fillOpacity), text]),
  ];
  return [{ code: picture(options, legend, width, body), remarks }];
}

/** Many rows are continued in further pictures, on the same axis. */
function timePictures(runs: Run[], whole: number): Picture[] {
  const all = rowsOf(runs);
  const roles = rolesIn(all);
  const namesWidth = TIME_FRAME.names * whole;
  const width = whole - namesWidth - TIME_FRAME.right - 8;
  const axis = logAxis(
    pointsOf(all).flatMap(({ low, high }) => [low, high]),
    width / (LEAST_TICK_ROOM + 8),
  );
  const legend = roles.map((role, at): [string, string] => [markOf(shapeAt(at), at % 2 === 0 ? 1 : 0), role]);
  const fitted = (text: string): string => escapeLatex(shortened(text, namesWidth / DIGIT));
  const pages = Math.ceil(all.length / TIME_FRAME.mostRows);
  const startOf = (page: number): number => Math.ceil((page * all.length) / pages);
  return Array.from({ length: pages }, (_, page) => {
    const rows = all.slice(startOf(page), startOf(page + 1));
    const beside = (side: number, row: number): string =>
      `(axis description cs:${side},${short(1 - (row + 0.5) / rows.length)})`;
    const points = groupBy(pointsOf(rows), ({ role }) => role);
    const body = [
      ...rows.flatMap((row, at) => [
        `\\node[anchor=east, align=right] at ${beside(0, at)} {${fitted(row.name)}\\\\{}\\textit{${fitted(row.remark)}}};`,
        `\\node[anchor=west] at ${beside(1, at)} {${escapeLatex(totalOf(row))}};`,
      ]),
      "\\node[anchor=south west] at (axis description cs:1,1) {\\textit{all roles}};",
      ...legend.flatMap(([mark, role]) => (points.has(role) ? series(mark, points.get(role) ?? []) : [])),
    ];
    const options = [
      `width=${pt(width)}, height=${pt(TIME_FRAME.row * rows.length)}`,
      timeAxis(axis, TIME_AXIS, width),
      `ymin=0, ymax=${rows.length}, y dir=reverse, ytick={${[...rows.keys()].join(",")}}, yticklabels={}, ymajorgrids, ytick style={draw=none}`,
    ];
    return { code: picture(options, legend, width + namesWidth, body), remarks: [] };
  });
}

/** Cuts a text in the middle until it is at most `digits` wide. */
function shortened(text: string, digits: number): string {
  const characters = [...text];
  for (let half = Math.floor(characters.length / 2); half > 0 && printedWidthOf(text) > digits; half--) {
    text = [...characters.slice(0, half), "…", ...characters.slice(-half)].join("");
  }
  return text;
}

const PLOTS = {
  time: { title: TIME_PLOT_TITLE, draw: timePictures },
  size: { title: SIZE_PLOT_TITLE, draw: sizePictures },
};

/** Without a caption, each plot is a bare picture, for a figure of the author's own. */
export function pgfplotsFile(runs: Run[], names: readonly PlotName[], withCaption: boolean, style: PrintStyle): string {
  const labelFor = labeller("fig", style);
  const parts = names.flatMap((name) =>
    PLOTS[name].draw(runs, widthInPoints(style)).map(({ code, remarks }) => {
      const caption = escapeLatex([PLOTS[name].title, ...remarks, describeUses(runs)].join(". "));
      if (!withCaption) return `% ${caption}\n\\noindent${code}`;
      return [
        "\\begin{figure}[!htbp]",
        "\\centering",
        code,
        `\\caption{${caption}}\\label{${labelFor(name)}}`,
        "\\end{figure}",
      ].join("\n");
    }),
  );
  return latexFile(["pgfplots"], parts, asidesOf(runs));
}
