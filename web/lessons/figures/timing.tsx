// Three ways in which naive timing misleads, each on real runs.
import { binX, dot, rectY, ruleX, ruleY, type PlotOptions } from "@observablehq/plot";
import { useState, type JSX } from "react";
import { max, mean, median, min, quantile } from "simple-statistics";
import { formatMs } from "../../../common/format.js";
import { Segments } from "../../ui/controls.js";
import { inTurn } from "../../ui/measurement.js";
import { useLongWork, type LongWork } from "../../ui/task.js";
import { useSeed } from "../context.js";
import { Readings, Starter } from "./long-figure.js";
import { Plotted } from "./Plotted.js";
import type { WatchedRun } from "./watch-runs.js";
import { withLessonWorker } from "./worker.js";

/** More dots would melt into two lines. */
const PLOTTED_RUNS = 60;

const TICKS = { "1": "1 ms", "4": "4 ms", "16": "16 ms" };

const showMs = (ms: number): string => (ms === 0 ? "0 ms" : formatMs(ms));

function useRuns(target: string, count: number): LongWork<WatchedRun[], never> {
  const seed = useSeed();
  return useLongWork((signal) =>
    inTurn(signal, () => withLessonWorker(signal, (worker) => worker.call("watchRuns", target, seed, count))),
  );
}

function timesPlot(times: number[], label: string): PlotOptions {
  return {
    x: { label: "Run" },
    y: { label, zero: true, grid: true, nice: true },
    marks: [ruleY([0]), dot(times, { x: (_, at) => at + 1, y: (ms: number) => ms, fill: "var(--accent)", r: 2.5 })],
  };
}

export function WarmUp(): JSX.Element {
  const work = useRuns("stern/modern-1280", 50);
  const times = work.value?.map(({ startMs, endMs }) => endMs - startMs);
  return (
    <div className="stack">
      <Starter work={work} action="Time 50 runs" label="Timing…" />
      {times && <Plotted summary="The time of each run, in order." options={timesPlot(times, "ms, measured")} />}
      {times && (
        <Readings
          readings={{
            "First run": showMs(times[0] ?? 0),
            "Mean of the first 10": showMs(mean(times.slice(0, 10))),
            "Mean of the last 10": showMs(mean(times.slice(-10))),
          }}
        />
      )}
    </div>
  );
}

export function CoarseClock(): JSX.Element {
  const work = useRuns("schnorr", 1000);
  const [tick, setTick] = useState<keyof typeof TICKS>("4");
  const read = (ms: number): number => Number(tick) * Math.floor(ms / Number(tick));
  const times = work.value?.map(({ startMs, endMs }) => read(endMs) - read(startMs));
  const fine = work.value?.map(({ startMs, endMs }) => endMs - startMs);
  return (
    <div className="stack">
      <Starter work={work} action="Time 1,000 runs" label="Timing…" />
      {times && fine && (
        <>
          <div className="row">
            <span className="note">One tick</span>
            <Segments label="One tick" value={tick} choices={TICKS} onChange={setTick} />
          </div>
          <Plotted
            summary="What the coarse clock reads for the first runs."
            options={timesPlot(times.slice(0, PLOTTED_RUNS), "ms, as the coarse clock reads")}
          />
          <Readings
            readings={{
              Minimum: showMs(min(times)),
              Median: showMs(median(times)),
              Mean: showMs(mean(times)),
              "Mean by the browser's clock": showMs(mean(fine)),
            }}
          />
        </>
      )}
    </div>
  );
}

function attemptsPlot(attempts: number[]): PlotOptions {
  const thresholds = Array.from({ length: max(attempts) + 1 }, (_, at) => at + 0.5);
  return {
    x: { label: "Attempts" },
    y: { label: "Runs", grid: true },
    marks: [
      rectY(attempts, { ...binX({ y: "count" }, { thresholds }), fill: "var(--accent)" }),
      ruleX([mean(attempts)], { strokeDasharray: "3 3" }),
      ruleY([0]),
    ],
  };
}

export function Retries(): JSX.Element {
  const work = useRuns("glp", 1000);
  const attempts = work.value?.map((run) => run.attempts);
  return (
    <div className="stack">
      <Starter work={work} action="Count 1,000 runs" label="Counting…" />
      {attempts && <Plotted summary="How many runs took each number of attempts." options={attemptsPlot(attempts)} />}
      {attempts && (
        <Readings
          readings={{
            Minimum: `${min(attempts)}`,
            Median: `${median(attempts)}`,
            "Mean (dashed)": mean(attempts).toFixed(1),
            "95th percentile": `${Math.ceil(quantile(attempts, 0.95))}`,
            Maximum: `${max(attempts)}`,
          }}
        />
      )}
    </div>
  );
}
