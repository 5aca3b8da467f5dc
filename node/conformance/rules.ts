import type { Subject } from "./subject.js";

/** A rule throws if the target breaks it. It returns a reason if it does not apply. */
export type Rule = (subject: Subject) => Promise<string | void>;

export function demand(condition: boolean, complaint: string): void {
  if (!condition) throw new Error(complaint);
}

export function demandNone(offenders: Iterable<string>, complaint: string): void {
  const found = [...new Set(offenders)];
  demand(found.length === 0, `${complaint}: ${found.join("; ")}.`);
}
