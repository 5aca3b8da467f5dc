import * as Plot from "@observablehq/plot";
import { formatCount } from "../../common/format.js";

export interface Odds {
  rounds: number;
  predicted: number;
  runs: number;
  wins: number;
}

/** Wilson's 95% interval stays sensible for a handful of wins. */
function interval({ wins, runs }: Odds): [number, number] {
  const z = 1.96;
  const spread = z * Math.sqrt((wins * (runs - wins)) / runs + z ** 2 / 4);
  const bound = (sign: number): number => (wins + z ** 2 / 2 + sign * spread) / (runs + z ** 2);
  return [bound(-1), bound(1)];
}

/** Plots a cheat's share of wins against the number of rounds. On this scale theory is a straight line. */
export function oddsPlot(odds: readonly Odds[], floor: number, width: number): SVGElement | HTMLElement {
  const seen = odds.filter(({ wins }) => wins > 0);
  const decades = [1, 0.1, 0.01, 0.001].filter((share) => share >= floor);
  const colour = "var(--colour-0)";
  return Plot.plot({
    width,
    height: 320,
    style: { fontSize: "12px" },
    marginLeft: 72,
    marginBottom: 40,
    x: { label: "Rounds", labelAnchor: "center", labelArrow: false, type: "point", tickSize: 0 },
    y: {
      type: "log",
      domain: [floor, 1],
      clamp: true,
      label: null,
      ticks: decades,
      tickSize: 0,
      tickFormat: (share: number) => (share === 1 ? "always" : `1 in ${formatCount(1 / share)}`),
    },
    marks: [
      Plot.gridY(decades),
      Plot.line(odds, { x: "rounds", y: "predicted", stroke: "var(--colour-1)", strokeWidth: 1.5 }),
      Plot.ruleX(seen, {
        x: "rounds",
        y1: (one: Odds) => interval(one)[0],
        y2: (one: Odds) => interval(one)[1],
        stroke: colour,
      }),
      Plot.dot(seen, { x: "rounds", y: ({ wins, runs }: Odds) => wins / runs, fill: colour, r: 4 }),
    ],
  });
}
