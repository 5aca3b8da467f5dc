import type { BenchResults } from "../../bench/results/schema.js";
import { refuseArgument } from "../../common/errors.js";
import { formatBytes, plural } from "../../common/format.js";
import { oneLine } from "../../common/sheet/sheet.js";
import { formatStrength, formatTarget } from "../../schemes/catalog/describe.js";
import { resolveTarget, withSettings } from "../../schemes/catalog/targets.js";
import { totalSize } from "../../workers/outline.js";
import type { RunResult } from "../../workers/run.js";
import { layOut, type Captions } from "./layout.js";
import { toSvg } from "./svg.js";
import { toTikz } from "./tikz.js";

const WRITERS = { svg: toSvg, tikz: toTikz };
const LONGEST_SEED = 40;

function captionsOf(result: RunResult, times: BenchResults | undefined): Captions {
  const { strength, rejection, messages, seed, standIn } = result;
  const verdict = rejection ? `Rejected by the ${rejection.role} (${rejection.failedCheck})` : "Accepted";
  const seeded =
    seed === null ? "" : ` Seed “${oneLine(seed.slice(0, LONGEST_SEED))}${seed.length > LONGEST_SEED ? "…" : ""}”.`;
  const notes = [
    `${verdict} after ${plural(messages.length, "message")}, ${formatBytes(totalSize(messages))} in all.${seeded}`,
    standIn && `The ${standIn.role} was played by ${standIn.label}.`,
    times && `Times are means, measured in software: ${times.environment.runtime}, ${times.environment.processor}.`,
  ];
  return {
    title: formatTarget(result) + (strength ? ` (${formatStrength(strength)})` : ""),
    notes: notes.filter((note) => note !== undefined),
  };
}

/** Draws a run as a sequence diagram. With the results of a benchmark of its target, each step has its time. */
export function drawDiagram(result: RunResult, format: keyof typeof WRITERS, times?: BenchResults): string {
  if (!Object.hasOwn(WRITERS, format)) {
    refuseArgument(`A diagram's format must be "svg" or "tikz", but got "${String(format)}".`);
  }
  const target = withSettings(resolveTarget(result.target), result.settings);
  const rows = times?.results.filter((row) => formatTarget(row) === formatTarget(result)) ?? [];
  const captions = captionsOf(result, rows.length > 0 ? times : undefined);
  const pictures = layOut(target, result, rows, captions, format === "tikz");
  return pictures.map((picture) => WRITERS[format](picture)).join("\n");
}
