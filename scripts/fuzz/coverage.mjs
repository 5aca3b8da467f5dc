// Which lines of the core the recordings and the corpora reach. A line that several modules share counts once.
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { dirname, join, posix, relative } from "node:path";
import { promisify } from "node:util";
import { SOURCE_ROOT } from "../core/modules.mjs";
import { fromRoot, ROOT } from "../lib/paths.mjs";
import { environmentFor, LIMIT_FLAGS } from "./campaign.mjs";

/** @import { Toolchain } from "../core/toolchain.mjs" */

const run = promisify(execFile);
const ROOMY = { maxBuffer: 2 ** 28 };

export class Coverage {
  /** Each file's map says whether each of its lines was reached. @type {Map<string, Map<number, boolean>>} */
  #files = new Map();

  /** Runs a corpus once. @type {(toolchain: Toolchain, program: string, folder: string) => Promise<void>} */
  async measure(toolchain, program, folder) {
    const [raw, profile] = [join(dirname(program), "counts.raw"), join(dirname(program), "counts")];
    const env = { ...environmentFor(folder), LLVM_PROFILE_FILE: raw };
    await run(program, ["-runs=0", ...LIMIT_FLAGS, join(folder, "corpus")], { ...ROOMY, env });
    await run(toolchain.find("llvm-profdata") ?? "llvm-profdata", ["merge", raw, "-o", profile]);
    const exporting = ["export", "-format=lcov", "-skip-functions", `-instr-profile=${profile}`, program];
    this.add((await run(toolchain.find("llvm-cov") ?? "llvm-cov", exporting, ROOMY)).stdout);
  }

  /** @param {string} lcov */
  add(lcov) {
    for (const record of lcov.split("end_of_record")) {
      const file = relative(ROOT, /^SF:(.+)$/m.exec(record)?.[1] ?? ROOT);
      if (!file.startsWith(SOURCE_ROOT)) continue;
      const lines = this.#files.get(file) ?? new Map();
      for (const [, line, count] of record.matchAll(/^DA:(\d+),(\d+)/gm)) {
        lines.set(Number(line), lines.get(Number(line)) || count !== "0");
      }
      this.#files.set(file, lines);
    }
  }

  /** Gives a row for each folder, and one for all. @returns {{ name: string, reached: number, lines: number }[]} */
  rows() {
    const files = [...this.#files].sort(([a], [b]) => a.localeCompare(b));
    const folders = [...new Set(files.map(([file]) => posix.dirname(file))), SOURCE_ROOT];
    return folders.map((name) => {
      const lines = files.filter(([file]) => file.startsWith(`${name}/`)).flatMap(([, each]) => [...each.values()]);
      return { name, reached: lines.filter(Boolean).length, lines: lines.length };
    });
  }

  print() {
    for (const { name, reached, lines } of this.rows()) {
      const share = `${((100 * reached) / lines).toFixed(1)}%`;
      console.log(`${name.padEnd(42)}${`${reached} of ${lines} lines`.padStart(22)}${share.padStart(9)}`);
    }
    const missed = [...this.#files].flatMap(([file, lines]) =>
      [...lines].filter(([, reached]) => !reached).map(([line]) => `${file}:${line}\n`),
    );
    writeFileSync(fromRoot("build/fuzz/unreached.txt"), missed.join(""));
    console.log("The lines that were not reached are listed in build/fuzz/unreached.txt.");
  }
}
