// What a side learns from a run.
import type { Target } from "../../schemes/catalog/targets.js";
import type { Rejection } from "../../workers/conductor.js";
import type { AttestationRecord } from "../operator/documents.js";
import type { WireMessage } from "../wire/frames.js";

export const WITHHELD = { role: "", step: "", failedCheck: "withheld" };
export const NOTHING_PROVED = { role: "", step: "", failedCheck: "nothing-proved" };

/** A party makes these checks itself, beside those of its scheme. */
const OWN_CHECKS: Record<string, string> = {
  withheld: "A check between the other side's own roles failed, and it does not say which.",
  "nothing-proved": "The other side proposed a run that ends before any proof.",
  "one-platform": "The signatures of this run have different pseudonyms.",
  "named-join":
    "The platform has not asked to join, with --phase join. Only then does it show its certificate, which names its TPM for good.",
  ordered: "The issuer's operator has not ordered this pseudonym revoked.",
};

export function explainCheck({ scheme }: Target, name: string): string {
  return [scheme.notes.checks, OWN_CHECKS].find((checks) => Object.hasOwn(checks, name))?.[name] ?? "";
}

/** The other side's account of its own check reaches logs, so anything but the names that it may use is left out. */
export function reportedRejection(target: Target, otherRoles: string[], phase: string, told: Rejection): Rejection {
  const { role, step, failedCheck } = told;
  const isPlain = [step, failedCheck].every((name) => /^[a-z][\w-]*$/.test(name));
  const isItsOwn = otherRoles.includes(role) && (isPlain || explainCheck(target, failedCheck) !== "");
  const isKnown = target.phases.some(({ name }) => name === told.phase);
  return { phase: isKnown ? told.phase : phase, ...(isItsOwn ? { role, step, failedCheck } : WITHHELD) };
}

export interface PlayedMessage extends Omit<WireMessage, "bytes"> {
  phase: string;
  size: number;
}

export interface PlayResult {
  target: string;
  /**
   * Every check of every phase in `phases` passed, on both sides. An issuer, a verifier or a reader says so of a prover
   * only if `proved` is true, or if it named exactly these phases itself.
   */
  accepted: boolean;
  /** The run was accepted, and had a join or a verdict in it. */
  proved: boolean;
  rejection: (Rejection & { explanation: string }) | null;
  roles: string[];
  otherRoles: string[];
  phases: string[];
  /** This is the SHA3-256 of the card's or the issuer's public key, as this side made it or checked against it. */
  keyId: string | null;
  /** Only the messages that crossed the wire are listed. */
  messages: PlayedMessage[];
  /** A verifier that accepted gets the pseudonym, in hex. */
  pseudonym?: string;
  /** An accepted attestation leaves this record, which `link` takes. */
  attestation?: AttestationRecord;
}
