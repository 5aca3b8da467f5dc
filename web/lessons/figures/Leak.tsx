import { dot, ruleY, type PlotOptions } from "@observablehq/plot";
import type { JSX } from "react";
import type { Overheard } from "../../../classroom/leak.js";
import { formatCount } from "../../../common/format.js";
import { Verdict } from "../../ui/Notice.js";
import { useLongWork } from "../../ui/task.js";
import { useSeed } from "../context.js";
import { Readings, Starter } from "./long-figure.js";
import { Plotted } from "./Plotted.js";
import { withLessonWorker } from "./worker.js";

/** An estimate's standard deviation is then about 0.11, so that all 512 nearly always round to the key. */
const ATTEMPTS = 200_000;
const ATTEMPTS_AT_ONCE = 2000;

const guessOf = (estimate: number): number => Math.max(-1, Math.min(1, Math.round(estimate)));

function plotOf({ key, estimate }: Pick<Overheard, "key" | "estimate">): PlotOptions {
  // Each group is spread out sideways by position, so that its dots do not hide each other.
  const dots = key.map((value, at) => ({ x: value + 0.8 * (at / key.length - 0.5), y: estimate[at], value }));
  const colour = ({ value }: { value: number }): string => `var(--colour-${value + 1})`;
  return {
    x: {
      domain: [-1.5, 1.5],
      ticks: [-1, 0, 1],
      tickFormat: "d",
      label: "True coefficient",
      labelAnchor: "center",
      labelArrow: false,
    },
    y: {
      domain: [-2.5, 2.5],
      ticks: [-2, -1, 0, 1, 2],
      tickFormat: "d",
      label: "The listener's estimate",
      clamp: true,
    },
    color: { type: "identity" },
    marks: [
      ruleY([-0.5, 0.5], { strokeOpacity: 0.4, strokeDasharray: "3 3" }),
      dot(dots, { x: "x", y: "y", fill: colour, r: 2 }),
    ],
  };
}

export function Leak({ rejection }: { rejection: boolean }): JSX.Element {
  const seed = useSeed();
  const work = useLongWork<void, Overheard>((signal, report) =>
    withLessonWorker(signal, async (worker) => {
      for (let done = 0; done < ATTEMPTS; done += ATTEMPTS_AT_ONCE) {
        report(await worker.call("listen", seed, rejection, ATTEMPTS_AT_ONCE));
      }
    }),
  );
  const { attempts = 0, responses = 0, key = [], estimate = [] } = work.soFar ?? {};
  const right = key.filter((value, at) => guessOf(estimate[at] ?? 0) === value).length;
  const isStolen = right > 0.9 * key.length;
  const readings = {
    Attempts: formatCount(attempts),
    "Responses heard": formatCount(responses),
    "Guessed right": work.soFar ? `${right} of ${key.length}` : "none yet",
  };

  return (
    <div className="stack">
      <Starter work={work} action="Listen" label="Listening…" fraction={attempts / ATTEMPTS} />
      <Plotted
        summary="The estimate of each coefficient of the key, grouped by its true value."
        options={plotOf({ key, estimate })}
      />
      <Readings readings={readings} />
      <div role="status">
        {work.status === "done" && (
          <Verdict accepted={!isStolen} title={isStolen ? "The key has leaked." : "The key has not leaked."}>
            The listener rounds each estimate, and gets {right} of {key.length} right. Blind guessing gets about a
            third.
          </Verdict>
        )}
      </div>
    </div>
  );
}
