// What a scheme's definition holds. Everything above this layer works from these types alone.
import type { Binding, Choice } from "../../wasm/bindings/binding.js";
import type { Build } from "../../wasm/bindings/loader.js";
import type { Role } from "../../wasm/bindings/role.js";
import type { Derivation, OwnValues } from "./derivation.js";
import type { Guide, SentMessage } from "./guide.js";
import type { RoleMaker } from "./script/role.js";

export type Family = "daa" | "identification" | "signature" | "primitive";

/** A step's output, sealed. Handing it to another role is what sends it. */
export interface Parcel {
  readonly name: string;
}

/** Plain bytes are local input, such as a basename. Trailing `undefined` inputs are left out. */
export type ActorStep = (...inputs: (Parcel | Uint8Array | undefined)[]) => Promise<Parcel>;

/** A role as a flow sees it. */
export type Actor<R> = Record<Exclude<keyof R, keyof Role>, ActorStep>;

/** What the user of a run supplies. */
export interface LocalInputs {
  message: Uint8Array;
  basename: Uint8Array | undefined;
}

export interface FlowContext extends LocalInputs {
  /** What the phase before returned. */
  previous: Parcel | undefined;
}

/** A flow has no clocks and no error handling: the conductor ends the run at the first rejection. */
export interface Phase<Actors = never> {
  name: string;
  /** In use, does it happen again and again, or once for each set of roles? */
  repeats: boolean;
  /** In a phase that retries, the name of the message that opens each attempt. An abort is an empty message. */
  attemptOpensWith?: string;
  /** How many attempts it takes in theory. A model of its tail needs this more exactly than runs can tell. */
  meanAttempts?: number;
  /** Set for work that only readies a benchmark, and is never reported. */
  hidden?: boolean;
  /** Set for a phase that recurs in place of another. It is timed, but is no part of one use. */
  alternative?: boolean;
  /** Set for a first phase too slow to sample. A benchmark plays it once, and keeps those roles throughout. */
  timedOnce?: boolean;
  /** Set for a phase that does lasting harm, such as a revocation. `play` runs it only when both sides name it. */
  onRequest?: boolean;
  flow: (actors: Actors, context: FlowContext) => Promise<Parcel | void>;
}

export interface Strength {
  /** A built-in set gets its level from `rate`. "unknown" means that there is no estimate. */
  level: "strong" | "unreviewed" | "weak" | "broken" | "unknown";
  /** If present, it is printed in place of the level, wherever the set is named. */
  label?: string | undefined;
  /** The paper's claim in bits, if it makes one for this set. */
  claimedBits: number | null;
  /** Today's estimate of the cheapest offline attack. Null if the level is "unknown". */
  estimatedBits: number | null;
  method: string;
  warning: string | null;
}

/** What follows from a target's parameters. */
export interface Facts {
  rounds?: number;
  /** A cheat succeeds with odds 2^-soundnessBits: in one run, or for a signature in one unit of work. */
  soundnessBits?: number;
  publicKeyBytes?: number;
  /** What a role stores of the public matrix once it has expanded the key. */
  matrixBytes?: number;
  /** True if a forgery takes no more than a laptop. */
  forgeable?: boolean;
}

/** A case in which the protocol rightly cannot notice that a field was altered. */
export interface Exemption {
  reason: string;
  applies(messages: readonly SentMessage[], index: number, field: string): boolean;
}

/** A sentence for every name that the C code uses. */
export interface Notes {
  /** The timed parts of steps. */
  parts: Record<string, string>;
  messages: Record<string, { about: string; fields: Record<string, string> }>;
  checks: Record<string, string>;
}

/** A curve as a TPM 2.0 knows it. */
export interface TpmCurve {
  name: string;
  id: number;
  /** Of a coordinate. */
  bytes: number;
}

/** An image for the emulated chip, and the one role that it serves. */
export interface FirmwareFile {
  name: string;
  role: string;
  url: URL;
}

/** Where a plug-in's module is. */
export interface PluginSource {
  /** What errors and results call it: its path as the user gave it. */
  name: string;
  url: string;
}

/** Roles that are written in TypeScript or JavaScript, in place of a module of the core. */
export interface Script<SetName extends string = string, Option extends string = string> {
  /** Says how, on every row: "TypeScript, js-sha3". */
  implementation(choice: Choice<SetName, Option>): string;
  /** Unless it is built in. */
  plugin?: PluginSource;
  load(choice: Choice<SetName, Option>, build: Build): Promise<Record<string, RoleMaker>>;
}

export interface Scheme<SetName extends string = string, Option extends string = string> {
  binding: Binding<SetName, Option>;
  /** If present, its binding has no files. */
  script?: Script<SetName, Option>;
  family: Family;
  title: string;
  summary: string;
  /** In the order of a diagram's columns. */
  roles: readonly string[];
  /** The local inputs that its flows use. */
  inputs: readonly (keyof LocalInputs)[];
  /** The real set on which the conformance suite alters every field, if that is not the first. */
  quickestSet?: SetName;
  notes: Notes;
  /** A plug-in has none. */
  guide?: Guide;
  exemptions?: readonly Exemption[];
  phases(choice: Choice<SetName, Option>): Phase[];
  traits?(choice: Choice<SetName, Option>): Traits;
  facts?(choice: Choice<SetName, Option>): Facts;
  /** For attestation: how to link and to revoke. */
  operator?: Operator;
  /** What `params` prints beyond strength and sizes. It may load its code on first use. */
  derivation?(choice: Choice<SetName, Option>, own: OwnValues): Promise<Derivation>;
  /** The linear memory that one role may need, if that is not 16 MiB. */
  memoryLimitBytes?(choice: Choice<SetName, Option>): number;
  /** Present if a real TPM 2.0 can play its tpm role, as node/tpm/player.ts does: the curve of that TPM's key. */
  realTpmCurve?(choice: Choice<SetName, Option>): TpmCurve;
  /** The image that plays it on the emulated AVR, if one has room for it. */
  firmware?(choice: Choice<SetName, Option>): FirmwareFile | undefined;
  /** It is null for a building block, which protects nothing by itself. */
  strength(choice: Choice<SetName, Option>): Strength | null;
}

/** What a comparison needs to say of a scheme beside its figures. */
export interface Traits {
  /** The hard problem, in a few words. */
  assumption: string;
  /** Whether no quantum attack on that problem is known. It says nothing of a set's size. */
  postQuantum: boolean;
  /** "honest-verifier" if only a verifier that follows the protocol is shown to learn nothing. Null for a signature. */
  zeroKnowledge: "yes" | "honest-verifier" | "no" | null;
}

export interface Operator<Actors = never> {
  /** The messages that the verifier's `link` takes for each signature, before what was signed. */
  attestation: readonly string[];
  /** Breaks a platform open, and returns the inputs of the step that lists its key. */
  leak: (actors: Actors) => Promise<Parcel[]>;
  /** The step that lists a revocation, by role: for a "leaked-key", and for an order under its message's name. */
  listing: Record<string, Record<string, string>>;
  /** Whether one platform's pseudonyms under a basename are equal, so that a revoked one can be looked up, or only near. */
  pseudonyms: "equal" | "near";
  /** If the issuer can revoke with no leaked key: its step, and the message of an attestation that it takes. */
  order?: { step: string; takes: string };
}
