// Builds a module's fuzz target. The core is an object of its own, since it takes far longer than the harness.
import { LANGUAGE_FLAGS } from "../core/compile.mjs";
import { sourceHash, stageModule } from "../core/modules.mjs";
import { filesBelow, fromRoot } from "../lib/paths.mjs";
import { runProgram } from "../lib/process.mjs";
import { unlessBuilt } from "../lib/stamp.mjs";

/** @import { Variant } from "../core/compile.mjs" */
/** @import { Module } from "../core/modules.mjs" */
/** @typedef {keyof typeof KINDS} Kind */

const COMMON_FLAGS = [...LANGUAGE_FLAGS, "-DZK_TEST_BUILD", "-ffp-contract=off"];
const OWN_HEAP = ["-Dcalloc=fuzz_calloc", "-Dfree=fuzz_free"];
const SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-gline-tables-only"];

const KINDS = {
  // Comparisons are not traced. That would slow the arithmetic severalfold, and no hash can be solved for anyway.
  sanitized: {
    core: [...SANITIZERS, "-O1", "-fsanitize-coverage=inline-8bit-counters,pc-table"],
    harness: [...SANITIZERS, "-O2"],
  },
  coverage: {
    core: ["-O1", "-fprofile-instr-generate", "-fcoverage-mapping"],
    harness: ["-O1", "-fprofile-instr-generate"],
  },
};

/** @type {(clang: string, module: Module, variant: Variant, kind: Kind) => Promise<string>} */
export async function buildTarget(clang, module, variant, kind) {
  const folder = `build/fuzz/${module.name}/${kind}.${variant}`;
  const program = `${folder}/program`;
  const { units, includes } = stageModule(module, folder);
  const objects = units.map((unit) => `${unit}.o`);

  const coreFlags = [...COMMON_FLAGS, ...KINDS[kind].core, ...OWN_HEAP, `-DZK_SIMD=${Number(variant === "simd")}`];
  const coreHash = sourceHash(module, coreFlags);
  for (const unit of units) {
    await unlessBuilt(`${unit}.o`, coreHash, () => {
      console.error(`Compiling ${folder}`);
      return runProgram(clang, [...coreFlags, ...includes, "-c", unit, "-o", `${unit}.o`]);
    });
  }

  const harness = filesBelow("wasm/native/fuzz");
  const code = harness.filter((path) => path.endsWith(".c"));
  const flags = [...COMMON_FLAGS, ...KINDS[kind].harness, `-DFUZZ_MEMORY_MIB=${module.maxMemoryMiB ?? 16}`];
  // The harness is linked with libFuzzer, but gives it no coverage of its own.
  const libFuzzer = [
    "-fsanitize=fuzzer",
    "-fno-sanitize-coverage=inline-8bit-counters,pc-table,trace-cmp,indirect-calls,stack-depth",
  ];
  await unlessBuilt(program, sourceHash({ ...module, roots: harness }, [coreHash, ...flags]), () =>
    runProgram(clang, [...flags, ...libFuzzer, ...includes, ...code, ...objects, "-lm", "-o", program]),
  );
  return fromRoot(program);
}
