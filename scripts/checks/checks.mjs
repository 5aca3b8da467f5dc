// npm run test:checks: switches off each check in turn, and demands that a test then fails.
// tests/support/waiving.ts does that inside the tests. docs/contributing/testing.md describes it.
import { mkdirSync, writeFileSync } from "node:fs";
import { Command } from "commander";
import { findToolchain, HOW_TO_GET_THE_TOOLCHAIN } from "../core/toolchain.mjs";
import { fromRoot } from "../lib/paths.mjs";
import { inParallel } from "../lib/process.mjs";
import { runWatched } from "../test/watched.mjs";
import { compileSwitchable, sitesOf, verifyingModules } from "./sites.mjs";
import { UNREACHABLE } from "./unreachable.mjs";
import { faultsIn, judge } from "./verdict.mjs";

/** @import { Catch, Row } from "./verdict.mjs" */

/** These files test refusals in the tests' own thread. */
const REFUSAL_TESTS = [
  "conformance/refusals",
  "plugins/primitives",
  "schemes/bbs",
  "schemes/bliss",
  "schemes/code-parallel",
  "schemes/code-refusals",
  "schemes/daa-opt",
  "schemes/daa-opt-tpm",
  "schemes/dousti-jalili",
  "schemes/ecc-daa",
  "schemes/ecc-daa-vectors",
  "schemes/ecdaa",
  "schemes/ecdaa-vectors",
  "schemes/epid",
  "schemes/glp",
  "schemes/lattice",
  "schemes/pairing-daa",
  "schemes/rsa-daa",
  "schemes/rsa-daa-join",
  "schemes/signers",
  "schemes/v-ldaa",
  "schemes/v-ldaa-refusals",
  "wasm/bls12-381",
  "wasm/groups",
  "wasm/integers",
].map((name) => `tests/${name}.test.ts`);

const CATCHES_FILE = "build/checks/catches.json";

/** @type {(what: string, rows: Row[]) => string} */
function tally(what, rows) {
  const caught = rows.filter((row) => row.caught).length;
  const excused = rows.filter((row) => !row.caught && row.excuse).length;
  return `${rows.length} ${what}: a test fails without ${caught}, and ${excused} cannot be reached.`;
}

/** @type {(files: string[], options: { modules: string }) => Promise<void>} */
async function switchOffEach(files, options) {
  const modules = verifyingModules().filter(({ name }) => new RegExp(options.modules).test(name));
  const toolchain = await findToolchain();
  if (modules.length === 0) throw new Error(`No module matches "${options.modules}".`);
  if (!toolchain) throw new Error(`This needs Emscripten. ${HOW_TO_GET_THE_TOOLCHAIN}`);

  // The others have only the checks of length that every module is compiled with.
  const checking = modules.filter((module) => sitesOf(module).some(({ name }) => name !== "length"));
  const sites = new Map(checking.map((module) => [module.name, sitesOf(module)]));
  /** @type {Record<string, object>} */
  const switchable = {};
  await inParallel(checking, async (module) => {
    switchable[module.name] = { path: await compileSwitchable(toolchain, module), sites: sites.get(module.name) };
  });

  const config = { runner: "tests/support/waiving.ts", provide: { switchable } };
  const { passed, notes } = await runWatched(files.length > 0 ? files : REFUSAL_TESTS, config);
  /** @type {Catch[]} */
  const catches = notes;
  mkdirSync(fromRoot("build/checks"), { recursive: true });
  writeFileSync(fromRoot(CATCHES_FILE), JSON.stringify(catches, null, 1));

  const { names, places } = judge(sites, catches, UNREACHABLE);
  for (const { label, excuse } of [...names, ...places].filter(({ caught }) => !caught)) {
    if (excuse) console.log(`Unreachable: ${label}. ${excuse.reason}`);
  }
  const faults = [
    ...faultsIn(names),
    ...faultsIn(places),
    ...(passed ? [] : ["Tests fail with every check in force."]),
  ];
  console.log([...faults, tally("names, module by module", names), tally("places in the C", places)].join("\n"));
  console.log(`${CATCHES_FILE} names the test for each.`);
  if (faults.length > 0) process.exitCode = 1;
}

/** @type {(args: string[]) => Promise<void>} */
export async function testChecks(args) {
  await new Command("npm run test:checks --")
    .description("Switches off each check of each module in turn, and demands that a test then fails.")
    .argument("[file...]", "test files, in place of the usual ones")
    .option("--modules <pattern>", "a regular expression for the modules' names", "")
    .action(switchOffEach)
    .parseAsync(args, { from: "user" });
}
