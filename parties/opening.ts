// Opens a party's side: reads its state, settles its target and its roles, and warns of a weak choice.
import { refuseArgument } from "../common/errors.js";
import * as opt from "../common/options.js";
import { readCount } from "../common/setting.js";
import { KEY_OPTIONS } from "../schemes/catalog/settings.js";
import { readPcrValues, resettableWarning } from "../schemes/shared/tpm2/pcrs.js";
import { isJudge, warningFor } from "../wasm/bindings/binding.js";
import type { StepProgress } from "../wasm/bindings/core.js";
import { chooseBuild } from "../wasm/bindings/loader.js";
import { identify, type Names } from "./identity.js";
import { BOOT_STATE_OPTIONS } from "./state/boot-state.js";
import type { StateStore } from "./state/memory.js";
import { migrate } from "./state/migration.js";
import { readOwner, Side } from "./state/side.js";

export const PARTY_OPTIONS = {
  ...KEY_OPTIONS,
  ...BOOT_STATE_OPTIONS,
  /** The party plays these roles, given as a list or with commas. A state that is not new supplies them. */
  as: opt.unchecked<Names>(),
  /** Without a store, the party remembers only for as long as it is open. The party closes the store. */
  state: opt.unchecked<StateStore>(),
  /** False picks the scalar build. */
  simd: opt.flag,
  /** This callback is told of a weak choice. The default is `console.warn`. */
  onWarning: opt.callback<(message: string) => void>(),
  /** This callback is called during a long step, such as a search for primes. */
  onStepProgress: opt.callback<StepProgress>(),
  /** At most this many workers take the steps. By default a server has one for each core, and any other party none. */
  workers: opt.unchecked<number>(),
  /** Cancels the making of its keys. Only a party with workers can stop in the middle of a step. */
  signal: opt.signal,
};

export type PartyOptions = opt.OptionsOf<typeof PARTY_OPTIONS>;

/** The state is the party's to close, also if it never opens. */
export async function closingOnFailure<T>(options: PartyOptions | undefined, open: () => T | Promise<T>): Promise<T> {
  try {
    return await open();
  } catch (error) {
    if (typeof options?.state?.close === "function") await options.state.close();
    throw error;
  }
}

export async function openSide(name: string | undefined, options: PartyOptions): Promise<Side> {
  const { state, signal, onWarning = console.warn } = options;
  const workers = readCount("workers", options.workers ?? 0, 0, 1024);
  if (state !== undefined && (["read", "write", "close"] as const).some((job) => typeof state?.[job] !== "function")) {
    refuseArgument(
      'state must be a store with read, write and close, such as openStateFile of "attestlab/play" gives.',
    );
  }
  const entries = (await state?.read()) ?? new Map<string, Uint8Array>();
  const owner = state && readOwner(entries, state.name);
  const { target, roles } = identify(name, options, owner && { owner, storeName: state.name });
  const { scheme, choice } = target;
  const weakness = scheme.binding.warning(choice) ?? scheme.strength(choice)?.warning ?? undefined;
  const warning = warningFor(scheme.binding, choice, !owner && !roles.every(isJudge), weakness);
  if (warning) onWarning(warning);
  const ofRegisters = options.expectedPcrs && resettableWarning(readPcrValues(options.expectedPcrs));
  if (ofRegisters) onWarning(ofRegisters);
  const source = { target, build: chooseBuild(options.simd), onProgress: options.onStepProgress };
  return Side.open({
    source,
    roles,
    entries,
    store: state,
    workers,
    signal,
    migrate,
    ...opt.pick(BOOT_STATE_OPTIONS, options),
  });
}
