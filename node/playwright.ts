// attestlab/playwright: a benchmark in the browser of a user's own Playwright test. It runs in Node.
import * as v from "valibot";
import type { BenchResults } from "../bench/results/schema.js";
import { BENCH_OPTIONS } from "../bench/sampling/bench.js";
import { viewBytesOrText, type BytesOrText } from "../common/bytes.js";
import { AttestlabError, refuseArgument } from "../common/errors.js";
import * as opt from "../common/options.js";
import { renderSheet } from "../common/sheet/render.js";
import { SHEET_FORMATS, type SheetFormat } from "../common/sheet/sheet.js";
import { shortRuntime, toRuns } from "../report/runs.js";
import { sideBySideTable } from "../report/tables/side-by-side.js";
import { chooseTargets } from "../schemes/catalog/terms.js";
import { benchInBrowsers, describeMismatches } from "./browsers/browsers.js";
import { browserFailure, START_TIMEOUT_MS, type DrivenBrowser } from "./browsers/driven.js";
import { addPluginFile } from "./plugins/files.js";
import { pluginSiteFiles } from "./plugins/site.js";
import { serveSite } from "./sockets/site-server.js";

/** This is as much of Playwright's `Page` as is used, so that any version of it will do. */
export interface PlaywrightPage {
  goto(url: string, options: { timeout: number }): Promise<unknown>;
  evaluate(expression: string): Promise<unknown>;
  context(): { browser(): { version(): string; browserType(): { name(): string } } | null };
}

/** Only what JSON can carry reaches the page. */
const PAGE_OPTIONS = {
  ...v.omit(v.object(BENCH_OPTIONS), ["standIn", "against", "environment", "keepPartial", "onProgress"]).entries,
  /** These are the files of plug-ins, as for --plugin. */
  plugins: v.optional(v.array(v.string("text"), "a list of files")),
};

export type PageOptions = opt.OptionsOf<typeof PAGE_OPTIONS>;

const TITLES: Record<string, string> = { chromium: "Chromium", firefox: "Firefox", webkit: "WebKit" };

/** The page stays its owner's, so it is never closed. A persistent context may know no browser. */
async function drivenBrowserOf(page: PlaywrightPage): Promise<DrivenBrowser> {
  const browser = page.context().browser();
  const engine = browser?.browserType().name() ?? "";
  return {
    name: browser
      ? `${TITLES[engine] ?? engine} ${browser.version()}`
      : shortRuntime(String(await page.evaluate("navigator.userAgent"))),
    driver: "Playwright",
    open: async (url) => void (await page.goto(url, { timeout: START_TIMEOUT_MS })),
    evaluate: (expression) => page.evaluate(expression),
    close: () => Promise.resolve(),
  };
}

const asJson = <None extends null | undefined>(input: BytesOrText | None, name: string): number[] | None =>
  input === null || input === undefined ? input : [...viewBytesOrText(input, name)];

/**
 * Serves the benchmark on loopback, takes the page to it, and gives what `bench` would. It throws if a target fails, or
 * if the browser computes other bytes than Node does.
 */
export async function benchPage(
  page: PlaywrightPage,
  patterns: string | readonly string[] = [],
  options: PageOptions = {},
): Promise<BenchResults> {
  if (typeof page?.goto !== "function")
    refuseArgument("benchPage takes a Playwright page first, and then the targets.");
  opt.check(PAGE_OPTIONS, options);
  const { plugins = [], signal = new AbortController().signal, message, basename, ...others } = options;
  for (const path of plugins) await addPluginFile(path);
  chooseTargets(patterns, options); // a misspelt name is refused before the page is touched
  const inputs = { message: asJson(message, "message"), basename: asJson(basename, "basename") };
  const job = { targets: [patterns].flat(), options: { ...others, ...inputs } };

  const { server, url } = await serveSite(
    "127.0.0.1",
    0,
    plugins.length > 0 ? await pluginSiteFiles(plugins) : undefined,
  );
  try {
    const launcher = { title: "the page", isLocal: true, launch: () => drivenBrowserOf(page) };
    const { file, failures } = await benchInBrowsers([launcher], url, job, { signal, onProgress() {} });
    if (signal.aborted) throw new AttestlabError("CANCELLED", "The benchmark was cancelled.", { cause: signal.reason });
    const [results] = file.runs;
    const problems = [...failures, ...describeMismatches(file)];
    if (!results || problems.length > 0) throw browserFailure(problems.join(" "));
    return results;
  } finally {
    server.close().closeAllConnections();
  }
}

/** Gives one table, with a row for each target and a column for each run, and the runs' warnings under it. */
export function sideBySide(results: readonly BenchResults[], format: SheetFormat = "terminal"): string {
  opt.check({ format: opt.oneOf(SHEET_FORMATS) }, { format });
  if (!Array.isArray(results) || results.length === 0)
    refuseArgument("sideBySide takes a list of what benchPage gives.");
  const runs = toRuns(results);
  const { notes = [], ...table } = sideBySideTable(runs);
  const warnings = runs.flatMap(({ name, results: own }) => own.warnings.map(({ message }) => `${name}: ${message}`));
  const machines = runs.some(({ machine }) => machine > 1) ? ["The runs are not all from one machine."] : [];
  const blocks = [{ ...table, notes: [...notes, ...machines, ...warnings] }];
  return renderSheet({ title: "attestlab browsers", blocks }, format);
}
