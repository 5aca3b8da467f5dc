import { plot, type PlotOptions } from "@observablehq/plot";
import { useCallback, type JSX } from "react";
import { Chart } from "../../ui/Chart.js";

const FRAME = { height: 250, marginTop: 28, marginBottom: 42 };

export function Plotted({ summary, options }: { summary: string; options: PlotOptions }): JSX.Element {
  const draw = useCallback((width: number) => Promise.resolve(plot({ ...FRAME, width, ...options })), [options]);
  return <Chart label={summary} draw={draw} />;
}
