// The builds that known answers are checked on.
import { existsSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, inject } from "vitest";
import { Subject } from "../../dist/node/conformance/subject.js";
import { Core } from "../../dist/wasm/bindings/core.js";
import { loadModule, tableOf } from "../../dist/wasm/bindings/loader.js";
import { filesBelow, fromRoot } from "../../scripts/lib/paths.mjs";
import { digestOf } from "../../scripts/lib/stamp.mjs";
import { hex, join, littleEndian, text } from "./bytes.ts";
import { checkRecording, keepRecording, replay } from "./recordings.ts";

export const programs = inject("programs");
export const hasNative = Object.keys(programs.replay).length > 0;
export const LONG = process.env.ATTESTLAB_LONG === "1";

function isFreshTheSame(path) {
  const fresh = fromRoot(programs.freshFolder, basename(path));
  return existsSync(fresh) && readFileSync(fresh).equals(readFileSync(fromRoot(path)));
}

// The pinned compiler reproduces the committed modules bit for bit, and then the fresh ones stand for both.
const committed = filesBelow("wasm/prebuilt").filter((path) => path.endsWith(".wasm"));
const folders = {
  ...(!(programs.freshFolder && committed.every(isFreshTheSame)) && { committed: "wasm/prebuilt" }),
  ...(programs.freshFolder && { fresh: programs.freshFolder }),
};

export const BUILDS = Object.entries(folders).flatMap(([origin, folder]) =>
  ["simd", "scalar"].map((variant) => ({ label: `${origin} ${variant}`, origin, folder, variant })),
);

export const COMMITTED_SIMD = BUILDS[0];

/** The module's name, which ends in "+table" if the target needs the table too. */
export function moduleNameOf({ scheme, choice }) {
  const source = scheme.binding.files(choice).simd;
  return basename(fileURLToPath(source.code ?? source), ".simd.wasm") + (source.table ? "+table" : "");
}

export function compiledModule(name, { folder, variant } = COMMITTED_SIMD) {
  const [file, withTable] = name.split("+");
  const code = pathToFileURL(fromRoot(folder, `${file}.${variant}.wasm`));
  return loadModule(withTable ? { code, table: pathToFileURL(fromRoot("wasm/prebuilt/pi-parities.bin")) } : code);
}

export function encodeCall(operation, slot, items) {
  const request = join(...items.flatMap((item) => [littleEndian(item.length, 4), item]));
  return join(text(operation), Uint8Array.of(slot), littleEndian(request.length, 4), request);
}

function replyLine(outcome) {
  if (!outcome.accepted) return `1|${outcome.failedCheck}||`;
  return `0|${outcome.name}|${hex(outcome.bytes)}|${outcome.fields.map(({ name, end }) => `${name}:${end} `).join("")}`;
}

/** Plays roles in WebAssembly, and records every call so that the native build can repeat it. */
export class RecordedCore {
  calls = [];
  replies = [];
  #freeSlots = Array.from({ length: 256 }, (_, slot) => slot);

  /** Drops the calls from this one on, so that the native build need not repeat them. */
  forgetFrom(index) {
    this.calls.length = this.replies.length = index;
  }

  constructor(name, core, build, table) {
    Object.assign(this, { name, core, build, tables: table ? [table] : [] });
  }

  static async open(name, build = COMMITTED_SIMD) {
    const module = await compiledModule(name, build);
    return new RecordedCore(name.split("+")[0], await Core.start(module), build, tableOf(module));
  }

  player({ role = "host", params = "", seed = new Uint8Array(32), coins = new Uint8Array(), state } = {}) {
    const { core, calls, replies } = this;
    const slot = core.create({ role, params, seed, coins });
    const number = this.#freeSlots.pop();
    calls.push(encodeCall("c", number, [text(role), text(params), seed, coins, ...this.tables]));
    replies.push("0|||");
    const load = (saved) => {
      core.load(slot, saved);
      calls.push(encodeCall("l", number, [saved]));
      replies.push("0|||");
    };
    if (state) load(state);
    const call = (step, inputs) => {
      const reply = core.step(slot, step, inputs);
      calls.push(encodeCall("s", number, [text(step), ...inputs]));
      replies.push(replyLine(reply.outcome));
      return reply;
    };
    return {
      call,
      load,
      step: (step, ...inputs) =>
        call(
          step,
          inputs.map((input) => input.bytes ?? input),
        ).outcome,
      save: () => core.save(slot),
      stop: () => {
        core.destroy(slot);
        calls.push(encodeCall("d", number, []));
        replies.push(undefined);
        this.#freeSlots.push(number);
      },
    };
  }

  /** Gives the replies of the native build, under ASan and UBSan. */
  replayNatively({ disable = [] } = {}) {
    return replay(programs.replay[this.#program], disable, Buffer.concat(this.calls));
  }

  expectNativeToAgree() {
    this.#expectNatively({ replies: digestOf(this.replies.filter((reply) => reply !== undefined)) });
  }

  /** Shows that this check alone stops the last step: with the check disabled, the native build accepts it. */
  expectAcceptedWithout(check) {
    this.#expectNatively({ disable: [check] });
  }

  get #program() {
    return `${this.name}.${this.build.variant}`;
  }

  #expectNatively(expected) {
    const recording = {
      program: this.#program,
      test: expect.getState().currentTestName,
      ...expected,
      calls: Buffer.concat(this.calls),
    };
    if (hasNative) checkRecording(recording, programs);
    else keepRecording(recording);
  }
}

/** Gives what the rules of conformance judge, with its roles on a recorded core. */
export const subjectOn = (recorded, target, inputs = {}) =>
  new Subject(target, inputs, (setup) => recorded.player(setup));

/** Runs a test on a recorded core. The newest builds are also replayed natively, which covers each variant once. */
export async function onCore(name, build, test) {
  const recorded = await RecordedCore.open(name, build);
  await test(recorded);
  if (build.origin === BUILDS.at(-1).origin) recorded.expectNativeToAgree();
}
