// npm test: the tests in turn, and beside them the linters. A failed check does not stop the others.
import { closeSync, mkdirSync, openSync, readFileSync } from "node:fs";
import { checkPrebuilt } from "../core/prebuilt.mjs";
import { findActionlint, findToolchain, HOW_TO_GET_THE_TOOLCHAIN } from "../core/toolchain.mjs";
import { buildLibrary, buildSite } from "../lib/build.mjs";
import { fromRoot } from "../lib/paths.mjs";
import { runProgram, runTool } from "../lib/process.mjs";
import { forgetOldPasses } from "./cache.mjs";
import { checkClangFormat, checkClangTidy, checkEslint, checkPrettier, checkTypes } from "./lint.mjs";
import {
  HOW_TO_GET_AVR_GCC,
  HOW_TO_GET_BROWSERS,
  HOW_TO_GET_CHROMEDRIVER,
  HOW_TO_GET_CHROMIUM,
  HOW_TO_GET_LATEX,
  HOW_TO_GET_SWTPM,
  provideAvrGcc,
  provideChromedriver,
  provideChromium,
  provideFirefox,
  provideLatex,
  provideSwtpm,
  provideWebKit,
} from "./tools.mjs";

/** @import { RunOptions } from "../lib/process.mjs" */
/** @typedef {{ name: string, run: (options: RunOptions) => unknown }} Stage */
/** @typedef {{ passed: boolean, line: string }} Verdict */

/** @type {(args: string[]) => Promise<void>} */
export async function runSuite(args) {
  const long = args.includes("--long");
  /** @type {string[]} */
  const skipped = [];
  /** @type {(tool: string | undefined, what: string, remedy: string) => tool is string} */
  const have = (tool, what, remedy) => tool !== undefined || !skipped.push(`${what}. ${remedy}`);

  await buildLibrary();
  await buildSite();
  const toolchain = await findToolchain();
  const [clang, clangFormat, clangTidy] = ["clang", "clang-format", "clang-tidy"].map((name) => toolchain?.find(name));
  const actionlint = await findActionlint();
  const chromium = await provideChromium();
  have(toolchain?.find("emcc"), "The vectors on freshly built modules", HOW_TO_GET_THE_TOOLCHAIN);
  have(clang, "The C tests and the native replays", HOW_TO_GET_THE_TOOLCHAIN);
  have(await provideAvrGcc(), "The card on an AVR", HOW_TO_GET_AVR_GCC);
  have(await provideSwtpm(), "Join and Sign with a real TPM 2.0", HOW_TO_GET_SWTPM);
  have(await provideFirefox(), "The benchmark and the page in Firefox", HOW_TO_GET_BROWSERS);
  have(await provideWebKit(), "The benchmark and the page in WebKit", HOW_TO_GET_BROWSERS);
  have(await provideChromedriver(), "The benchmark through WebDriver", HOW_TO_GET_CHROMEDRIVER);
  have(await provideLatex(), "Typesetting the LaTeX tables and the TikZ diagram", HOW_TO_GET_LATEX);

  process.env.ATTESTLAB_REMEMBER = long ? "" : "1";
  forgetOldPasses();
  const env = { ...process.env, ATTESTLAB_CHROMIUM: chromium, ATTESTLAB_LONG: long ? "1" : "", ATTESTLAB_MODULES: "" };
  /** @type {(Stage | false)[]} */
  const scriptLinters = [
    { name: "Prebuilt modules", run: checkPrebuilt },
    { name: "tsc", run: checkTypes },
    { name: "ESLint", run: checkEslint },
    { name: "Prettier", run: checkPrettier },
  ];
  /** @type {(Stage | false)[]} */
  const otherLinters = [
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
  /** @type {(Stage | false)[]} */
  const tests = [
    { name: "Vitest, with the C tests", run: (options) => runTool("vitest/vitest.mjs", ["run"], { ...options, env }) },
    have(chromium, "The page in Chromium", HOW_TO_GET_CHROMIUM) && {
      name: "Playwright",
      run: (options) => runTool("@playwright/test/cli.js", ["test"], { ...options, env }),
    },
  ];

  const linting = [scriptLinters, otherLinters].map((linters) => inTurn(linters, runInBackground));
  const report = (await Promise.all([...linting, inTurn(tests, runInView)])).flat();
  console.log(["", ...report.map(({ line }) => line), ...skipped.map((line) => `skipped  ${line}`)].join("\n"));

  const failed = report.filter(({ passed }) => !passed).length;
  const skipsFail = process.env.CI === "true" && skipped.length > 0;
  if (skipsFail) console.log("With CI=true, a skipped check is a failure.");
  console.log(`Stages: ${report.length - failed} passed, ${failed} failed, ${skipped.length} skipped`);
  if (failed > 0 || skipsFail) process.exitCode = 1;
}

/** @type {(stages: (Stage | false)[], runner: (stage: Stage) => Promise<Verdict>) => Promise<Verdict[]>} */
async function inTurn(stages, runner) {
  const verdicts = [];
  for (const stage of stages) if (stage) verdicts.push(await runner(stage));
  return verdicts;
}

/** @type {(stage: Stage) => Promise<Verdict>} */
function runInView(stage) {
  console.error(`\n${stage.name}`);
  return runStage(stage, { stdio: "inherit" });
}

/** What a failed stage printed follows its line in the summary. @type {(stage: Stage) => Promise<Verdict>} */
async function runInBackground(stage) {
  mkdirSync(fromRoot("build/logs"), { recursive: true });
  const path = fromRoot("build/logs", `${stage.name}.log`);
  const log = openSync(path, "w");
  const { passed, line } = await runStage(stage, { stdio: ["ignore", log, log], idle: true });
  closeSync(log);
  if (!passed) console.error(`\n${stage.name} has failed. The summary will say why.`);
  return { passed, line: passed ? line : `${line}\n${readFileSync(path, "utf8")}` };
}

/** @type {(stage: Stage, options: RunOptions) => Promise<Verdict>} */
async function runStage({ name, run }, options) {
  const start = performance.now();
  const timed = () => `${name} (${Math.round((performance.now() - start) / 1000)} s)`;
  try {
    await run(options);
    return { passed: true, line: `passed   ${timed()}` };
  } catch (error) {
    return { passed: false, line: `FAILED   ${timed()}\n${error instanceof Error ? error.message : error}` };
  }
}
