/** @module-tag full */
// What was measured is kept, whatever fails and however the command is ended.
import { readdirSync, readFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { bench, parseResults } from "attestlab";
import { comparePapers } from "attestlab/papers";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { RESULTS_FILE } from "../../dist/bench/results/file.js";
import { AttestlabError } from "../../dist/common/errors.js";
import { papersSheet } from "../../dist/report/papers/sheet.js";
import { RemoteWorker } from "../../dist/workers/remote.js";
import { LONG } from "../support/builds.ts";
import { scratchFolder, startCli } from "../support/child.ts";
import { echoPlugin, writeInto } from "../support/plugins.ts";
import { shellIn } from "../support/shell.ts";

const folder = scratchFolder();
afterAll(folder.remove);
const sh = shellIn(folder.path);
const saved = (name: string) => parseResults(readFileSync(join(folder.path, name)));

function plugin(name: string, answer: string): string {
  const changes = `roles: { ...echo, card: (tools) => ({ ...echo.card(tools), answer(nonce) { ${answer} } }) }`;
  writeInto(folder.path, `${name}.mjs`, echoPlugin(name, changes));
  return `${name} --plugin ${name}.mjs`;
}

const FAULTS = [
  ["throws", 'throw new Error("no luck");'],
  ["lies", 'return { name: "echo", fields: { nonce: new Uint8Array(1) } };'],
  ["exits", "process.exit(3);"],
];

describe("a target that fails", () => {
  test.each(LONG ? FAULTS : FAULTS.slice(0, -1))("bench finishes the others when one %s", async (name, answer) => {
    const ended = await sh(`attestlab bench schnorr ${plugin(name, answer)} stern --seconds 0.05 --out ${name}.json`);
    expect(ended).toMatchObject({
      status: 2,
      stdout: expect.stringMatching(/schnorr[^]*stern/),
      stderr: expect.stringContaining(`error: ${name}/small failed. `),
    });
    expect(saved(`${name}.json`)).toMatchObject({
      complete: false,
      failures: [{ id: `${name}/small` }],
      targets: [{ id: "schnorr/bn-p256" }, { id: "stern/paper-768" }],
    });
    expect(saved(`${name}.json`).warnings.map(({ kind }) => kind)).not.toContain("interrupted");
    expect((await sh(`attestlab report ${name}.json --format markdown`)).stdout).toContain(`${name}/small failed.`);
  });

  test.each(LONG ? FAULTS : FAULTS.slice(-1))("fit answers for the others when one %s", async (name, answer) => {
    const question = "--link contactless --budget 10s --seconds 0.01 --json";
    const { status, stdout, stderr } = await sh(`attestlab fit ${plugin(name, answer)} schnorr ${question}`);
    expect([status, stderr]).toEqual([2, expect.stringContaining(`error: ${name}/small failed. `)]);
    expect(JSON.parse(stdout)).toMatchObject({
      fits: false,
      results: [{ target: "schnorr/bn-p256", verdict: "fits" }],
    });
  });

  /** The first target fails at the first call of the worker that `isDue` picks. */
  function failOnce(isDue: (method: string) => boolean): void {
    const { call } = RemoteWorker.prototype;
    let hasFailed = false;
    const spy = vi.spyOn(RemoteWorker.prototype, "call").mockImplementation(function (method, ...args) {
      if (hasFailed || !isDue(method) || args[0] !== 0) return call.call(this, method, ...args);
      hasFailed = true;
      return Promise.reject(new AttestlabError("NO_MEMORY", "No luck."));
    });
    onTestFinished(() => spy.mockRestore());
  }

  test("keeps its own samples if it fails late", async () => {
    let turns = 0;
    const onProgress = ({ stage, target }) => stage === "sampling" && target.startsWith("schnorr") && turns++;
    failOnce((method) => method === "takeTurn" && turns === 2);
    const error = await bench(["schnorr", "stern"], { seconds: 0.5, keepPartial: true, onProgress }).catch(
      (own) => own,
    );
    expect(error).toMatchObject({ code: "NO_MEMORY", message: "schnorr/bn-p256 failed. No luck." });
    const [failed, other] = error.partial.targets.map(({ samples }) => samples.rounds.length);
    expect([failed, other > 1]).toEqual([1, true]);
  });

  test("is named without keepPartial too", async () => {
    failOnce((method) => method === "takeTurn");
    await expect(bench(["schnorr", "stern"])).rejects.toThrow("schnorr/bn-p256 failed. No luck.");
  });

  test.runIf(LONG)("leaves out only its own figures beside a paper's", async () => {
    failOnce((method) => method === "takeTurn");
    const { message, partial } = await comparePapers("daa", { seconds: 0.01 }).catch((error) => error);
    const rows = partial.papers[0].tables.flatMap((table) => table.rows);
    const [target] = message.split(" failed. No luck.");
    expect(rows.map(({ remark }) => remark)).toContain(`${target} was not measured.`);
    expect(rows.filter(({ ours }) => ours?.origin === "measured").length).toBeGreaterThan(0);
    expect(JSON.stringify(await papersSheet(partial))).toContain(message);
  });
});

test.each([["SIGTERM", 143], ...(LONG ? [["SIGHUP", 129]] : [])])(
  "a benchmark that is ended by %s keeps what it measured",
  async (signal, status) => {
    const { child, ended, prints } = startCli(["bench", "stern", "--seconds", "60", "--out", `${signal}.json`], {
      cwd: folder.path,
    });
    // By then it has taken turns, however slow the machine is.
    await prints("stderr", /(Timing[^]*){2}/);
    // The command timeout also sends it twice.
    child.kill(signal);
    child.kill(signal);
    expect(await ended).toMatchObject({ status, stderr: expect.stringContaining(`is in ${signal}.json`) });
    expect(saved(`${signal}.json`)).toMatchObject({ complete: false, targets: [{ id: "stern/paper-768" }] });
  },
);

test("a second Ctrl-C ends a command that waits for a named pipe", async () => {
  await sh("mkfifo pipe");
  const { child, ended } = startCli(["report", "pipe"], { cwd: folder.path });
  // This opens once the command reads the other end.
  const writer = await open(join(folder.path, "pipe"), "w");
  const pressing = setInterval(() => child.kill("SIGINT"), 100);
  onTestFinished(() => {
    clearInterval(pressing);
    return writer.close();
  });
  expect(await ended).toMatchObject({ signal: "SIGINT" });
});

test("results that are too large for their reader are saved in parts that it takes", async () => {
  const { saveResults } = await import("../../dist/node/cli/results-files.js");
  const results = await bench("stern", { rounds: [1, 2, 3], seconds: 0.01 });
  const { limitBytes } = RESULTS_FILE;
  const quiet = vi.spyOn(console, "error").mockImplementation(() => undefined);
  onTestFinished(() => {
    RESULTS_FILE.limitBytes = limitBytes;
    quiet.mockRestore();
  });
  RESULTS_FILE.limitBytes = JSON.stringify(results).length;
  await saveResults(join(folder.path, "large.json"), results);
  const parts = readdirSync(folder.path).filter((name) => name.startsWith("large."));
  expect(parts.slice(0, 2)).toEqual(["large.json", "large.part2.json"]);
  expect(parts.flatMap((name) => saved(name).targets)).toEqual(JSON.parse(JSON.stringify(results.targets)));
});
