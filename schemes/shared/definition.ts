// What a scheme's definition holds. Everything above this layer works from these types alone.
import type { Binding, Choice } from "../../wasm/bindings/binding.js";
import type { Build } from "../../wasm/bindings/loader.js";
import type { Role } from "../../wasm/bindings/role.js";
import type { Guide, SentMessage } from "./guide.js";
import type { Notes } from "./notes.js";
import type { RoleMaker } from "./script/role.js";

export type Family = "daa" | "identification" | "signature" | "primitive";

/** A parcel is a step's sealed output. Handing it to another role is what sends it. */
export interface Parcel {
  readonly name: string;
}

/** Plain bytes are local input, such as a basename. Trailing `undefined` inputs are left out. */
export type ActorStep = (...inputs: (Parcel | Uint8Array | undefined)[]) => Promise<Parcel>;

/** An actor is a role as a flow sees it. */
export type Actor<R> = Record<Exclude<keyof R, keyof Role>, ActorStep>;

/** This type stands for any actors whose roles have these steps. */
export type Having<Steps extends Record<string, string>> = { [Role in keyof Steps]: Record<Steps[Role], ActorStep> };

/** The user of a run supplies these inputs. */
export interface LocalInputs {
  message: Uint8Array;
  basename: Uint8Array | undefined;
  /** A scheme that quotes does so in place of signing. Only the verifier's side knows what it expects. */
  quote?: { mask: Uint8Array; expected: Uint8Array | undefined } | undefined;
}

export interface FlowContext extends LocalInputs {
  /** The phase before returned this parcel. */
  previous: Parcel | undefined;
}

/** A flow has no clocks and no error handling: the conductor ends the run at the first rejection. */
export interface Phase<Actors = never> {
  name: string;
  /** A phase that repeats happens at each use. Any other happens once for each set of roles. */
  repeats: boolean;
  /** A phase that retries opens each attempt with the message of this name. An abort is an empty message. */
  attemptOpensWith?: string;
  /** Theory gives this mean. A model of the tail needs it more exactly than runs can tell. */
  meanAttempts?: number;
  /** A hidden phase only readies a benchmark, and is never reported. */
  hidden?: boolean;
  /** An alternative phase recurs in place of another. It is timed, but is no part of one use. */
  alternative?: boolean;
  /** This marks a first phase too slow to sample. A benchmark plays it once, and keeps those roles throughout. */
  timedOnce?: boolean;
  /** This marks a phase that does lasting harm, such as a revocation. `play` runs it only if both sides name it. */
  onRequest?: boolean;
  flow: (actors: Actors, context: FlowContext) => Promise<Parcel | void>;
}

export interface Strength {
  /** A built-in set gets its level from `rate`. "unknown" means that there is no estimate. */
  level: "strong" | "unreviewed" | "weak" | "broken" | "unknown";
  /** A label is printed in place of the level, wherever the set is named. */
  label?: string | undefined;
  /** The paper's claim in bits, if it makes one for this set. */
  claimedBits: number | null;
  /** This is today's estimate of the cheapest offline attack, or null if the level is "unknown". */
  estimatedBits: number | null;
  method: string;
  warning: string | null;
}

/** These facts follow from a target's parameters. */
export interface Facts {
  rounds?: number;
  /** A cheat succeeds with odds 2^-soundnessBits: in one run, or for a signature in one unit of work. */
  soundnessBits?: number;
  publicKeyBytes?: number;
  /** A role stores this much of the public matrix once it has expanded the key. */
  matrixBytes?: number;
  /** A signature is forgeable if a laptop can forge it. */
  forgeable?: boolean;
}

/** A case in which the protocol rightly cannot notice that a field was altered. */
export interface Exemption {
  reason: string;
  applies(messages: readonly SentMessage[], index: number, field: string): boolean;
}

/** A TPM 2.0 knows a curve by this name and id. */
export interface TpmCurve {
  name: string;
  id: number;
  /** A coordinate has this many bytes. */
  bytes: number;
}

export interface TpmKey {
  curve: TpmCurve;
  /** A key that quotes must be under the endorsement hierarchy. Under the owner's, each quote has the TPM's fingerprint. */
  hierarchy: "owner" | "endorsement";
}

export type ChipName = "avr" | "cortex-m0";

/** Each chip that can play a target's card or TPM does so with the image of this name. */
export type Images = { [Chip in ChipName]?: string | undefined };

export interface PluginSource {
  /** Errors and results call the plug-in by this name, which is its path as the user gave it. */
  name: string;
  url: string;
}

/** A script has roles written in TypeScript or JavaScript, in place of a module of the core. */
export interface Script<SetName extends string = string, Option extends string = string> {
  /** Every row shows this text, such as "TypeScript, js-sha3". */
  implementation(choice: Choice<SetName, Option>): string;
  /** A built-in script has no source. */
  plugin?: PluginSource;
  load(choice: Choice<SetName, Option>, build: Build): Promise<Record<string, RoleMaker>>;
}

export interface Scheme<SetName extends string = string, Option extends string = string> {
  binding: Binding<SetName, Option>;
  /** A scheme with a script has a binding with no files. */
  script?: Script<SetName, Option>;
  family: Family;
  title: string;
  summary: string;
  /** The roles are in the order of a diagram's columns. */
  roles: readonly string[];
  /** The local inputs that its flows use. */
  inputs: readonly ("message" | "basename")[];
  /** The real set on which the conformance suite alters every field, if that is not the first. */
  quickestSet?: SetName;
  notes: Notes;
  /** A plug-in has no guide. */
  guide?: Guide;
  exemptions?: readonly Exemption[];
  phases(choice: Choice<SetName, Option>): Phase[];
  traits?(choice: Choice<SetName, Option>): Traits;
  facts?(choice: Choice<SetName, Option>): Facts;
  /** An attestation scheme says here how to link and to revoke. */
  operator?: Operator;
  /** `params` prints this beside strength and sizes. It may load its code on first use. */
  derivation?(choice: Choice<SetName, Option>, own: OwnValues): Promise<Derivation>;
  /** The linear memory that one role may need, if that is not 16 MiB. */
  memoryLimitBytes?(choice: Choice<SetName, Option>): number;
  /** catalog/firmware.ts lists the images' files. */
  images?(choice: Choice<SetName, Option>): Images;
  /** If a real TPM 2.0 can play the tpm role, as in node/tpm/player.ts, it makes this key. */
  realTpmKey?(choice: Choice<SetName, Option>): TpmKey | undefined;
  /** Its flows take `quote`, and let a TPM join by its endorsement certificate. */
  provesBootState?: boolean;
  /** A building block has no strength, since it protects nothing by itself. */
  strength(choice: Choice<SetName, Option>): Strength | null;
}

// What a scheme can work out from its parameters, in a form that needs no knowledge of the scheme to print.

export interface DerivedTable {
  title: string;
  columns: string[];
  rows: string[][];
  note?: string;
}

export interface Condition {
  statement: string;
  holds: boolean;
  /** This says what the condition is needed for. */
  purpose: string;
}

export interface Derivation {
  tables: DerivedTable[];
  /** The scheme is sound only if its parameters meet these conditions. */
  conditions: Condition[];
  /** These are the tables' figures as data. Integers that may pass 2^53 are decimal text. */
  values: Record<string, unknown>;
}

/** A user's own values replace a set's by name, and are never run. Text may hold sums of powers, as in "2^85-61". */
export type OwnValues = Readonly<Record<string, string | number | bigint>>;

/** A comparison shows these traits of a scheme beside its figures. */
export interface Traits {
  /** The hard problem, in a few words. */
  assumption: string;
  /** A scheme is post-quantum if no quantum attack on that problem is known, whatever a set's size. */
  postQuantum: boolean;
  /** "honest-verifier" means that the proof covers only a verifier that follows the protocol. A signature has null. */
  zeroKnowledge: "yes" | "honest-verifier" | "no" | null;
  /** It is true only if every role that holds a secret passes the constant-time test. It comes from the binding. */
  constantTime?: boolean | undefined;
}

export interface Operator<Actors = never> {
  /** The messages that the verifier's `link` takes for each signature, before what was signed. */
  attestation: readonly string[];
  /** Breaks a platform open, and returns the inputs of the step that lists its key. A scheme with no revocation has none. */
  leak?: (actors: Actors) => Promise<Parcel[]>;
  /** The step that lists a revocation, by role: for a "leaked-key", and for an order under its message's name. */
  listing: Record<string, Record<string, string>>;
  /** A platform's pseudonyms under one basename are equal, so that a revoked one can be looked up, or only near. */
  pseudonyms: "equal" | "near";
  /** If quotes have other pseudonyms than signatures, this step lists those of the revoked keys. */
  quotePseudonyms?: string;
  /** An issuer that can revoke with no leaked key has this step, which takes this message of an attestation. */
  order?: { step: string; takes: string };
  signedList?: SignedList;
}

/**
 * An issuer that revokes by signature keeps one signed list, and each version replaces the one before. Its steps
 * `revokeSigner` and `pardonSigner` give the next version, and the step `takeList` of any role takes it.
 */
export interface SignedList {
  /** A revocation list has it as an entry of this kind. */
  kind: string;
  takers(choice: Choice): string[];
  entriesOf(list: Uint8Array): Uint8Array[];
}
