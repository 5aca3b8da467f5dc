// Where the bytes of some signatures go, and how long each takes on this device.
import type { JSX } from "react";
import { max, sum } from "simple-statistics";
import { compareTargets } from "../../../bench/results/compare.js";
import { bench } from "../../../bench/sampling/bench.js";
import { formatBytes, formatMs } from "../../../common/format.js";
import { run, type RunResult } from "../../../workers/run.js";
import { inTurn } from "../../ui/measurement.js";
import { StrengthBadge } from "../../ui/StrengthBadge.js";
import { useLongWork } from "../../ui/task.js";
import { useSeed } from "../context.js";
import { Starter } from "./long-figure.js";

const TARGETS = [
  "cve-sig/modern-256",
  "cross/rsdp-128-fast",
  "cross/rsdp-128-balanced",
  "cross/rsdp-128-small",
] as const;
const SECONDS_EACH = 0.5;

/** CVE and CROSS give these names to a round's masked vector. */
const VECTORS = ["β", "y"];

interface Weighed extends Pick<RunResult, "strength"> {
  target: string;
  bytes: number;
  vectorSizes: number[];
  ms: number;
}

async function weigh(seed: string, signal: AbortSignal, report: (fraction: number) => void): Promise<Weighed[]> {
  const times = await bench(TARGETS, {
    seconds: SECONDS_EACH,
    count: false,
    signal,
    onProgress: ({ fraction }) => report(fraction),
  });
  const weighed: Weighed[] = [];
  for (const target of TARGETS) {
    const { messages, strength } = await run(target, { seed, signal });
    const { fields = [], size = 0 } = messages.at(-1) ?? {};
    const vectorSizes = fields.flatMap(({ name, end }, at) =>
      VECTORS.includes(name) ? [end - (fields[at - 1]?.end ?? 0)] : [],
    );
    weighed.push({ target, strength, bytes: size, vectorSizes, ms: compareTargets(times, TARGETS[0], target).afterMs });
  }
  return weighed;
}

function Lane({ target, strength, bytes, vectorSizes, ms, widest }: Weighed & { widest: number }): JSX.Element {
  const parts = Object.entries({
    [`${vectorSizes.length} masked vectors`]: sum(vectorSizes),
    "all else": bytes - sum(vectorSizes),
  });
  return (
    <li className="lane">
      <div className="row">
        <b>{target}</b>
        <StrengthBadge strength={strength} />
        <span className="push">
          {formatBytes(bytes)} in {formatMs(ms)}
        </span>
      </div>
      <div className="bar">
        {parts.map(([name, size], at) => (
          <span key={name} className={`colour-${at}`} style={{ width: `${(100 * size) / widest}%` }} />
        ))}
      </div>
      <ul className="legend">
        {parts.map(([name, size], at) => (
          <li key={name} className={`colour-${at}`}>
            {name}, {formatBytes(size)}
          </li>
        ))}
      </ul>
    </li>
  );
}

export function Weigh(): JSX.Element {
  const seed = useSeed();
  const work = useLongWork<Weighed[], number>((signal, report) => inTurn(signal, () => weigh(seed, signal, report)));
  const weighed = work.value;
  return (
    <div className="stack">
      <Starter work={work} action="Sign with each" label="Measuring…" fraction={work.soFar} />
      {weighed && (
        <>
          <ul className="stack bare">
            {weighed.map((lane) => (
              <Lane key={lane.target} {...lane} widest={max(weighed.map(({ bytes }) => bytes))} />
            ))}
          </ul>
          <p className="note">
            Each size is that of one signature under this seed. Each time is the mean for signing and verifying,
            measured briefly on this device.
          </p>
        </>
      )}
    </div>
  );
}
