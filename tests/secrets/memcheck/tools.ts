// Builds and runs what the constant-time test needs. wasm/src/base/secret.h says how secrets are marked.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serialize } from "node:v8";
import { expect } from "vitest";
import { LANGUAGE_FLAGS } from "../../../scripts/core/compile.mjs";
import { stageModule } from "../../../scripts/core/modules.mjs";
import { fromRoot } from "../../../scripts/lib/paths.mjs";
import { encodeCall } from "../../support/builds.ts";
import { text } from "../../support/bytes.ts";
import { start } from "../../support/child.ts";

const FOLDER = "build/memcheck";
const PATIENCE = { timeout: 1_500_000 };
const MEMCHECK = ["--quiet", "--error-limit=no", "--leak-check=no"];

/** V8 first runs a module as its baseline compiler makes it, and later as its optimising one does. */
export const COMPILERS = {
  Liftoff: ["--liftoff", "--no-wasm-tier-up", "--no-wasm-dynamic-tiering"],
  TurboFan: ["--no-liftoff"],
};

/** Valgrind's own header is the system's, and the pinned clang does not look there. */
const SYSTEM_HEADERS = ["-idirafter", "/usr/include"];

export class Memcheck {
  #toolchain;
  #addon = fromRoot(FOLDER, "addon.node");
  #files = 0;

  constructor(toolchain) {
    this.#toolchain = toolchain;
    mkdirSync(fromRoot(FOLDER), { recursive: true });
    const headers = join(realpathSync(process.execPath), "../../include/node");
    const source = fromRoot("tests/secrets/memcheck/addon.c");
    execFileSync(toolchain.find("clang"), [
      "-shared",
      "-fPIC",
      `-I${headers}`,
      ...SYSTEM_HEADERS,
      source,
      "-o",
      this.#addon,
    ]);
  }

  #save(content) {
    const path = fromRoot(FOLDER, `${this.#files++}`);
    writeFileSync(path, content);
    return path;
  }

  #binaryen(tool, content) {
    const path = this.#save(content);
    const program = join(this.#toolchain.env.EM_BINARYEN_ROOT, "bin", tool);
    execFileSync(program, [
      path,
      "--enable-simd",
      "--enable-bulk-memory",
      "--enable-nontrapping-float-to-int",
      "-o",
      `${path}.out`,
    ]);
    return readFileSync(`${path}.out`);
  }

  assemble = (source) => this.#binaryen("wasm-as", source);
  disassemble = (module) => this.#binaryen("wasm-dis", module).toString();

  /** Memcheck says nothing of a division, so each becomes a call that first branches on every bit of its operands. */
  exposeDivisions(source) {
    const division = /\((i32|i64)\.((?:div|rem)_[su])\b/g;
    const kinds = new Map([...source.matchAll(division)].map(([, type, name]) => [`${type}_${name}`, [type, name]]));
    const functions = [...kinds].map(
      ([id, [type, name]]) => `(func $exposed_${id} (param $a ${type}) (param $b ${type}) (result ${type})
        (if (${type}.eq (${type}.popcnt (${type}.xor (local.get $a) (local.get $b))) (${type}.const 7))
          (then (global.set $exposed (i32.const 1))))
        (${type}.${name} (local.get $a) (local.get $b)))`,
    );
    const rewritten = source.replace(division, (_, type, name) => `(call $exposed_${type}_${name}`);
    return this.assemble(
      `${rewritten.trimEnd().slice(0, -1)} (global $exposed (mut i32) (i32.const 0)) ${functions.join(" ")})`,
    );
  }

  /**
   * Gives the calls that leak in V8's machine code. V8's own work can interrupt a call and use memory that it never
   * set. The calls are seeded, so a leak shows in every run, and only what a second run confirms counts.
   */
  async leaksInNode(compiler, modules, lives) {
    const suspects = await this.#reportsInNode(compiler, modules, lives);
    const again = suspects.length > 0 ? await this.#reportsInNode(compiler, modules, lives) : [];
    return suspects.filter((call) => again.includes(call));
  }

  async #reportsInNode(compiler, modules, lives) {
    const script = [
      fromRoot("tests/secrets/memcheck/replay.mjs"),
      this.#addon,
      this.#save(serialize({ modules, lives })),
    ];
    const node = [process.execPath, "--single-threaded", "--no-opt", ...COMPILERS[compiler], ...script];
    const { status, stdout, stderr } = await start("valgrind", [...MEMCHECK, "--log-file=/dev/null", ...node], PATIENCE)
      .ended;
    expect(status, stderr).toBe(0);
    const { leaks, secretBytes } = JSON.parse(stdout);
    expect(secretBytes).toBeGreaterThan(0);
    return leaks;
  }

  /** Gives memcheck's report on the native build, which names the line of each leak. */
  async reportOnNative(module, lives) {
    const folder = `${FOLDER}/${module.name}`;
    const { units, includes } = stageModule(
      { ...module, roots: [...module.roots, "wasm/native/replay.c", "wasm/native/fuzz/show.c"] },
      folder,
    );
    const flags = [...LANGUAGE_FLAGS, "-O3", "-gdwarf-4", "-DZK_MEMCHECK", ...includes, ...SYSTEM_HEADERS];
    const compiled = await start(
      this.#toolchain.find("clang"),
      [...flags, ...units, "-o", `${folder}/program`],
      PATIENCE,
    ).ended;
    expect(compiled.stderr).toBe("");
    const calls = lives.flatMap(({ role, params, seed, state, calls: steps }) => [
      encodeCall("c", 0, [text(role), text(params), seed, new Uint8Array()]),
      ...(state ? [encodeCall("l", 0, [state])] : []),
      ...steps.map(([step, inputs]) => encodeCall("s", 0, [text(step), ...inputs])),
      encodeCall("v", 0, []),
      encodeCall("d", 0, []),
    ]);
    const { child, ended } = start("valgrind", [...MEMCHECK, `${folder}/program`], PATIENCE);
    child.stdin.end(Buffer.concat(calls));
    const { status, stdout, stderr } = await ended;
    expect([status, stdout.match(/^0\|/gm).length]).toEqual([0, calls.length - lives.length]);
    return stderr;
  }
}
