// What the npm scripts do. Each task first provides what it needs.
import { buildLibrary, buildPackage, buildSite, buildWorkers, installDependencies } from "./lib/build.mjs";
import { runProgram, runTool } from "./lib/process.mjs";

/** @type {(args: string[]) => Promise<void>} */
async function commandLine(args) {
  // npm runs scripts in the project's root, but a path such as --out means the user's folder.
  if (process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
  const { runAsProcess } = await import("../dist/node/cli/main.js");
  await runAsProcess(args);
}

/** @typedef {(args: string[]) => Promise<void>} Task */

/** These import dist/, which is built before they start. @type {Record<string, Task>} */
const LIBRARY_TASKS = {
  build: buildPackage,
  async start(args) {
    await buildSite();
    await commandLine(["serve", ...args]);
  },
  bench: (args) => commandLine(["bench", ...args]),
  async attestlab(args) {
    if (["serve", "export-site", "browsers"].includes(args[0] ?? "")) await buildSite();
    if (args[0] === "copy-assets") await buildWorkers();
    await commandLine(args);
  },
  service: (args) => runProgram(process.execPath, ["examples/service/run.mjs", ...args], { stdio: "inherit" }),
  counts: async () => (await import("./counts.mjs")).renewCounts(),
  recording: async () => (await import("./tpm/recording.mjs")).writeRecording(),
  peers: async (args) => (await import("./peers/compare.mjs")).comparePeers(args),
  async leaks(args) {
    await buildSite();
    await (await import("./timing-leaks/compare.mjs")).compareSecrets(args);
  },
  kernels: async () => (await import("./peers/kernels.mjs")).compareKernels(),
  startup: async (args) => (await import("./startup.mjs")).timeStartup(args),
  calibrate: async (args) => (await import("./calibrate.mjs")).calibrate(args),
  gates: async (args) => (await import("./gates.mjs")).tryGates(args),
  schema: async () => (await import("./results-schema.mjs")).writeResultsSchema(),
  joins: async (args) => (await import("./play/joins.mjs")).compareJoins(args),
  lists: async (args) => (await import("./play/lists.mjs")).measureLists(args),
  reference: async (args) => (await import("./reference.mjs")).writeReference(args),
};

/** @type {Record<string, Task>} */
const TASKS = {
  ...LIBRARY_TASKS,
  wasm: async () => (await import("./core/prebuilt.mjs")).updatePrebuilt(),
  async promises() {
    const env = { ...process.env, ATTESTLAB_RECORD: "1" };
    await runTool("vitest/vitest.mjs", ["run", "tests/promises"], { stdio: "inherit", env });
  },
  fuzz: async (args) => (await import("./fuzz/fuzz.mjs")).fuzz(args),
  checks: async (args) => (await import("./checks/checks.mjs")).testChecks(args),
  format: async () => (await import("./test/lint.mjs")).formatEverything(),
  test: async (args) => (await import("./test/suite.mjs")).runSuite(args),
};

/** @type {(name: string, args: string[]) => Promise<void>} */
export async function runTask(name, args) {
  const task = TASKS[name];
  if (!task) throw new Error(`There is no task "${name}". The tasks are ${Object.keys(TASKS).join(", ")}.`);
  await installDependencies();
  if (name in LIBRARY_TASKS) await buildLibrary();
  await task(args);
}
