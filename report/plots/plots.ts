// The same plots for the page and for files.
import type { PlotName } from "../choices.js";
import type { Run } from "../runs.js";
import { methodParagraphs } from "../tables/results.js";
import { describeUses } from "../tables/side-by-side.js";
import { drawSizePlot, SIZE_PLOT_TITLE } from "./size.js";
import { markupOf, svgFile, type SizedFigure } from "./svg-file.js";
import { drawTimePlot, TIME_PLOT_TITLE } from "./time.js";

const PLOTS = {
  time: { title: TIME_PLOT_TITLE, draw: drawTimePlot },
  size: { title: SIZE_PLOT_TITLE, draw: drawSizePlot },
};

const MOST_PRINTED_METHODS = 3;

async function findDocument(): Promise<Document> {
  if (typeof document !== "undefined") return document;
  // This entry is one file, and asks for no native module.
  const { parseHTML } = await import("linkedom/worker");
  return parseHTML("<html></html>").document;
}

export async function drawFigure(title: string, drawIn: (document: Document) => SVGSVGElement): Promise<SizedFigure> {
  const svg = drawIn(await findDocument());
  const [width, height] = [Number(svg.getAttribute("width")), Number(svg.getAttribute("height"))];
  return { kind: "figure", title, svg: markupOf(svg), width, height };
}

export function drawFigures(runs: Run[], names: readonly PlotName[]): Promise<SizedFigure[]> {
  const plots = names.map((name) => PLOTS[name]);
  return Promise.all(plots.map(({ title, draw }) => drawFigure(title, (document) => draw(runs, { document }))));
}

export async function plotsFile(runs: Run[], names: readonly PlotName[], withCaption: boolean): Promise<string> {
  const methods = methodParagraphs(runs);
  const uses = describeUses(runs);
  const abridged = [
    `Each mark is of one of ${runs.length} runs, and none are pooled. This file's description gives each run's method.`,
    ...methods.slice(0, 1),
  ];
  const caption = methods.length > MOST_PRINTED_METHODS ? abridged : methods;
  return svgFile(await drawFigures(runs, names), withCaption ? [uses, ...caption] : [], [uses, ...methods]);
}
