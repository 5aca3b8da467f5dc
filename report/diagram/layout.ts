// Lays a transcript out as plain shapes, in pixels from the top left. SVG and TikZ only spell them out.
import type { ResultRow } from "../../bench/results/schema.js";
import { formatBytes, formatMs, plural } from "../../common/format.js";
import { oneLine } from "../../common/sheet/sheet.js";
import { wrap } from "../../common/wrap.js";
import type { Target } from "../../schemes/catalog/targets.js";
import type { StepRecord } from "../../workers/conductor.js";
import { messagesIn, outline, totalSize, type Entry, type PhaseOutline, type Stretch } from "../../workers/outline.js";
import type { Message, Transcript } from "../../workers/transcript.js";
import { partsOf, rowOfPhase, strokeOf } from "./parts.js";

/** Colours are six hex digits. */
export type Shape =
  | { kind: "box"; x: number; y: number; width: number; height: number; fill?: string; stroke?: string }
  | { kind: "line"; x: number; y: number; toX: number; toY: number; weight: number; colour: string; isDashed?: boolean }
  | { kind: "head"; points: [number, number][]; colour: string }
  | { kind: "text"; x: number; y: number; text: string; colour: string; anchor: Anchor; isBold: boolean };

type Anchor = "start" | "middle" | "end";

export interface Picture {
  title: string;
  width: number;
  height: number;
  shapes: Shape[];
}

export const FONT_SIZE = 11;

const [INK, MUTED, LINE, BAND, PAPER] = ["191b22", "5c606c", "c4c5c0", "f2f2ef", "ffffff"];
const ROLE_COLOURS = [
  ["ab450c", "f9f0ea"],
  ["2756c9", "ecf0fa"],
  ["8339b5", "f4edf8"],
  ["096b61", "e9f2f1"],
] as const;

const MARGIN = 10;
const LINE_HEIGHT = 14;
/** This width is generous for the sans-serif faces of both formats, since text cannot be measured here. */
const CHARACTER_WIDTH = 0.55 * FONT_SIZE;
const LANE = { least: 145, all: 380 };
/** In print four lanes fit a line of 122 mm, and a picture is at most 175 mm tall. */
const PAGE = { leastLane: 114, height: 680 };
const HEAD_LENGTH = 8;

const widthOf = (text: string): number => Math.ceil(text.length * CHARACTER_WIDTH);

class Sketch {
  readonly shapes: Shape[] = [];
  readonly width: number;
  y = MARGIN;
  readonly #roles: readonly string[];
  readonly #rows: readonly ResultRow[];
  readonly #lane: number;

  constructor(roles: readonly string[], rows: readonly ResultRow[], leastLane: number) {
    this.#roles = roles;
    this.#rows = rows;
    this.#lane = Math.max(leastLane, Math.round(LANE.all / roles.length));
    this.width = 2 * MARGIN + roles.length * this.#lane;
  }

  paragraph(text: string, colour: string, isBold = false): void {
    for (const line of wrap(oneLine(text), Math.floor((this.width - 2 * MARGIN) / CHARACTER_WIDTH))) {
      this.#text(line, MARGIN, (this.y += LINE_HEIGHT) - 3, { colour, anchor: "start", isBold });
    }
  }

  /** Draws the roles' names, and their lifelines behind whatever `draw` adds. */
  lifelines(draw: () => void): void {
    const top = (this.y += 8);
    for (const role of this.#roles) {
      const [x, width] = [this.#xOf(role), widthOf(role) + 24];
      this.shapes.push({ kind: "box", x: x - width / 2, y: top, width, height: 20, fill: this.#coloursOf(role)[0] });
      this.#text(role, x, top + 14, { colour: PAPER, isBold: true });
    }
    this.y += 22;
    draw();
    const down = { kind: "line", y: top, toY: this.y, weight: 1, colour: LINE } as const;
    this.shapes.unshift(...this.#roles.map((role) => ({ ...down, x: this.#xOf(role), toX: this.#xOf(role) })));
    this.y += 6;
  }

  /** Draws these stretches of a phase, under the totals of all of it. */
  phase({ phase, stretches }: PhaseOutline, shown: Stretch[]): void {
    const size = totalSize(messagesIn(stretches.flatMap(({ rounds }) => rounds.flat())));
    const row = rowOfPhase(this.#rows, phase);
    const totals = [size > 0 && formatBytes(size), row?.belowResolution === false && formatMs(row.meanMs)];
    const y = this.y + 4;
    this.#band(y, 18, { fill: BAND });
    this.#text(shown[0] === stretches[0] ? phase : `${phase}, continued`, MARGIN + 6, y + 13, {
      anchor: "start",
      isBold: true,
    });
    this.#text(totals.filter(Boolean).join(", "), this.width - MARGIN - 6, y + 13, { anchor: "end" });
    this.y = y + 22;
    for (const stretch of shown) this.#stretch(stretch);
  }

  /** Draws the first of several rounds, but the last of several attempts, which is the one that went through. */
  #stretch({ unit, rounds }: Stretch): void {
    if (rounds.length === 1) return this.#entries(rounds.flat());
    const all = `${plural(rounds.length, unit)} (${formatBytes(totalSize(messagesIn(rounds.flat())))} in all)`;
    const top = this.y + 10;
    this.y += 20;
    this.#entries(rounds.at(unit === "round" ? 0 : -1) ?? []);
    this.#band(top, this.y - top, { stroke: MUTED });
    this.#label(`${unit === "round" ? "first" : "last"} of ${all}`, this.width / 2, top + 4, MUTED);
    this.y += 6;
  }

  #entries(entries: Entry[]): void {
    for (const entry of entries) {
      if (entry.kind === "message") this.#arrow(entry.message);
      else this.#work(entry.step);
    }
  }

  #arrow({ from, to, name, size }: Message): void {
    const [x, tip, weight, colour] = [this.#xOf(from), this.#xOf(to), strokeOf(size), this.#coloursOf(from)[0]];
    const toX = tip - Math.sign(tip - x) * HEAD_LENGTH;
    const [y, spread] = [this.y + 18 + weight / 2, 3 + weight / 2];
    this.#label(`${name}, ${formatBytes(size)}`, (x + tip) / 2, this.y + 11, INK);
    this.shapes.push({ kind: "line", x, y, toX, toY: y, weight, colour, isDashed: size === 0 });
    this.shapes.push({
      kind: "head",
      colour,
      points: [
        [tip, y],
        [toX, y - spread],
        [toX, y + spread],
      ],
    });
    this.y = y + spread + 2;
  }

  #work(step: StepRecord): void {
    const room = Math.floor((this.#lane - 4) / CHARACTER_WIDTH);
    const lines = partsOf(step, this.#rows).flatMap(({ name, time }) => {
      const together = time ? `${name}, ${time}` : name;
      return together.length <= room ? [together] : [...wrap(oneLine(name), room), ...(time ? [time] : [])];
    });
    const [stroke, fill] = this.#coloursOf(step.role);
    const [x, width] = [this.#xOf(step.role), Math.max(0, ...lines.map(widthOf)) + 12];
    const height = lines.length * LINE_HEIGHT + 4;
    this.shapes.push({ kind: "box", x: x - width / 2, y: this.y, width, height, fill, stroke });
    lines.forEach((line, at) => this.#text(line, x, this.y + 13 + at * LINE_HEIGHT));
    this.y += height + 4;
  }

  /** A band is a box from margin to margin. */
  #band(y: number, height: number, style: { fill?: string; stroke?: string }): void {
    this.shapes.push({ kind: "box", x: MARGIN, y, width: this.width - 2 * MARGIN, height, ...style });
  }

  /** A label is text on a patch of paper, which hides the lines behind it. */
  #label(text: string, middle: number, y: number, colour: string): void {
    const width = widthOf(text) + 4;
    const x = Math.max(width / 2, Math.min(middle, this.width - width / 2));
    this.shapes.push({ kind: "box", x: x - width / 2, y: y - 10, width, height: LINE_HEIGHT, fill: PAPER });
    this.#text(text, x, y, { colour });
  }

  #text(text: string, x: number, y: number, style: { colour?: string; anchor?: Anchor; isBold?: boolean } = {}): void {
    if (text !== "")
      this.shapes.push({ kind: "text", x, y, text, colour: INK, anchor: "middle", isBold: false, ...style });
  }

  #xOf(role: string): number {
    return MARGIN + (this.#roles.indexOf(role) + 0.5) * this.#lane;
  }

  #coloursOf(role: string): readonly [string, string] {
    return ROLE_COLOURS[this.#roles.indexOf(role)] ?? [MUTED, BAND];
  }
}

export interface Captions {
  title: string;
  notes: string[];
}

/** What a picture has of one phase. */
interface Piece {
  whole: PhaseOutline;
  shown: Stretch[];
}

/** In print, the diagram is split into pictures that each fit a page: between phases, and within one that is too tall. */
export function layOut(
  target: Target,
  transcript: Transcript,
  rows: readonly ResultRow[],
  { title, notes }: Captions,
  isForPrint = false,
): Picture[] {
  function draw(pieces: Piece[], heading: string, endnotes: string[]): Picture {
    const sketch = new Sketch(target.scheme.roles, rows, isForPrint ? PAGE.leastLane : LANE.least);
    sketch.paragraph(heading, INK, true);
    sketch.lifelines(() => pieces.forEach(({ whole, shown }) => sketch.phase(whole, shown)));
    for (const note of endnotes) sketch.paragraph(note, MUTED);
    return { title: heading, width: sketch.width, height: Math.ceil(sketch.y + MARGIN), shapes: sketch.shapes };
  }
  const continued = `${title}, continued`;
  const fits = (pieces: Piece[]): boolean => !isForPrint || draw(pieces, continued, notes).height <= PAGE.height;

  const pieces = outline(transcript, target.phases).flatMap((whole) =>
    fill(whole.stretches, (shown) => fits([{ whole, shown }])).map((shown) => ({ whole, shown })),
  );
  const pages = fill(pieces, fits);
  return pages.map((page, at) => draw(page, at === 0 ? title : continued, at === pages.length - 1 ? notes : []));
}

/** Cuts a list into runs that are as long as will fit. */
function fill<Item>(items: Item[], fits: (run: Item[]) => boolean): Item[][] {
  let run: Item[] = [];
  const runs = [run];
  for (const item of items) {
    if (run.length > 0 && !fits([...run, item])) runs.push((run = []));
    run.push(item);
  }
  return runs;
}
