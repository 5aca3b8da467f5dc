// Times `attestlab report` on many copies of one results file, each as if from another machine.
// Usage: node scripts/report-speed.mjs results.json [FORMAT...]
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildLibrary } from "./lib/build.mjs";
import { fromRoot } from "./lib/paths.mjs";

const COUNTS = [50, 100, 200];
const USAGE_AT_EXIT =
  "data:text/javascript,process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))";

const [source, ...named] = process.argv.slice(2);
if (source === undefined) throw new Error("Name a results file of attestlab bench --out.");
const formats = named.length > 0 ? named : ["terminal", "latex", "csv", "svg", "html"];
await buildLibrary();

const folder = mkdtempSync(join(tmpdir(), "attestlab-"));
try {
  const text = readFileSync(source, "utf8");
  const files = Array.from({ length: Math.max(...COUNTS) }, (_, index) => {
    const path = join(folder, `${index}.json`);
    writeFileSync(path, text.replace(/"machine": "\w+"/, `"machine": "${index}"`));
    return path;
  });
  const rows = formats.flatMap((format) =>
    COUNTS.map((count) => {
      const command = [fromRoot("dist/node/bin.js"), "report", ...files.slice(0, count), "--format", format];
      const args = ["--import", USAGE_AT_EXIT, ...command, "--out", join(folder, "report")];
      const start = performance.now();
      const { status, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
      const seconds = Math.round((performance.now() - start) / 10) / 100;
      if (status !== 0) throw new Error(stderr);
      const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr);
      const cpuSeconds = Math.round((userCPUTime + systemCPUTime) / 1e4) / 100;
      return { format, files: count, seconds, cpuSeconds, peakMiB: Math.round(maxRSS / 1024) };
    }),
  );
  console.log(`Each file has ${Math.round(text.length / 1000)} kB.`);
  console.table(rows);
} finally {
  rmSync(folder, { recursive: true });
}
