// npm test: every check in turn. A failed one does not stop the others.
import { checkPrebuilt } from "../core/prebuilt.mjs";
import { findToolchain, HOW_TO_GET_THE_TOOLCHAIN } from "../core/toolchain.mjs";
import { buildLibrary, buildSite } from "../lib/build.mjs";
import { runTool } from "../lib/process.mjs";
import { checkClangFormat, checkClangTidy, checkEslint, checkPrettier, checkTypes } from "./lint.mjs";
import {
  HOW_TO_GET_AVR_GCC,
  HOW_TO_GET_BROWSERS,
  HOW_TO_GET_CHROMEDRIVER,
  HOW_TO_GET_CHROMIUM,
  HOW_TO_GET_SWTPM,
  provideAvrGcc,
  provideChromedriver,
  provideChromium,
  provideFirefox,
  provideSwtpm,
  provideWebKit,
} from "./tools.mjs";

/** @typedef {{ name: string, run: () => unknown }} Stage */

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
  const [clangFormat, clangTidy] = [toolchain?.find("clang-format"), toolchain?.find("clang-tidy")];
  const chromium = await provideChromium();
  have(toolchain?.find("emcc"), "The vectors on freshly built modules", HOW_TO_GET_THE_TOOLCHAIN);
  have(toolchain?.find("clang"), "The C tests and the native replays", HOW_TO_GET_THE_TOOLCHAIN);
  have(await provideAvrGcc(), "The card on an AVR", HOW_TO_GET_AVR_GCC);
  have(await provideSwtpm(), "Join and Sign with a real TPM 2.0", HOW_TO_GET_SWTPM);
  have(await provideFirefox(), "The benchmark and the page in Firefox", HOW_TO_GET_BROWSERS);
  have(await provideWebKit(), "The benchmark and the page in WebKit", HOW_TO_GET_BROWSERS);
  have(await provideChromedriver(), "The benchmark through WebDriver", HOW_TO_GET_CHROMEDRIVER);

  const stdio = /** @type {const} */ ("inherit");
  const env = { ...process.env, ATTESTLAB_CHROMIUM: chromium, ATTESTLAB_LONG: long ? "1" : "", ATTESTLAB_MODULES: "" };
  /** @type {(Stage | false)[]} */
  const stages = [
    { name: "Prebuilt modules", run: checkPrebuilt },
    { name: "Prettier", run: checkPrettier },
    { name: "ESLint", run: checkEslint },
    { name: "tsc", run: checkTypes },
    have(clangFormat, "clang-format", HOW_TO_GET_THE_TOOLCHAIN) && {
      name: "clang-format",
      run: () => checkClangFormat(clangFormat),
    },
    have(clangTidy, "clang-tidy", HOW_TO_GET_THE_TOOLCHAIN) && {
      name: "clang-tidy",
      run: () => checkClangTidy(clangTidy),
    },
    { name: "Vitest, with the C tests", run: () => runTool("vitest/vitest.mjs", ["run"], { stdio, env }) },
    have(chromium, "The page in Chromium", HOW_TO_GET_CHROMIUM) && {
      name: "Playwright",
      run: () => runTool("@playwright/test/cli.js", ["test"], { stdio, env }),
    },
  ];

  const report = [];
  for (const stage of stages) if (stage) report.push(await runStage(stage));
  console.log(["", ...report.map(({ line }) => line), ...skipped.map((line) => `skipped  ${line}`)].join("\n"));

  const failed = report.filter(({ passed }) => !passed).length;
  const skipsFail = process.env.CI === "true" && skipped.length > 0;
  if (skipsFail) console.log("With CI=true, a skipped check is a failure.");
  console.log(`Stages: ${report.length - failed} passed, ${failed} failed, ${skipped.length} skipped`);
  if (failed > 0 || skipsFail) process.exitCode = 1;
}

/** @type {(stage: Stage) => Promise<{ passed: boolean, line: string }>} */
async function runStage({ name, run }) {
  console.error(`\n${name}`);
  const start = performance.now();
  let passed = true;
  try {
    await run();
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    passed = false;
  }
  const seconds = Math.round((performance.now() - start) / 1000);
  return { passed, line: `${passed ? "passed" : "FAILED"}   ${name} (${seconds} s)` };
}
