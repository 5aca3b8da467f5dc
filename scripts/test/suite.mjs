// The two levels of tests. Each runs its tests in turn, and beside them its linters. A failed check does not stop the
// others. "quick" needs only Node and Chromium. "full" has the tests tagged "full", and whatever needs other tools.
import { closeSync, mkdirSync, openSync, readFileSync, rmSync } from "node:fs";
import { checkPrebuilt } from "../core/prebuilt.mjs";
import { findActionlint, findToolchain, HOW_TO_GET_THE_TOOLCHAIN } from "../core/toolchain.mjs";
import { buildPackage } from "../lib/build.mjs";
import { filesBelow, fromRoot } from "../lib/paths.mjs";
import { runProgram, runTool } from "../lib/process.mjs";
import { unlessBuilt } from "../lib/stamp.mjs";
import { forgetOldPasses } from "./cache.mjs";
import { checkClangFormat, checkClangTidy, checkEslint, checkPrettier, checkTypes, digestOfProject } from "./lint.mjs";
import { FULL_TOOLS, HOW_TO_GET_CHROMIUM, provideChromium, provideHeadlessShell } from "./tools.mjs";

/** @import { RunOptions } from "../lib/process.mjs" */
/** @typedef {{ name: string, run: (options: RunOptions) => unknown }} Check */
/** @typedef {(tool: string | undefined, what: string, remedy: string) => tool is string} Have */
/** @typedef {{ passed: boolean, line: string }} Verdict */

const RECORDINGS = "build/recordings";

/** @type {Check[]} */
const QUICK_LINTERS = [
  { name: "Prebuilt modules", run: checkPrebuilt },
  { name: "tsc", run: checkTypes },
  { name: "ESLint", run: checkEslint },
  { name: "Prettier", run: checkPrettier },
];

/** Provides the tools of the full level, and gives its linters. @type {(have: Have) => Promise<(Check | false)[]>} */
async function fullLinters(have) {
  const toolchain = await findToolchain();
  const [clang, clangFormat, clangTidy] = ["clang", "clang-format", "clang-tidy"].map((name) => toolchain?.find(name));
  const actionlint = await findActionlint();
  have(toolchain?.find("emcc"), "Rebuilding the modules", HOW_TO_GET_THE_TOOLCHAIN);
  have(clang, "The C tests and the native replays", HOW_TO_GET_THE_TOOLCHAIN);
  for (const { provide, what, remedy } of FULL_TOOLS) have(await provide(), what, remedy);
  return [
    have(actionlint, "The workflow's check", "Put micromamba, conda or actionlint on PATH.") && {
      name: "actionlint",
      run: (options) => runProgram(actionlint, [".github/workflows/ci.yml"], options),
    },
    have(clangFormat, "clang-format", HOW_TO_GET_THE_TOOLCHAIN) && {
      name: "clang-format",
      run: (options) => checkClangFormat(clangFormat, options),
    },
    have(clang && clangTidy, "clang-tidy", HOW_TO_GET_THE_TOOLCHAIN) && {
      name: "clang-tidy",
      run: (options) => checkClangTidy({ clang: `${clang}`, clangTidy: `${clangTidy}` }, options),
    },
  ];
}

/** A level opens only the files that have a test for it. @type {(isWanted: (source: string) => boolean) => string[]} */
const testFiles = (isWanted) =>
  filesBelow("tests").filter((path) => path.endsWith(".test.ts") && isWanted(readFileSync(fromRoot(path), "utf8")));

/** "long" is both levels at once, with every case. It throws if a check fails. @type {(level: "quick" | "full" | "long") => Promise<void>} */
async function runLevel(level) {
  /** @type {string[]} */
  const skipped = [];
  /** @type {Have} */
  const have = (tool, what, remedy) => tool !== undefined || !skipped.push(`${what}. ${remedy}`);
  const chromium = await provideChromium();
  const linters = [level === "full" ? [] : QUICK_LINTERS, level === "quick" ? [] : await fullLinters(have)];
  process.env.ATTESTLAB_REMEMBER = "1";
  const env = {
    ...process.env,
    ATTESTLAB_CHROMIUM: chromium,
    ATTESTLAB_LONG: level === "long" ? "1" : "",
    ATTESTLAB_MODULES: level === "quick" ? "" : ".",
    ATTESTLAB_RECORDINGS: level === "long" ? "" : fromRoot(RECORDINGS),
  };
  const shell = chromium && level !== "long" ? await provideHeadlessShell() : undefined;
  const pageEnv = { ...env, ATTESTLAB_CHROMIUM: shell ?? chromium };
  const [inVitest, inPlaywright] = {
    quick: [
      ["--tagsFilter=!full", ...testFiles((source) => !source.includes("@module-tag full"))],
      ["--grep-invert=@full"],
    ],
    full: [
      ["--tagsFilter=full", ...testFiles((source) => /@module-tag full|tags: .*"full"/.test(source))],
      ["--grep=@full"],
    ],
    long: [[], []],
  }[level];
  /** @type {(Check | false)[]} */
  const tests = [
    {
      name: "Vitest",
      run: (options) => runTool("vitest/vitest.mjs", ["run", ...(inVitest ?? [])], { ...options, env }),
    },
    have(chromium, "The page in Chromium", HOW_TO_GET_CHROMIUM) && {
      name: "Playwright",
      run: (options) =>
        runTool("@playwright/test/cli.js", ["test", ...(inPlaywright ?? [])], { ...options, env: pageEnv }),
    },
  ];

  const report = (
    await Promise.all([...linters.map((some) => inTurn(some, runInBackground)), inTurn(tests, runInView)])
  ).flat();
  console.log(["", ...report.map(({ line }) => line), ...skipped.map((line) => `skipped  ${line}`)].join("\n"));
  const failed = report.filter(({ passed }) => !passed).length;
  const summary = `Checks of the ${level} level: ${report.length - failed} passed, ${failed} failed, ${skipped.length} skipped.`;
  if (failed > 0) throw new Error(summary);
  if (process.env.CI === "true" && skipped.length > 0) throw new Error(`${summary} With CI=true, a skip is a failure.`);
  console.log(summary);
}

/** @type {(args: string[]) => Promise<void>} */
export async function runSuite(args) {
  await buildPackage();
  forgetOldPasses();
  if (args.includes("--long")) return runLevel("long");
  // The full level repeats the quick one's recorded calls natively. It needs no new run if that passed on these files.
  if (!args.includes("--full")) rmSync(fromRoot(RECORDINGS), { recursive: true, force: true });
  await unlessBuilt(RECORDINGS, digestOfProject(), async () => {
    rmSync(fromRoot(RECORDINGS), { recursive: true, force: true });
    mkdirSync(fromRoot(RECORDINGS));
    await runLevel("quick");
  });
  if (args.includes("--full")) await runLevel("full");
}

/** @type {(checks: (Check | false)[], runner: (check: Check) => Promise<Verdict>) => Promise<Verdict[]>} */
async function inTurn(checks, runner) {
  const verdicts = [];
  for (const check of checks) if (check) verdicts.push(await runner(check));
  return verdicts;
}

/** @type {(check: Check) => Promise<Verdict>} */
function runInView(check) {
  console.error(`\n${check.name}`);
  return runCheck(check, { stdio: "inherit" });
}

/** What a failed check printed follows its line in the summary. @type {(check: Check) => Promise<Verdict>} */
async function runInBackground(check) {
  mkdirSync(fromRoot("build/logs"), { recursive: true });
  const path = fromRoot("build/logs", `${check.name}.log`);
  const log = openSync(path, "w");
  const { passed, line } = await runCheck(check, { stdio: ["ignore", log, log], idle: true });
  closeSync(log);
  if (!passed) console.error(`\n${check.name} has failed. The summary will say why.`);
  return { passed, line: passed ? line : `${line}\n${readFileSync(path, "utf8")}` };
}

/** @type {(check: Check, options: RunOptions) => Promise<Verdict>} */
async function runCheck({ name, run }, options) {
  const start = performance.now();
  const timed = () => `${name} (${Math.round((performance.now() - start) / 1000)} s)`;
  try {
    await run(options);
    return { passed: true, line: `passed   ${timed()}` };
  } catch (error) {
    return { passed: false, line: `FAILED   ${timed()}\n${error instanceof Error ? error.message : error}` };
  }
}
