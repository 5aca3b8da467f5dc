// Runs one fuzz target until it has had enough processor time on today's sources.
import { spawn } from "node:child_process";
import { createHash, randomInt } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { headersOf, sourcesOf } from "../core/modules.mjs";
import { fromRoot } from "../lib/paths.mjs";

/** @import { Module } from "../core/modules.mjs" */

/**
 * @typedef {{ seconds: number, executions: number }} Effort
 * @typedef {{ summary: string, input: string | undefined, report: string }} Finding
 */

const MOST_INPUT_BYTES = 2 * 1024 * 1024;
const LINES_OF_A_REPORT = 120;

/** libFuzzer's own limits are in wall time, so the harness keeps the time. It also counts the core's blocks. */
export const LIMIT_FLAGS = [
  "-timeout=0",
  "-report_slow_units=1000000",
  "-rss_limit_mb=4096",
  `-max_len=${MOST_INPUT_BYTES}`,
];
const FLAGS = [...LIMIT_FLAGS, "-detect_leaks=0", "-reload=0", "-mutate_depth=3", "-entropic_scale_per_exec_time=1"];

/** Texts and characters are matched too, since they may hold what looks like a comment. @type {(code: string) => string} */
export const withoutComments = (code) =>
  code
    .replace(/("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\/\*[^]*?\*\//g, (_, text) => text ?? " ")
    .replace(/\s*\n\s*/g, "\n");

/** A reworded comment costs no module its time. @type {(module: Module) => string} */
export function codeHash(module) {
  const code = sourcesOf(module).map((path) => withoutComments(readFileSync(fromRoot(path), "utf8")).trim());
  return createHash("sha256")
    .update(JSON.stringify([code, ...headersOf(module).values()]))
    .digest("hex");
}

/** A ledger records the fuzzing that a target has had so far, with the hash of the sources that it ran on. */
export class Ledger {
  #path;
  #sources;

  /** @param {string} path @param {string} sources */
  constructor(path, sources) {
    this.#path = path;
    this.#sources = sources;
  }

  /** @returns {Effort} */
  read() {
    const entry = existsSync(this.#path) ? JSON.parse(readFileSync(this.#path, "utf8")) : undefined;
    return entry?.sources === this.#sources ? entry.effort : { seconds: 0, executions: 0 };
  }

  /** @param {Effort} effort */
  write(effort) {
    writeFileSync(`${this.#path}.new`, JSON.stringify({ sources: this.#sources, effort }));
    renameSync(`${this.#path}.new`, this.#path);
  }
}

/** `folder` holds the target's recording and corpus. @type {(folder: string) => NodeJS.ProcessEnv} */
export const environmentFor = (folder) => ({
  ...process.env,
  ATTESTLAB_RECORDING: join(folder, "recording"),
  ASAN_OPTIONS: "detect_leaks=0:quarantine_size_mb=32",
  UBSAN_OPTIONS: "print_stacktrace=1",
});

/** @type {(lines: string[], folder: string) => Finding} */
function findingIn(lines, folder) {
  const report = lines.join("\n");
  const input = /Test unit written to (.+)/.exec(report)?.[1];
  const summary = /SUMMARY: (.+)/.exec(report)?.[1] ?? lines.at(-1) ?? "It ended without a word.";
  writeFileSync(input ? `${input}.txt` : join(folder, "findings", "report.txt"), report);
  return { summary, input, report };
}

/**
 * A finding empties the ledger, so that the target does not count as done.
 * @type {(program: string, folder: string, ledger: Ledger, seconds: number, flags?: string[]) => Promise<Effort & { finding?: Finding }>}
 */
export async function fuzzUntil(program, folder, ledger, seconds, flags = [`-seed=${randomInt(1, 2 ** 31)}`]) {
  const before = ledger.read();
  mkdirSync(join(folder, "findings"), { recursive: true });
  const args = [...FLAGS, ...flags, `-artifact_prefix=${join(folder, "findings")}/`, join(folder, "corpus")];
  const child = spawn(program, args, { env: environmentFor(folder), stdio: ["ignore", "ignore", "pipe"] });
  const closed = once(child, "close");

  let effort = before;
  /** @type {string[]} */
  const lines = [];
  for await (const line of createInterface({ input: child.stderr })) {
    const [, spent, executions] = /^progress: (\S+) (\d+)$/.exec(line) ?? [];
    if (spent === undefined) {
      if (lines.push(line.slice(0, 300)) > LINES_OF_A_REPORT) lines.shift();
      continue;
    }
    effort = { seconds: before.seconds + Number(spent), executions: before.executions + Number(executions) };
    ledger.write(effort);
    // At this signal libFuzzer finishes its input and ends with status 0.
    if (effort.seconds >= seconds && !child.killed) child.kill("SIGUSR1");
  }
  const [status, signal] = await closed;
  if (status === 0) return effort;
  if (signal === "SIGINT" || signal === "SIGTERM" || /run interrupted/.test(lines.at(-1) ?? "")) {
    throw new Error("The fuzzer was interrupted. Run it again to go on.");
  }
  ledger.write({ seconds: 0, executions: 0 });
  return { ...effort, finding: findingIn(lines, folder) };
}
