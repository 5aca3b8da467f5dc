// What start-up loads. The times are for npm run bench:startup.
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Command } from "commander";
import { afterAll, expect, test } from "vitest";
import { COMMAND_FILES } from "../../dist/node/cli/commands/index.js";
import { SCHEMES } from "../../dist/schemes/catalog/list.js";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { scratchFolder, start } from "../support/child.ts";
import { ENTRIES } from "../support/entries.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

const asUrl = (source) => `data:text/javascript,${encodeURIComponent(source)}`;

/** Runs in each thread, and notes every module that it imports and every file of the core that it reads. */
const SPY = `
  import { appendFileSync, promises } from "node:fs";
  import { register, syncBuiltinESMExports } from "node:module";
  import { isMainThread } from "node:worker_threads";
  import threads from "node:worker_threads";
  const log = process.env.SPY_FOLDER + (isMainThread ? "/main" : "/workers");
  register(${JSON.stringify(
    asUrl(`
      import { appendFileSync } from "node:fs";
      let log;
      export const initialize = (path) => void (log = path);
      export const load = (url, context, next) => (appendFileSync(log, url + "\\n"), next(url, context));`),
  )}, { data: log });
  const { readFile } = promises;
  promises.readFile = (url, ...rest) => (appendFileSync(log, url + "\\n"), readFile(url, ...rest));
  const { Worker } = threads;
  threads.Worker = class extends Worker {
    constructor(url, options) {
      const source = \`await import(\${JSON.stringify(import.meta.url)}); await import(\${JSON.stringify(url)});\`;
      super(new URL("data:text/javascript," + encodeURIComponent(source)), options);
    }
  };
  syncBuiltinESMExports();`;

/** A bundled package counts as that package. */
const packageOrPath = (path) => /^(?:.*node_modules|dist\/bundled)\/((@[^/]+\/)?[^/.]+)/.exec(path)?.[1] ?? path;

async function loadedBy(...args) {
  const folder = mkdtempSync(join(scratch.path, "spy"));
  for (const name of ["main", "workers"]) writeFileSync(join(folder, name), "");
  writeFileSync(join(folder, "spy.mjs"), SPY);
  const spy = pathToFileURL(join(folder, "spy.mjs")).href;
  const env = { ...process.env, SPY_FOLDER: folder };
  const ended = await start(process.execPath, ["--import", spy, ...args], { env }).ended;
  expect(ended, ended.stderr).toMatchObject({ status: 0 });
  const read = (name) => {
    const paths = readFileSync(join(folder, name), "utf8").match(/(?<=\/)(dist|node_modules)\/.*/g) ?? [];
    return [...new Set(paths.map(packageOrPath))].sort();
  };
  return { main: read("main"), workers: read("workers") };
}

const script = (source) => loadedBy("--input-type=module", "-e", source);
const packagesIn = (paths) => paths.filter((path) => !path.startsWith("dist/"));
const matching = (paths, pattern) => paths.filter((path) => pattern.test(path));
const PREBUILT = /\/prebuilt\//;

test("the command run loads no other command, and its workers load no definition", async () => {
  const { main, workers } = await loadedBy(fromRoot("dist/node/bin.js"), "run", "ecc-daa");
  expect(matching(main, PREBUILT)).toEqual(["dist/wasm/prebuilt/ecc-daa-bn-cps.simd.wasm"]);
  expect(matching(main, /^dist\/bench\//)).toEqual(["dist/bench/results/format.js"]);
  expect(matching(main, /\/(tpm|chips|play|signing|browsers|classroom)\//)).toEqual([]);
  const packages = [
    "@exodus/bytes",
    "comlink",
    "commander",
    "fast-string-width",
    "fastest-levenshtein",
    "js-sha3",
    "picocolors",
    "valibot",
    "word-wrap",
  ];
  expect(packagesIn(main)).toEqual(packages);

  expect(workers).toContain("dist/workers/role-worker.js");
  expect(matching(workers, /\/schemes\/|\/prebuilt\//)).toEqual(["dist/schemes/catalog/plugins/host.js"]);
  expect(packagesIn(workers)).toEqual(["@exodus/bytes", "comlink"]);
});

test("the main entry loads no heavy package, and a scripted role's worker only its own family", async () => {
  const { main, workers } = await script('import { run } from "attestlab"; await run("stern-ts/toy");');
  expect(packagesIn(main)).toEqual([
    "@exodus/bytes",
    "comlink",
    "fastest-levenshtein",
    "js-sha3",
    "simple-statistics",
    "valibot",
    "word-wrap",
  ]);
  expect(matching(main, PREBUILT)).toEqual([]);
  expect(workers).toContain("dist/schemes/codes/plain/roles.js");
  expect(matching(workers, /valibot|ecc-daa|catalog\/list/)).toEqual([]);
});

test("making one scheme's role reads that scheme's module, and no table", async () => {
  const { main } = await script('import { Card } from "attestlab/stern"; await Card.create();');
  expect(matching(main, PREBUILT)).toEqual(["dist/wasm/prebuilt/stern.simd.wasm"]);
  expect(packagesIn(main)).not.toContain("valibot");
});

test("no scheme's entry imports a definition, notes, a guide or another scheme", () => {
  const importsOf = (url) => {
    const source = readFileSync(url, "utf8");
    return [...source.matchAll(/^(?:import|export) [^;]*?from "(\.[^"]+)"/gm)].map(
      ([, path]) => new URL(path, url).href,
    );
  };
  for (const { types } of ENTRIES.slice(-SCHEMES.length)) {
    const reached = new Set([pathToFileURL(fromRoot(types.replace(".d.ts", ".js"))).href]);
    for (const url of reached) importsOf(new URL(url)).forEach((next) => reached.add(next));
    const folders = new Set([...reached].flatMap((url) => /dist\/schemes\/([^/]+)/.exec(url)?.[1] ?? []));
    expect(reached.size).toBeGreaterThan(10);
    expect([...folders].filter((folder) => folder !== "shared")).toHaveLength(1);
    expect(matching([...reached], /(definition|notes|guide)\.js/)).toEqual([]);
  }
});

test("each file of commands adds those that it is loaded for", async () => {
  for (const { names, load } of COMMAND_FILES) {
    const program = new Command();
    (await load())(program, new AbortController().signal);
    expect(program.commands.map((command) => command.name())).toEqual(names);
  }
});
