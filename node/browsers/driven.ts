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
  /** The value of a JavaScript expression in the page, awaited. It must be JSON. */
  evaluate(expression: string): Promise<unknown>;
  /** Ends everything that was started for it, and never fails. */
  close(): Promise<void>;
}

/** This timeout is ample for a cold start on a busy machine. */
export const START_TIMEOUT_MS = 120_000;

const MOST_REASON_CHARACTERS = 400;

/** Drivers add whole logs to their messages. */
export function briefly(reason: string): string {
  const [opening = ""] = reason.trim().split(/\n\s*(?:Browser logs|Call log|Build info|Host info|Stacktrace)/);
  return opening
    .replace(/\s+/g, " ")
    .slice(0, MOST_REASON_CHARACTERS)
    .replace(/[.\s]+$/, "");
}

export function browserFailure(message: string, cause?: unknown): AttestlabError {
  return new AttestlabError("DEVICE_FAILED", message, { cause });
}
