// A party as the commands open it: its steps run on workers, so that a signal can end any of them.
import { availableParallelism } from "node:os";
import { formatCount } from "../../common/format.js";
import * as opt from "../../common/options.js";
import { Party } from "../../parties/party.js";
import type { BootStateOptions } from "../../parties/state/boot-state.js";
import { KEY_OPTIONS } from "../../schemes/catalog/settings.js";
import type { StepProgress } from "../../wasm/bindings/core.js";
import { openStateFile } from "../state/state-file.js";
import type { PartyFlags } from "./party-flags.js";
import { warn, withProgress } from "./terminal.js";

export interface OpenParty {
  party: Party;
  /** Starts `work` at once, and shows the party's progress under this title until it is done. */
  showing: <T>(title: string, work: () => Promise<T>) => Promise<T>;
}

/** Without a target, the state says whose it is. */
export async function openParty(
  target: string | undefined,
  flags: Partial<PartyFlags> & { simd?: boolean; readOnly?: boolean },
  signal: AbortSignal,
  bootState: BootStateOptions = {},
): Promise<OpenParty> {
  let onProgress: StepProgress | undefined;
  const showing: OpenParty["showing"] = (title, work) => {
    const working = work();
    // Most work reports nothing, and then nothing is shown.
    return new Promise((resolve) => {
      const settle = (): void => resolve(working);
      onProgress = () => {
        onProgress = undefined;
        resolve(
          withProgress((report) => {
            onProgress = (done, total) => report(`${title}: ${formatCount(done)} of ${formatCount(total)}`);
            return working;
          }),
        );
      };
      void working.then(settle, settle).finally(() => (onProgress = undefined));
    });
  };

  const { as, simd, readOnly } = flags;
  const state = flags.state === undefined ? undefined : await openStateFile(flags.state, { readOnly });
  const party = await showing(target === undefined ? "Opening the state" : "Making keys", () =>
    Party.open(target, {
      ...{ as, simd, state, signal, ...opt.pick(KEY_OPTIONS, flags), ...bootState },
      workers: availableParallelism(),
      onWarning: (message) => target !== undefined && warn(message),
      onStepProgress: (done, total) => onProgress?.(done, total),
    }),
  );
  signal.addEventListener("abort", () => void party.close().catch(() => undefined)); // the command's own close reports it
  return { party, showing };
}
