// What the page says of a scheme beyond its notes, and which demonstrations it offers.
import type { Field } from "../../wasm/bindings/outcome.js";

export interface SentMessage {
  name: string;
  bytes: Uint8Array;
  fields: readonly Field[];
}

/** A role checks an equation on receiving a message. */
export interface Equation {
  message: string;
  by: string;
  /** The check that refuses if it does not hold. */
  check: string;
  /** The equation is in the TeX that KaTeX reads. */
  tex: string;
  /** An equation for one of several cases names it, and says whether the message at `index` is that case. */
  when?: { label: string; applies(messages: readonly SentMessage[], index: number): boolean };
}

export interface RoleGuide {
  /** This says who the role is, and what it holds. */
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
  /** These values never leave their role: keys, and the masks of one use. The tests search for them. */
  secrets: Record<string, readonly string[]>;
  equations: readonly Equation[];
  demonstrations?: readonly Demonstration[];
  forgeries?: readonly CredentialAttack[];
}

/** This tag saves doubling TeX's backslashes. */
export const tex = String.raw;

/** Lists the equations that one role checks of one message. `checks` has them under each check's name. */
export function checked(message: string, by: string, checks: Record<string, string | string[]>): Equation[] {
  return Object.entries(checks).flatMap(([check, lines]) =>
    [lines].flat().map((line) => ({ message, by, check, tex: line })),
  );
}

/** The guides of several cards and readers use these sentences. */
export const SENTENCES = {
  earlyChallenge: "The challenge, before it has committed.",
  holdsPublicKey: "It holds only the public key.",
  outcome: "Why the card answered or aborted.",
  mask: "A mask, fresh for each attempt.",
  shortHalf: "Half of the secret key: a short polynomial.",
  challenge: "The challenge: a sparse polynomial, expanded from its seed.",
  aborts: { "aborted attempts": "How often the card has started again." },
};

export const EACH_LISTED = tex`\ \text{ for each listed key}`;
