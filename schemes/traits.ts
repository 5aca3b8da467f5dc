/** What a comparison needs to say of a scheme beside its figures. */
export interface Traits {
  /** The hard problem, in a few words. */
  assumption: string;
  /** Whether no quantum attack on that problem is known. It says nothing of a set's size. */
  postQuantum: boolean;
  /** "honest-verifier" if only a verifier that follows the protocol is shown to learn nothing. Null for a signature. */
  zeroKnowledge: "yes" | "honest-verifier" | "no" | null;
}
