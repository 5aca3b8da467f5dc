// Every setting, once. A binding lists those that it takes, and a target that lacks one ignores it.
import { refuseArgument, refuseValue } from "../../common/errors.js";
import { parseSize } from "../../common/quantities.js";
import { countSetting, type Setting } from "../../common/setting.js";
import type { Settings } from "../../wasm/bindings/binding.js";

export const MOST_ROUNDS = 4096;
export const MOST_BITS = 512;

export interface SchemeSetting extends Setting {
  /** Only a setting that is part of a key can be given to whatever makes keys to keep. */
  isPartOfKey?: true;
  /** Keys to keep always have this value. */
  whenKept?: number;
  /** The setting changes the work of this role alone. */
  onlyFor?: string;
}

/** Every attestation scheme has this setting, up to the length of its rogue list. */
export function revokedSetting(most: number): SchemeSetting {
  const description = "verify against a revocation list of this many other keys";
  return { ...countSetting("revoked", description, 0, most), onlyFor: "verifier" };
}

function readSoundness(value: number | string): number {
  // People type the minus in several ways, and Windows' cmd swallows the caret.
  const typed = /^(?:2(?:\^|\*\*)?[({]?[-−–])?(\d+(?:\.\d+)?)[)}]?$/.exec(String(value).replace(/\s/g, ""));
  const bits = Number(typed?.[1]);
  return bits >= 1 && bits <= MOST_BITS
    ? bits
    : refuseValue("soundness", `from 1 to ${MOST_BITS} bits, as in 32 or 2^-32`, value);
}

export const SETTINGS = {
  /** The number of other platforms' keys on the verifier's revocation list. */
  revoked: revokedSetting(100_000),
  /** The number of other platforms' signatures on the list against which each signature proves. */
  revokedSignatures: countSetting(
    "revokedSignatures",
    "sign and verify against a list of this many revoked signatures",
    0,
    1000,
  ),
  /** 1 makes a new issuer key where a run would use a public fixture. */
  freshKey: {
    ...countSetting("freshKey", "1 searches for new safe primes in place of the public fixture's", 0, 1),
    whenKept: 1,
  },
  /** Takes as many rounds as bring a cheat's odds down to this: 32 or "2^-32". */
  soundness: {
    name: "soundness",
    placeholder: "bits",
    description: "take as many rounds as bring a cheat's odds down to this: 32 or 2^-32",
    parse: readSoundness,
    isPartOfKey: true,
  },
  /** The number of rounds, in place of the set's own. */
  rounds: {
    ...countSetting("rounds", "the number of rounds, in place of the set's own", 1, MOST_ROUNDS),
    isPartOfKey: true,
  },
  /** Signs this many counting bytes in place of the message: 1000 or "25MiB". */
  messageSize: {
    name: "messageSize",
    placeholder: "size",
    description: "sign this many bytes in place of the message: 1000, 64KiB or 25MiB",
    parse: (value) => Math.round(parseSize(value, "messageSize", { allowZero: true })),
  },
} as const satisfies Record<string, SchemeSetting>;

/** Gives the rounds that the settings ask for, or undefined if they leave the set's own. */
export function chosenRounds({ rounds, soundness }: Settings, roundsFor: (bits: number) => number): number | undefined {
  if (soundness === undefined) return rounds;
  if (rounds !== undefined) refuseArgument("Give rounds or soundness, not both: each follows from the other.");
  return roundsFor(soundness);
}
