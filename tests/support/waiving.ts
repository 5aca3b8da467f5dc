// The runner of `npm run test:checks`. The tests get modules in which a failing check can be waived. Each test runs
// as it is, and then again without each check that it met. If it fails then, and passes once more with every check in
// force, it has caught that check.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { serialize } from "node:v8";
import { Script } from "node:vm";
import { inject, TestRunner } from "vitest";
import { Core } from "../../dist/wasm/bindings/core.js";
import { shippedNameOf } from "./shipped.ts";

// Without a check, a test or a step may never end. That is a failure too.
const MOST_WAIVERS = 10_000;
const MOST_MS_OF_A_STEP = 30_000;

const switchable = inject("switchable");
const compiled = new Map();
const { instantiate } = WebAssembly;

let met = new Map();
let waived;
let waivers = 0;

/** The test files share what has been caught through these. */
const noteOf = ({ module, file, line }) =>
  join(process.env.ATTESTLAB_NOTES, `${module} ${file.replaceAll("/", " ")} ${line}`);

function isWaived(module, path, line) {
  const site = switchable[module].sites.find(
    (each) => each.file === posix.normalize(path) && each.line <= line && line <= each.lastLine,
  );
  const check = { module, file: site.file, line: site.line };
  met.set(noteOf(check), check);
  if (noteOf(check) !== waived) return false;
  if (++waivers > MOST_WAIVERS) throw new Error("The test does not end.");
  return true;
}

WebAssembly.instantiate = async (given, imports) => {
  const module = given instanceof WebAssembly.Module ? shippedNameOf(given) : undefined;
  if (!switchable[module]) return instantiate(given, imports);
  if (!compiled.has(module)) compiled.set(module, new WebAssembly.Module(readFileSync(switchable[module].path)));
  const ask = (address, line) => {
    const bytes = Buffer.from(instance.exports.memory.buffer, address);
    return isWaived(module, bytes.toString("utf8", 0, bytes.indexOf(0)), line);
  };
  const instance = await instantiate(compiled.get(module), { env: { ...imports.env, zk_is_waived: ask } });
  return instance;
};

const { step } = Core.prototype;
const interruptible = new Script("globalThis.waivingStep()");

Core.prototype.step = function (...args) {
  if (!waived) return step.apply(this, args);
  globalThis.waivingStep = () => step.apply(this, args);
  return interruptible.runInThisContext({ timeout: MOST_MS_OF_A_STEP });
};

async function fails(play, without) {
  [waived, waivers] = [without, 0];
  try {
    await play();
    return false;
  } catch {
    return true;
  } finally {
    waived = undefined;
  }
}

export default class WaivingRunner extends TestRunner {
  async runTask(task) {
    const play = TestRunner.getTestFn(task);
    met = new Map();
    await play();
    const caught = [];
    for (const [note, check] of [...met]) {
      if (!existsSync(note) && (await fails(play, note))) caught.push(check);
    }
    // A test that cannot run twice would seem to catch everything.
    if (caught.length === 0 || (await fails(play))) return;
    for (const check of caught) writeFileSync(noteOf(check), serialize({ ...check, test: task.fullName }));
  }
}
