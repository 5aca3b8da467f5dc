/** @module-tag full */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { bench, parseResults, run } from "attestlab";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { inTurn } from "../../dist/workers/run-queue.js";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { LONG, moduleNameOf, RecordedCore } from "../support/builds.ts";
import { scratchFolder, start } from "../support/child.ts";
import { playOn } from "../support/play.ts";

afterEach(() => vi.restoreAllMocks());

/** A worker counts from when it is first let go of, which its constructor does, until it is told to end. */
function watchWorkers() {
  const seen = { alive: new Set(), started: new Set(), most: 0 };
  const { unref, terminate } = Worker.prototype;
  vi.spyOn(Worker.prototype, "unref").mockImplementation(function () {
    if (!seen.started.has(this)) seen.most = Math.max(seen.most, seen.alive.add(this).size);
    seen.started.add(this);
    return unref.call(this);
  });
  vi.spyOn(Worker.prototype, "terminate").mockImplementation(function () {
    seen.alive.delete(this);
    return terminate.call(this);
  });
  return seen;
}

test("fifty runs at once all finish with their own bytes, on the workers of four", async () => {
  const warned = vi.fn();
  process.on("warning", warned);
  onTestFinished(() => void process.off("warning", warned));
  const workers = watchWorkers();
  const { signal } = new AbortController();
  const seeds = Array.from({ length: 50 }, (_, at) => `run ${at}`);
  const results = await Promise.all(seeds.map((seed) => run("schnorr", { seed, signal })));

  const target = resolveTarget("schnorr");
  const recorded = await RecordedCore.open(moduleNameOf(target));
  for (const [at, seed] of seeds.entries()) {
    const { fingerprint } = await playOn(recorded, target, { seed });
    expect(results[at]).toMatchObject({ accepted: true, fingerprint });
  }
  expect([workers.started.size, workers.most, workers.alive.size]).toEqual([100, 8, 0]);
  expect(warned).not.toHaveBeenCalled();
});

test("a waiting run can be cancelled, and neither that nor a failure loses a place", async () => {
  const begun = [];
  const hold = (name, signal?) =>
    inTurn(signal, () => new Promise((resolve, reject) => begun.push({ name, resolve, reject }))).catch(
      (error) => error,
    );
  const names = () => begun.map(({ name }) => name).join("");
  const workers = watchWorkers();
  const waiting = new AbortController();
  const held = [..."abcd"].map((name) => hold(name));
  const cancelled = [waiting.signal, AbortSignal.abort("early")].map((signal) =>
    run("schnorr", { signal }).catch((error) => error),
  );
  held.push(hold("e"), hold("f"));

  waiting.abort("enough");
  expect(await Promise.all(cancelled)).toMatchObject(
    ["enough", "early"].map((cause) => ({ code: "CANCELLED", cause })),
  );
  expect([names(), workers.started.size]).toEqual(["abcd", 0]);
  begun[0].reject(new Error("failed"));
  begun[1].resolve();
  await vi.waitFor(() => expect(names()).toBe("abcdef"));

  for (const { resolve } of begun.splice(0)) resolve();
  await Promise.all(held);
  const again = [..."ghijk"].map((name) => hold(name));
  expect(names()).toBe("ghij");
  begun[0].resolve();
  await again[0];
  for (const { resolve } of begun) resolve();
  await Promise.all(again);
});

test("a worker killed in mid-run fails that run by the role's name, and no other", async () => {
  const workers = watchWorkers();
  const killTheFirst = ({ phase }) => phase === "identify" && [...workers.started][0].terminate();
  const [killed, other] = await Promise.allSettled([run("stern", { onProgress: killTheFirst }), run("stern")]);
  expect(killed.reason).toMatchObject({ code: "WORKER_FAILED", role: "card" });
  expect([other.value.accepted, workers.alive.size]).toEqual([true, 0]);
});

test.runIf(LONG)(
  "the command prints and saves what it had measured when its worker is killed, and exits with 2",
  async () => {
    const scratch = scratchFolder();
    onTestFinished(scratch.remove);
    const killAtSecondTurn = `
    import { Worker } from "node:worker_threads";
    const { postMessage } = Worker.prototype;
    let [worker, turns] = [undefined, 0];
    Worker.prototype.postMessage = function (...args) { postMessage.apply((worker = this), args); };
    console.error = (line) => (/Timing/.test(line) && ++turns === 2 ? worker.terminate() : process.stderr.write(line));`;
    const preload = ["--import", `data:text/javascript,${encodeURIComponent(killAtSecondTurn)}`];
    const command = [fromRoot("dist/node/bin.js"), ..."bench schnorr --seconds 30 --out r.json".split(" ")];
    const ended = await start(process.execPath, [...preload, ...command], { cwd: scratch.path }).ended;
    expect(ended).toMatchObject({ status: 2, stdout: expect.stringContaining("schnorr") });
    expect(ended.stderr).toMatch(/What was measured is in r\.json.*its worker stopped/);
    expect(parseResults(readFileSync(join(scratch.path, "r.json"))).complete).toBe(false);
  },
);

test("a benchmark whose worker is killed says so, and keeps what it had measured", async () => {
  const workers = watchWorkers();
  let turns = 0;
  const onProgress = ({ stage }) => stage === "sampling" && ++turns === 3 && [...workers.started][0].terminate();
  const error = await bench("schnorr", { seconds: 2, keepPartial: true, onProgress }).catch((thrown) => thrown);
  expect(error).toMatchObject({
    code: "WORKER_FAILED",
    partial: { complete: false, targets: [{ id: "schnorr/bn-p256" }] },
  });
});
