// What the page does: a live run of each chosen target, and then a short benchmark of them all.
import { useEffect, useState } from "react";
import { bench } from "../bench/bench.js";
import type { BenchResults } from "../bench/results.js";
import type { GivenSettings } from "../schemes/settings.js";
import { messageOf } from "../wasm/bindings/errors.js";
import { run, type RunResult } from "../workers/run.js";

const SECONDS_PER_TARGET = 0.6;

export interface Inputs {
  seed: string;
  message: string;
  basename: string | null;
}

/** A new request object starts a new experiment. */
export interface Request extends Inputs {
  targets: string[];
  settings: GivenSettings;
}

export type Attempt<T> = { value: T; error?: never } | { value?: never; error: string };

export interface Findings {
  runs: Record<string, Attempt<RunResult>>;
  timings: Attempt<BenchResults> | undefined;
  /** Undefined once the experiment has ended. */
  progress: { label: string; fraction: number } | undefined;
}

const STARTING: Findings = { runs: {}, timings: undefined, progress: { label: "Starting the roles", fraction: 0 } };

const attempt = <T>(work: Promise<T>): Promise<Attempt<T>> =>
  work.then(
    (value) => ({ value }),
    (error: unknown) => ({ error: messageOf(error) }),
  );

async function conduct(request: Request, signal: AbortSignal, report: (findings: Findings) => void): Promise<void> {
  const { targets, settings, seed, message, basename } = request;
  let findings = STARTING;
  const update = (change: Partial<Findings>): void => report((findings = { ...findings, ...change }));

  for (const target of targets) {
    update({ progress: { label: `Running ${target}`, fraction: 0 } });
    const result = await attempt(run(target, { ...settings, seed: seed || undefined, message, basename, signal }));
    update({ runs: { ...findings.runs, [target]: result } });
  }

  const working = targets.filter((target) => findings.runs[target]?.value?.accepted);
  if (working.length > 0) {
    const timing = bench(working, {
      ...settings,
      seconds: SECONDS_PER_TARGET,
      message,
      basename,
      signal,
      onProgress: ({ stage, fraction }) =>
        update({ progress: { label: stage === "warm-up" ? "Warming up" : "Timing", fraction } }),
    });
    update({ timings: await attempt(timing) });
  }
  update({ progress: undefined });
}

export function useExperiment(request: Request): Findings {
  const [latest, setLatest] = useState({ request, findings: STARTING });
  useEffect(() => {
    const controller = new AbortController();
    void conduct(request, controller.signal, (findings) => {
      if (!controller.signal.aborted) setLatest({ request, findings });
    });
    return () => controller.abort();
  }, [request]);
  return latest.request === request ? latest.findings : STARTING;
}
