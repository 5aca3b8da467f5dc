import { useState, type JSX } from "react";
import { unique } from "../../common/collections.js";
import { messageOf } from "../../common/errors.js";
import { unambiguous } from "../../common/quantities.js";
import { LINKS } from "../../sizing/links/presets.js";
import type { ViewState } from "../shell/address.js";
import { TextField } from "../ui/controls.js";
import { QUANTITIES, type Quantity } from "./question.js";

const STOPS_OF_A_DECADE = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8];

/** A quantity spans several powers of ten, so its slider stops at round numbers. */
function roundNumbers(least: number, most: number): number[] {
  const decades = Array.from({ length: Math.floor(Math.log10(most)) + 1 }, (_, decade) => decade);
  const all = decades.flatMap((decade) => STOPS_OF_A_DECADE.map((stop) => Number(`${stop}e${decade}`)));
  return all.filter((stop) => stop >= least && stop <= most);
}

const CONTACTLESS_RATES = [106e3, 212e3, 424e3, 848e3];

const STOPS: Record<Quantity, number[]> = {
  budget: roundNumbers(1, 60_000),
  rate: [...roundNumbers(8000, 1e9), ...CONTACTLESS_RATES, ...LINKS.map(({ bitsPerSecond }) => bitsPerSecond)],
  clock: roundNumbers(1e6, 2e8),
  ram: Array.from({ length: 20 }, (_, power) => 1024 << power),
  senders: roundNumbers(1, 10_000).filter(Number.isInteger),
  messages: roundNumbers(1, 100),
};

interface QuantityFieldProps {
  name: Quantity;
  value: number;
  /** The slider also stops at the value that the link or the device has of its own. */
  own?: number | null;
  most?: number | null;
  /** This is what is wrong with the value in the address. */
  problem: string | undefined;
  state: ViewState;
}

/** A value can be typed as on the command line, or slid. */
export function QuantityField({ name, value, own, most, problem, state }: QuantityFieldProps): JSX.Element {
  const { label, parse, format } = QUANTITIES[name];
  const [typo, setTypo] = useState<string>();
  const stops = unique([...STOPS[name], own ?? value, value])
    .filter((stop) => stop <= (most ?? Infinity))
    .sort((one, other) => one - other);
  const text = unambiguous(format(value));

  function take(read: () => number): void {
    try {
      state.set({ [name]: unambiguous(`${read()}`) });
      setTypo(undefined);
    } catch (error) {
      setTypo(messageOf(error));
    }
  }

  return (
    <div className="quantity">
      <TextField label={label} value={text} problem={typo ?? problem} onChange={(typed) => take(() => parse(typed))} />
      <input
        type="range"
        max={stops.length - 1}
        value={stops.indexOf(value)}
        aria-label={label}
        aria-valuetext={text}
        onChange={(event) => take(() => stops[event.target.valueAsNumber] ?? value)}
      />
    </div>
  );
}
