// Figure 1 of Boorghany and Jalili: each protocol's time, split into reader, card and link.
import * as Plot from "@observablehq/plot";
import { groupBy } from "../../common/collections.js";
import { formatMs } from "../../common/format.js";
import { figures, words } from "../../common/sheet/blocks.js";
import type { Block, Table } from "../../common/sheet/sheet.js";
import { DEFAULT_WIDTH, draw, INK, textWidth } from "../plots/common.js";
import { legend } from "../plots/legend.js";
import { drawFigure } from "../plots/plots.js";
import { compactTable } from "../tables/layout.js";
import { inOurUnits } from "./cells.js";
import type { ComparedPaper, ComparedRow } from "./comparison.js";
import { isOnAvr, linkOf } from "./lattice.js";

const TITLE = "Figure 1: where a protocol's time goes";

const PARTS = ["reader", "card", "link"] as const;
const SHADES = { reader: 1, card: 0.45, link: 0.1 };
const ROW_HEIGHT = 20;

interface Bar extends Record<(typeof PARTS)[number], number> {
  scheme: string;
  setting: string;
}

const totalOf = ({ reader, card, link }: Bar): number => reader + card + link;

/** As in the paper, the AVR borrows the contact link. */
function barsOfScheme(rows: ComparedRow[]): Bar[] {
  const withRole = (role: string): ComparedRow[] => rows.filter(({ published }) => published.role === role);
  const quoted = ({ published }: ComparedRow): number => inOurUnits(published).value;
  const [reader] = withRole("reader");
  return withRole("card").flatMap((card) => {
    const link = withRole("link").find(({ published }) => linkOf(published) === linkOf(card.published));
    if (!reader || !link) return [];
    const { scheme } = card.published;
    const setting = isOnAvr(card.published) ? "AVR, quoted" : `Java Card, ${linkOf(card.published)}, quoted`;
    const theirs = { scheme, setting, reader: quoted(reader), card: quoted(card), link: quoted(link) };
    if (!isOnAvr(card.published) || !reader.ours || !card.ours || !link.ours) return [theirs];
    const times = { reader: reader.ours.value, card: card.ours.value, link: link.ours.value };
    return [theirs, { scheme, setting: "AVR, emulated here", ...times }];
  });
}

function tableOf(title: string, bars: Bar[][]): Table {
  const timesOf = (bar: Bar): string[] => [bar.reader, bar.card, bar.link, totalOf(bar)].map(formatMs);
  const groups = bars.map((own) => ({ title: own[0]?.scheme, rows: own.map((bar) => [bar.setting, ...timesOf(bar)]) }));
  return compactTable(title, [...words("Setting"), ...figures("Reader", "Card", "Link", "Sum")], groups, [
    "In an emulated row the reader is measured on this machine, and the contact link is modelled.",
  ]);
}

/** The totals span three powers of ten, so the bars show shares. */
function drawBars(bars: Bar[], document: Document): SVGSVGElement {
  const labelOf = ({ scheme, setting }: Bar): string => `${scheme}: ${setting}`;
  const marginLeft = 16 + Math.max(...bars.map((bar) => textWidth(labelOf(bar))));
  const items = PARTS.map((text) => ({ text, symbol: "square" as const, fillOpacity: SHADES[text] }));
  const { marks, marginTop } = legend(items, DEFAULT_WIDTH, marginLeft);
  const pieces = bars.flatMap((bar) =>
    PARTS.map((part) => ({ y: labelOf(bar), x: (100 * bar[part]) / totalOf(bar), shade: SHADES[part] })),
  );
  return draw({
    document,
    ariaLabel: TITLE,
    width: DEFAULT_WIDTH,
    height: marginTop + bars.length * ROW_HEIGHT + 42,
    ...{ marginTop, marginLeft, marginRight: 64, marginBottom: 42 },
    x: { domain: [0, 100], label: "Share of the whole (%)", labelAnchor: "center", labelArrow: "none" },
    y: { domain: bars.map(labelOf), label: null, tickSize: 0 },
    opacity: { domain: [0, 1] },
    marks: [
      Plot.barX(pieces, { x: "x", y: "y", fill: INK, fillOpacity: "shade", stroke: INK, strokeWidth: 0.5 }),
      Plot.text(bars, { y: labelOf, x: 100, dx: 8, textAnchor: "start", text: (bar: Bar) => formatMs(totalOf(bar)) }),
      ...marks,
    ],
  });
}

export async function figureOne({ citation, tables }: ComparedPaper): Promise<Block[]> {
  const rows = tables.find(({ name }) => name === "Table 2")?.rows ?? [];
  const bars = [...groupBy(rows, ({ published }) => published.scheme).values()].map(barsOfScheme);
  const figure = await drawFigure(TITLE, (document) => drawBars(bars.flat(), document));
  return [tableOf(`${citation}, ${TITLE}`, bars), figure];
}
