// Runs under valgrind. It repeats roles' calls on some modules, and prints the calls in which memcheck saw a secret used.
// Usage: node replay.mjs ADDON JOB
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { deserialize } from "node:v8";
import { Core } from "../../../dist/wasm/bindings/core.js";

const { mark, countErrors } = createRequire(import.meta.url)(process.argv[2]);
const { instantiate } = WebAssembly;
let errors = 0;
let secretBytes = 0;

/** This step makes about a thousand rounds that are all alike. It is stopped at its first report of progress, and only the native run sees its end. */
const REPETITIVE = "proveKey";
const ENOUGH = new Error("The step was stopped.");
let current;

/** Node itself uses memory that it never set, so only errors inside an export count. */
const watched =
  (call) =>
  (...args) => {
    const before = countErrors();
    try {
      return call(...args);
    } finally {
      errors += countErrors() - before;
    }
  };

WebAssembly.instantiate = async (module, { env }) => {
  const marking = (isSecret) => (at, length) => {
    secretBytes += isSecret ? length : 0;
    mark(new Uint8Array(exports.memory.buffer, at, length), isSecret);
  };
  function zk_mark(part, done, total) {
    if (current === REPETITIVE && done > 0) throw ENOUGH;
    env.zk_mark(part, done, total);
  }
  const { exports } = await instantiate(module, {
    env: { ...env, zk_mark, zk_classify: marking(true), zk_declassify: marking(false) },
  });
  const entries = Object.entries(exports).map(([name, value]) => [
    name,
    typeof value === "function" ? watched(value) : value,
  ]);
  return { exports: Object.fromEntries(entries) };
};

const leaks = new Set();

function judge(label, work) {
  errors = 0;
  try {
    return work();
  } finally {
    if (errors > 0) leaks.add(label);
  }
}

function live(core, name, { state, calls, ...setup }) {
  const label = `${name} ${setup.role}`;
  const slot = judge(`${label} create`, () => core.create(setup));
  if (state) judge(`${label} load`, () => core.load(slot, state));
  for (const [step, inputs] of calls) {
    current = step;
    const { outcome } = judge(`${label} ${step}`, () => core.step(slot, step, inputs));
    if (!outcome.accepted) throw new Error(`${label} ${step} failed the check ${outcome.failedCheck}`);
  }
  judge(`${label} save`, () => core.save(slot));
  core.destroy(slot);
}

const { modules, lives } = deserialize(readFileSync(process.argv[3]));
for (const [name, bytes] of Object.entries(modules)) {
  const module = new WebAssembly.Module(bytes);
  if (lives) {
    let core = await Core.start(module);
    for (const life of lives) {
      try {
        live(core, name, life);
      } catch (error) {
        if (error.cause !== ENOUGH) throw error;
        core = await Core.start(module);
      }
    }
  } else {
    // A planted module has no roles, and each of its exports is judged alone.
    const { exports } = await WebAssembly.instantiate(module, { env: {} });
    for (const [step, call] of Object.entries(exports)) if (step !== "memory") judge(`${name} ${step}`, call);
  }
}
console.log(JSON.stringify({ leaks: [...leaks], secretBytes }));
