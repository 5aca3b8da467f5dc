// What the page says of a scheme beyond its notes, and which demonstrations it offers. All of it is optional.
import type { Phase, SentMessage } from "./definition.js";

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

/** `cheat`, `extract` and `forge` are the classroom's tools. */
export type Demonstration = "cheat" | "extract" | "forge" | "forge-credential";

/** What it takes to play several platforms against one issuer and one verifier, beside the scheme's phases. */
export interface Fleet<Actors = never> {
  /** The roles that each platform has its own of. */
  platform: readonly string[];
  /** Breaks a platform open, and puts its key on the verifier's list. */
  revoke: Phase<Actors>["flow"];
}

export interface Guide {
  roles: Record<string, RoleGuide>;
  equations: readonly Equation[];
  demonstrations?: readonly Demonstration[];
  fleet?: Fleet;
}
