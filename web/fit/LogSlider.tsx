import type { JSX } from "react";
import { Slider } from "../ui/fields.js";

const STOPS_OF_A_DECADE = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8];

export interface Range {
  least: number;
  most: number;
}

/** Round numbers, and the value itself if it is not one. */
function stopsOf({ least, most }: Range, value: number): number[] {
  const stops = [value];
  for (let decade = Math.floor(Math.log10(least)); decade <= Math.log10(most); decade++) {
    stops.push(
      ...STOPS_OF_A_DECADE.map((stop) => Number(`${stop}e${decade}`)).filter((stop) => stop >= least && stop <= most),
    );
  }
  return [...new Set(stops)].sort((one, other) => one - other);
}

interface LogSliderProps {
  label: string;
  value: number;
  range: Range;
  format: (value: number) => string;
  onChange: (value: number) => void;
}

/** For a quantity that spans several powers of ten. */
export function LogSlider({ label, value, range, format, onChange }: LogSliderProps): JSX.Element {
  const stops = stopsOf(range, value);
  return (
    <Slider
      label={label}
      value={stops.indexOf(value)}
      most={stops.length - 1}
      text={format(value)}
      onChange={(at) => onChange(stops[at] ?? value)}
    />
  );
}
