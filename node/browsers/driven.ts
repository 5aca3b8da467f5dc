import { stripVTControlCharacters } from "node:util";
import { unique } from "../../common/collections.js";
import { AttestlabError } from "../../common/errors.js";

export const ENGINES = ["chromium", "firefox", "webkit"] as const;
export type BrowserEngine = (typeof ENGINES)[number];

/** A browser with one page, whatever drives it. */
export interface DrivenBrowser {
  /** The name includes the version, as in "Firefox 153.9". A user agent often names another browser. */
  name: string;
  driver: string;
  /** Only a WebDriver server reports the system and the device. */
  platform?: string | undefined;
  open(url: string): Promise<void>;
  /** The value of a JavaScript expression in the page, which must be JSON. Appium on iOS does not await a promise. */
  evaluate(expression: string): Promise<unknown>;
  /** Ends everything that was started for it, and never fails. */
  close(): Promise<void>;
}

export interface Launching {
  signal?: AbortSignal | undefined;
  timeoutMs?: number | undefined;
  /** This hears why a browser was passed over for the next. */
  onWarning?: ((message: string) => void) | undefined;
}

/** This timeout is ample for a cold start on a busy machine. */
export const START_TIMEOUT_MS = 120_000;

const MOST_REASON_CHARACTERS = 600;

const tidied = (text: string): string => text.replace(/\s+/g, " ").replace(/^ |[. ]+$/g, "");

/** A program's reason for ending comes last in what it prints. */
export const lastWords = (output: string): string => tidied(output).slice(-MOST_REASON_CHARACTERS);

/** Playwright quotes what the browser printed, once or twice. A cause that it knows stands in a box. */
function browsersWords(logs: string): string {
  const linesLike = (pattern: RegExp): string[] => Array.from(logs.matchAll(pattern), ([, line = ""]) => line.trim());
  const boxed = linesLike(/^║(.*)║$/gm);
  return lastWords(unique(boxed.length > 0 ? boxed : linesLike(/\[pid=\d+\]\[(?:err|out)\](.*)$/gm)).join(" "));
}

/** Drivers add whole logs to their messages. Of those, only the browser's own words are kept. */
export function briefly(reason: string): string {
  const plain = stripVTControlCharacters(reason).trim();
  const [opening = ""] = plain.split(/\n\s*(?:Browser logs|Call log|Build info|Host info|Stacktrace)/);
  const parts = [tidied(opening.slice(0, MOST_REASON_CHARACTERS)), browsersWords(plain.slice(opening.length))];
  return parts.filter(Boolean).join(": ");
}

export function browserFailure(message: string, cause?: unknown): AttestlabError {
  return new AttestlabError("DEVICE_FAILED", message, { cause });
}
