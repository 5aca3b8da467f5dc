// An engine may be installed several times, and not every copy starts.
import { messageOf } from "../../common/errors.js";
import type { DrivenBrowser, Launching } from "./driven.js";

/** A browser that cannot use its profile hangs and says nothing, so it gets only this long if another could serve. */
const TURN_MS = 20_000;

export interface BrowserChoice {
  where: string;
  launch: (launching?: Launching) => Promise<DrivenBrowser>;
}

/** Starts the first choice that will start. The error is that of the last, and each earlier one is a warning. */
export async function launchFirst(
  [first, next, ...others]: [BrowserChoice, ...BrowserChoice[]],
  launching: Launching = {},
): Promise<DrivenBrowser> {
  if (!next) return first.launch(launching);
  try {
    return await first.launch({ ...launching, timeoutMs: TURN_MS });
  } catch (error) {
    launching.signal?.throwIfAborted();
    launching.onWarning?.(`${messageOf(error)} Trying ${next.where}.`);
    return launchFirst([next, ...others], launching);
  }
}
