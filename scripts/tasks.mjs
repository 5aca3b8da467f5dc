// What the npm scripts do. Each task first provides what it needs.
import { buildLibrary, buildSite, buildWorkers, installDependencies } from "./lib/build.mjs";
import { runTool } from "./lib/process.mjs";

/** @type {(args: string[]) => Promise<void>} */
async function commandLine(args) {
  // npm runs scripts in the project's root, but a path such as --out means the user's folder.
  if (process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
  const { main } = await import("../dist/node/cli/main.js");
  await main(args);
}

/** @type {Record<string, (args: string[]) => Promise<void>>} */
const TASKS = {
  async build() {
    await buildLibrary();
    await buildWorkers();
    await buildSite();
  },
  async start(args) {
    await buildLibrary();
    await buildSite();
    await commandLine(["serve", ...args]);
  },
  async bench(args) {
    await buildLibrary();
    await commandLine(["bench", ...args]);
  },
  async attestlab(args) {
    await buildLibrary();
    if (["serve", "export-site", "browsers"].includes(args[0] ?? "")) await buildSite();
    if (args[0] === "copy-assets") await buildWorkers();
    await commandLine(args);
  },
  async peers(args) {
    await buildLibrary();
    await (await import("./peers/compare.mjs")).comparePeers(args);
  },
  async kernels() {
    await buildLibrary();
    await (await import("./peers/kernels.mjs")).compareKernels();
  },
  async startup(args) {
    await buildLibrary();
    await (await import("./startup.mjs")).timeStartup(args);
  },
  async calibrate(args) {
    await buildLibrary();
    await (await import("./calibrate.mjs")).calibrate(args);
  },
  async schema() {
    await buildLibrary();
    (await import("./results-schema.mjs")).writeResultsSchema();
  },
  async joins(args) {
    await buildLibrary();
    await (await import("./play/joins.mjs")).compareJoins(args);
  },
  async lists(args) {
    await buildLibrary();
    await (await import("./play/lists.mjs")).measureLists(args);
  },
  async reference(args) {
    await buildLibrary();
    await (await import("./reference.mjs")).writeReference(args);
  },
  async wasm() {
    await (await import("./core/prebuilt.mjs")).updatePrebuilt();
  },
  async promises() {
    const env = { ...process.env, ATTESTLAB_RECORD: "1" };
    await runTool("vitest/vitest.mjs", ["run", "tests/promises"], { stdio: "inherit", env });
  },
  async fuzz(args) {
    await (await import("./fuzz/fuzz.mjs")).fuzz(args);
  },
  async checks(args) {
    await (await import("./checks/checks.mjs")).testChecks(args);
  },
  async format() {
    await (await import("./test/lint.mjs")).formatEverything();
  },
  async test(args) {
    await (await import("./test/suite.mjs")).runSuite(args);
  },
};

/** @type {(name: string, args: string[]) => Promise<void>} */
export async function runTask(name, args) {
  const task = TASKS[name];
  if (!task) throw new Error(`There is no task "${name}". The tasks are ${Object.keys(TASKS).join(", ")}.`);
  await installDependencies();
  await task(args);
}
