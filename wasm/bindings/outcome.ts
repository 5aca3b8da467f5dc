/** A field runs from the end of the one before it to `end`. */
export interface Field {
  name: string;
  end: number;
}

/** A step that went through, with the message it wrote. That is empty and unnamed if it wrote none. */
export interface Accepted {
  accepted: true;
  name: string;
  bytes: Uint8Array;
  fields: Field[];
}

/** A step that refused what it received. Bytes that do not decode are refused too. */
export interface Rejected {
  accepted: false;
  failedCheck: string;
}

export type Outcome = Accepted | Rejected;

/** An emulated chip's cycles: those in the Keccak permutation, and all others. */
export interface Cycles {
  hashing: number;
  rest: number;
}

/** A timed part of a step. */
export interface Span {
  name: string;
  ms: number;
  /** Only from an emulated chip. Then `ms` is these at its clock rate. */
  cycles?: Cycles;
}

/** An intermediate value of a step: hex or words, a vector, or a matrix by rows. */
export interface InspectedValue {
  name: string;
  value: string | number[] | number[][];
}

export interface Reply {
  outcome: Outcome;
  spans: Span[];
  /** Only from a role that was created for inspection. */
  values?: InspectedValue[] | undefined;
}
