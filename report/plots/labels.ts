// Places each label of a scatter plot beside its point, clear of the marks and of the other labels.
import { FONT_SIZE, textWidth } from "./common.js";

/** Positions are in pixels. */
export interface Point {
  x: number;
  y: number;
}

export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export interface PlacedLabel {
  text: string;
  anchor: Point;
  /** This places the text's end that is nearest to the point, or its middle if it is right above or below. */
  x: number;
  y: number;
  textAnchor: "start" | "middle" | "end";
  /** A line from the point meets the label here, if the label is far enough away to need one. */
  leader: Point | undefined;
}

const DISTANCES = [8, 18, 30, 44, 60, 80, 104];
const DEGREES = [0, 180, -45, 45, -135, 135, -90, 90, -22, 22, -158, 158];

export const around = ({ x, y }: Point, halfWidth: number, halfHeight: number): Box => ({
  left: x - halfWidth,
  right: x + halfWidth,
  top: y - halfHeight,
  bottom: y + halfHeight,
});

const overlaps = (a: Box, b: Box): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const contains = (a: Box, b: Box): boolean =>
  a.left <= b.left && b.right <= a.right && a.top <= b.top && b.bottom <= a.bottom;

interface WantedLabel {
  text: string;
  anchor: Point;
  /** The point's mark is this much larger than others. */
  clearance?: number;
}

/** The nearest places come first. */
function candidates({ text, anchor, clearance = 0 }: WantedLabel): (PlacedLabel & { box: Box })[] {
  const [halfWidth, halfHeight] = [textWidth(text) / 2, FONT_SIZE / 2 + 1];
  return DISTANCES.flatMap((distance, ring) =>
    // A level line to a label would read as an interval.
    DEGREES.filter((degrees) => ring === 0 || degrees % 180 !== 0).map((degrees) => {
      const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
      const edge = { x: anchor.x + (distance + clearance) * cos, y: anchor.y + (distance + clearance) * sin };
      const side = Math.sign(Math.round(10 * cos));
      const middle = { x: edge.x + side * halfWidth, y: edge.y + (side === 0 ? sin * halfHeight : 0) };
      const textAnchor = side === 0 ? "middle" : side > 0 ? "start" : "end";
      const box = around(middle, halfWidth, halfHeight);
      return { text, anchor, x: edge.x, y: middle.y, textAnchor, leader: ring > 0 ? edge : undefined, box };
    }),
  );
}

/** A label that fits nowhere is left out, and the caller says so. */
export function placeLabels(wanted: WantedLabel[], obstacles: Box[], frame: Box): PlacedLabel[] {
  const taken = [...obstacles];
  return wanted.flatMap((label) => {
    const free = candidates(label).find(
      ({ box }) => contains(frame, box) && !taken.some((other) => overlaps(box, other)),
    );
    if (free) taken.push(free.box);
    return free ?? [];
  });
}
