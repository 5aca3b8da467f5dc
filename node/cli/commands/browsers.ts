import { randomBytes } from "node:crypto";
import { InvalidArgumentError, type Command } from "commander";
import type { HarnessJob } from "../../../bench/sampling/harness.js";
import { chooseTargets } from "../../../schemes/catalog/terms.js";
import { ENGINES } from "../../browsers/driven.js";
import { addMeasuringFlags, againOption, benchOptions, type MeasuringFlags } from "../bench-flags.js";
import { filesForPage, expandPatterns } from "../custom-flags.js";
import { collect, parseNames, parsePort } from "../parsers.js";
import { readRunToRepeat } from "../results-files.js";
import type { BrowserFlags } from "./browsers-run.js";

type Flags = MeasuringFlags & BrowserFlags & { list?: boolean; again?: string };

const SEED_BYTES = 8;

function parsePageUrl(text: string): string {
  if (!/^https?:\/\//i.test(text.trim()) || !URL.canParse(text)) {
    throw new InvalidArgumentError("Give the site's address, such as http://192.168.1.5:4173/.");
  }
  const url = new URL(text);
  return url.origin + url.pathname.replace(/(\/harness)?(\/index\.html|\/)?$/, "/");
}

function checkFlags({ tpm, builds, webdriver, capabilities, host, pageUrl }: Flags): void {
  if (tpm !== undefined) throw new Error("A browser cannot reach a TPM. Use bench --tpm.");
  if (builds?.every((build) => build === "native")) throw new Error("A browser cannot run the native build.");
  if (webdriver === undefined && (capabilities ?? host ?? pageUrl) !== undefined) {
    throw new Error("--capabilities, --host and --page-url are for --webdriver.");
  }
}

async function jobOf(typed: string[], flags: Flags, signal: AbortSignal): Promise<HarnessJob> {
  const patterns = await expandPatterns(typed, flags, signal);
  const { seconds, seed, label, count, again } = flags;
  if (again === undefined) {
    const options = benchOptions(flags, chooseTargets(patterns, flags).targets);
    const shared = { seconds, label, seed: seed ?? randomBytes(SEED_BYTES).toString("hex") };
    return { targets: patterns, options: { ...options, ...shared } };
  }
  const earlier = await readRunToRepeat(again, patterns, signal);
  (await import("../../../bench/sampling/again.js")).entriesToRepeat(earlier);
  return { again: earlier, options: { seconds, seed, label, count } };
}

export function addBrowsersCommand(program: Command, signal: AbortSignal): void {
  const command = program
    .command("browsers")
    .description("run the benchmark in Chromium, Firefox and WebKit, or on a WebDriver server")
    .argument("[targets...]", "as for bench")
    .option("--list", "show which browsers are installed, and how to get the others")
    .option("--browser <names>", `only these of ${ENGINES.join(",")}`, (text, earlier: string[] = []) => [
      ...new Set([...earlier, ...parseNames(text, ENGINES, { chrome: "chromium", safari: "webkit" })]),
    ])
    .option("--webdriver <url>", "use a Selenium Grid, a device cloud or a driver, in place of local browsers")
    .option("--capabilities <json|file>", "ask that server for a session with these; may be repeated", collect)
    .option("--host <address>", "serve the page to that server's browser on this address (default: 127.0.0.1)")
    .option("--port <n>", "serve the page on this port (default: a free one)", parsePort)
    .option("--page-url <url>", "where that browser finds the site, as through a tunnel", parsePageUrl)
    .addOption(againOption());
  addMeasuringFlags(command).action(async (patterns: string[], flags: Flags) => {
    const { listBrowsers, runBrowsers } = await import("./browsers-run.js");
    if (flags.list) return listBrowsers(flags);
    checkFlags(flags);
    await runBrowsers(await jobOf(patterns, flags, signal), await filesForPage(flags), flags, signal);
  });
  for (const option of command.options) if (option.long?.startsWith("--tpm")) option.hideHelp();
}
