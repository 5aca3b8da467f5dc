/** @module-tag full */
// wasmtime runs the modules as they ship, and its fuel is the judge.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { count, countWasm, instructionsOf, meterWasm } from "attestlab";
import { describe, expect, test } from "vitest";
import { resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { localInputs } from "../../dist/schemes/shared/local-inputs.js";
import { LocalRole } from "../../dist/wasm/bindings/local-role.js";
import { setupOf, startEngine } from "../../dist/workers/cast.js";
import { Conductor } from "../../dist/workers/conductor.js";
import { filesBelow, fromRoot } from "../../scripts/lib/paths.mjs";
import { findWasmtime } from "../../scripts/test/tools.mjs";

const python = findWasmtime();
const hexOf = (value) => Buffer.from(value).toString("hex");
const askWasmtime = (job) =>
  JSON.parse(execFileSync(python, [fromRoot("tests/counting/fuel.py")], { input: JSON.stringify(job) }).toString());

/** Plays a run with no meter, and notes what each role was asked. */
async function recordRun(target, build, seed) {
  const [setups, players, steps] = [{}, {}, []];
  let phase;
  for (const role of target.scheme.roles) {
    const setup = setupOf(target, role, seed);
    const player = new LocalRole(await startEngine(target, build), setup);
    setups[role] = [role, setup.params, setup.seed, ""].map(hexOf);
    players[role] = {
      call(step, inputs) {
        steps.push({ phase, role, items: [step, ...inputs].map(hexOf) });
        return player.call(step, inputs);
      },
    };
  }
  const conductor = new Conductor(players, localInputs({}));
  for (const own of target.phases) {
    phase = own.name;
    await conductor.playHonestly([own]);
  }
  return { setups, steps };
}

describe.runIf(python)("a count equals wasmtime's fuel", () => {
  test.each([
    ["stern", "simd"],
    ["ml-dsa-sig", "simd"],
    ["schnorr", "simd"],
    ["bliss", "scalar"],
  ])("for every phase and role of %s in the %s build", async (name, build) => {
    const { targets, results } = await count(name, { simd: build === "simd" });
    const target = resolveTarget(name);
    const runs = await Promise.all(targets[0].seeds.map((seed) => recordRun(target, build, seed)));
    const fuel = askWasmtime({ path: fileURLToPath(target.scheme.binding.files(target.choice)[build]), runs });
    const burnt = {};
    for (const [at, { phase, role }] of runs.flatMap(({ steps }) => steps).entries()) {
      for (const key of [`${phase} all`, `${phase} ${role}`]) burnt[key] = (burnt[key] ?? 0) + fuel[at];
    }
    expect(Object.fromEntries(results.map((row) => [`${row.phase} ${row.role}`, row.instructions]))).toEqual(burnt);
  });

  test("for every kind of instruction", async () => {
    const given = {
      fib: [0, 15],
      down: [9],
      branches: [1, 30],
      bulk: [0, 60_000],
      tables: [0, 3, 2],
      grow: [2, 9],
      vectors: [32],
    };
    const calls = [
      ...Object.entries(given).flatMap(([name, values]) => values.map((value) => [name, value])),
      ["discard"],
    ];
    const { hex, fuel } = askWasmtime({ text: readFileSync(fromRoot("tests/counting/kinds.wat"), "utf8"), calls });
    const { instance } = await WebAssembly.instantiate(meterWasm(Buffer.from(hex, "hex")), { env: { notify() {} } });
    const counted = calls.map(([name, ...values]) => {
      const before = instructionsOf(instance);
      instance.exports[name](...values);
      return instructionsOf(instance) - before;
    });
    const named = (counts) => counts.map((own, at) => `${calls[at].join(" ")}: ${own}`);
    expect(named(counted)).toEqual(named(fuel));
    const { results } = await countWasm(Buffer.from(hex, "hex"), { calls: ["fib 0", "fib 15"] });
    expect(results.map(({ instructions }) => instructions)).toEqual(fuel.slice(0, 2));
  });
});

test("every module that ships takes the meter", () => {
  const paths = filesBelow("wasm/prebuilt").filter((path) => path.endsWith(".wasm"));
  expect(paths.length).toBeGreaterThan(70);
  expect(paths.filter((path) => !WebAssembly.validate(meterWasm(readFileSync(fromRoot(path)), path)))).toEqual([]);
});
