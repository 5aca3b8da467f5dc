import type { InputOptions } from "../../schemes/local-inputs.js";
import type { Transcript } from "../../workers/transcript.js";
import type { Call, Rehearsal } from "./rehearsal.js";

/** What every rule starts from. */
export interface HonestRun {
  rehearsal: Rehearsal;
  inputs: InputOptions;
  transcript: Transcript;
  /** One for each step of the transcript. */
  calls: Call[];
}

/** Throws if the target breaks it. It returns a reason if it does not apply. */
export type Rule = (honest: HonestRun) => Promise<string | void> | string | void;

export function demand(condition: boolean, complaint: string): void {
  if (!condition) throw new Error(complaint);
}

export function demandNone(offenders: Iterable<string>, complaint: string): void {
  const found = [...new Set(offenders)];
  demand(found.length === 0, `${complaint}: ${found.join("; ")}.`);
}

export function demandAccepted({ rejection }: Transcript, what: string): void {
  if (!rejection) return;
  const { role, step, failedCheck } = rejection;
  throw new Error(`${what} was rejected by the ${role}, in step "${step}", with the check "${failedCheck}".`);
}
