// How figures are written, in the terminal and in the page alike.

/** The first formatter of a process takes 15 ms to make, so none is made on import. */
function formatter(options: Intl.NumberFormatOptions): (value: number) => string {
  let made: Intl.NumberFormat | undefined;
  return (value) => (made ??= new Intl.NumberFormat("en", options)).format(value);
}

const threeDigits = formatter({ minimumSignificantDigits: 3, maximumSignificantDigits: 3 });
const whole = formatter({ maximumFractionDigits: 0 });
export const formatTenths = formatter({ maximumFractionDigits: 1 });

export function formatMs(ms: number): string {
  const rounded = Number(ms.toPrecision(3));
  if (rounded >= 1000) return `${threeDigits(rounded / 1000)} s`;
  if (rounded >= 1) return `${threeDigits(rounded)} ms`;
  return rounded >= 0.001 ? `${threeDigits(rounded * 1000)} µs` : `${whole(rounded * 1e6)} ns`;
}

export function formatCount(count: number): string {
  return whole(count);
}

export function formatBytes(bytes: number): string {
  return `${whole(bytes)} B`;
}

export function plural(count: number, noun: string): string {
  return `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function formatOdds(soundnessBits: number): string {
  // The bits are rounded down, so that they never overstate.
  return `2^-${(Math.floor(10 * soundnessBits + 1e-9) / 10).toFixed(1)}`;
}

function withPrefix(value: number, unit: string): string {
  const [prefix, scale] = (
    [
      ["G", 1e9],
      ["M", 1e6],
      ["k", 1e3],
    ] as const
  ).find(([, size]) => value >= size) ?? ["", 1];
  return `${Number((value / scale).toPrecision(4))} ${prefix}${unit}`;
}

export const formatRate = (bitsPerSecond: number): string => withPrefix(bitsPerSecond, "bit/s");
export const formatClock = (hertz: number): string => withPrefix(hertz, "Hz");

/** Only a true 0 or 1 is written as 0% or 100%. */
export function formatPercentage(share: number): string {
  if (share > 0 && share < 1e-6) return "< 0.0001%";
  if (share < 1 && share >= 0.9995) return "> 99.9%";
  return `${(100 * share).toLocaleString("en", { maximumSignificantDigits: 3 })}%`;
}

/** A load is a share that may pass 1. One that does never shows as 100%, which would seem to fit. */
export const formatLoad = (load: number): string =>
  load > 1 ? `${whole(Math.max(101, 100 * load))}%` : formatPercentage(load);

/** A change is a share of any size, without its sign. */
export const formatChange = (share: number): string => `${Number((100 * Math.abs(share)).toPrecision(3))}%`;
