// What the page says of a scheme beyond its notes, and which demonstrations it offers.
import type { Field } from "../../wasm/bindings/outcome.js";

export interface SentMessage {
  name: string;
  bytes: Uint8Array;
  fields: readonly Field[];
}

/** Something that a role checks on receiving a message. */
export interface Equation {
  message: string;
  by: string;
  /** The check that refuses if it does not hold. */
  check: string;
  /** In the TeX that KaTeX reads. */
  tex: string;
  /** For one of several cases: its words, and whether the message at `index` is that case. */
  when?: { label: string; applies(messages: readonly SentMessage[], index: number): boolean };
}

export interface RoleGuide {
  /** Who it is, and what it holds. */
  about: string;
  neverSees: string;
  /** A sentence for each value that it shows in an inspected run. */
  values: Record<string, string>;
}

/** The classroom's tools that work on a scheme. */
export type Demonstration = "cheat" | "extract" | "forge";

/** An attack on the scheme's credentials by someone who has only listened. The classroom knows it by its name. */
export interface CredentialAttack {
  name: string;
  title: string;
  about: string;
}

export interface Guide {
  roles: Record<string, RoleGuide>;
  /** For each role, the values that never leave it: keys, and the masks of one use. The tests search for them. */
  secrets: Record<string, readonly string[]>;
  equations: readonly Equation[];
  demonstrations?: readonly Demonstration[];
  forgeries?: readonly CredentialAttack[];
}

/** For TeX, whose backslashes would otherwise be doubled. */
export const tex = String.raw;

/** What one role checks of one message, by the name of each check. */
export function checked(message: string, by: string, checks: Record<string, string | string[]>): Equation[] {
  return Object.entries(checks).flatMap(([check, lines]) =>
    [lines].flat().map((line) => ({ message, by, check, tex: line })),
  );
}

/** Sentences that the guides of several cards and readers use. */
export const SAID = {
  earlyChallenge: "The challenge, before it has committed.",
  holdsPublicKey: "It holds only the public key.",
  outcome: "Why the card answered or aborted.",
  mask: "A mask, fresh for each attempt.",
  shortHalf: "Half of the secret key: a short polynomial.",
  challenge: "The challenge: a sparse polynomial, expanded from its seed.",
  aborts: { "aborted attempts": "How often the card has started again." },
};
