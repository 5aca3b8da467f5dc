// What to ask of a WebDriver server that the user names.
import * as v from "valibot";
import { parseUserFile, type FileKind } from "../../common/user-file.js";
import { readUserFile } from "../user-files.js";
import type { BrowserEngine } from "./driven.js";
import type { Capabilities } from "./webdriver.js";

const CAPABILITIES_FILE: FileKind<Capabilities> = {
  noun: "set of capabilities",
  format: "attestlab-capabilities/1",
  formatIsOptional: true,
  limitBytes: 64 * 1024,
  schema: v.record(v.string(), v.unknown()),
};

/** Browsers run headless and unsandboxed, as under Playwright, since a server often has no display and runs as root. */
const USUAL: Record<BrowserEngine, Capabilities[]> = {
  chromium: [
    {
      browserName: "chrome",
      "goog:chromeOptions": { args: ["--headless=new", "--no-sandbox", "--disable-dev-shm-usage"] },
    },
  ],
  firefox: [{ browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"] } }],
  webkit: [{ browserName: "safari" }, { browserName: "MiniBrowser" }],
};

/** These choices match whichever browser the server has. */
const ANY = [...Object.values(USUAL).flat(), {}];

export interface SessionRequest {
  title: string;
  choices: Capabilities[];
}

async function readCapabilities(given: string, signal: AbortSignal): Promise<Capabilities> {
  const capabilities = given.trimStart().startsWith("{")
    ? parseUserFile(CAPABILITIES_FILE, "--capabilities", given)
    : await readUserFile(CAPABILITIES_FILE, given, signal);
  return Object.fromEntries(Object.entries(capabilities).filter(([name]) => name !== "format"));
}

/** Asks for a session for each engine and for each set of capabilities, which is JSON or a file's name. */
export async function sessionRequests(
  engines: BrowserEngine[],
  given: string[],
  signal: AbortSignal,
): Promise<SessionRequest[]> {
  const requests: SessionRequest[] = engines.map((engine) => ({ title: engine, choices: USUAL[engine] }));
  for (const [index, text] of given.entries()) {
    requests.push({ title: `capabilities ${index + 1}`, choices: [await readCapabilities(text, signal)] });
  }
  return requests.length > 0 ? requests : [{ title: "the server's browser", choices: ANY }];
}
