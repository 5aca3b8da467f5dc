import { formatMs } from "../../common/format.js";
import type { BenchResults } from "./schema.js";

/** Says how a file's figures came about, in a paragraph for a paper. It leaves the warnings to the caller. */
export function describeMethod({ environment, options, version, buildHash, seed, targets }: BenchResults): string {
  const { runtime, system, processor, driver, compiler, clockTickMs, date } = environment;
  const machine = processor === "unknown" ? system : `${system}, ${processor}`;
  const hasCore = targets.some(({ build }) => build !== null);
  const builds = hasCore ? `; builds of the C core: ${options.builds.join(", ")}` : "";
  const sentences = [
    `Measured on ${date.slice(0, 10)} with attestlab ${version} (build ${buildHash}, seed ${seed})`,
    `under ${runtime}${driver === null ? "" : `, driven by ${driver},`} on ${machine}${builds}.`,
    compiler !== null && `The native build is the scalar code, compiled by ${compiler}.`,
    "After a warm-up, the targets took short turns in rounds of shuffled order,",
    `for ${options.seconds} s each, with fresh keys and coins.`,
    "A time is the mean of one run, retries included and messaging left out; lower is faster.",
    `Intervals are 95%, from the means of up to ten batches of turns. The clock's tick was ${formatMs(clockTickMs)}.`,
    "Sizes are those of the messages that were sent.",
    options.standIn === null
      ? "The times are this machine's, not a TPM's or a card's."
      : `One role was played by ${options.standIn}, timed from command to answer. Other times are this machine's.`,
  ];
  return sentences.filter((sentence) => sentence !== false).join(" ");
}
