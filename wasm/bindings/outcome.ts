import { viewBytes, type Bytes } from "../../common/bytes.js";
import { refuseArgument } from "../../common/errors.js";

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

/** Another role's message: its bytes, or the outcome that holds them. */
export type Received = Bytes | Outcome;

export function viewReceived(message: Received): Uint8Array {
  if (typeof message !== "object" || message === null || !("accepted" in message))
    return viewBytes(message, "The message");
  if (message.accepted) return viewBytes(message.bytes, "The message");
  return refuseArgument(`The step before was rejected by the check "${message.failedCheck}", so it left no message.`);
}

/** An emulated chip's cycles: those in the Keccak permutation, and all others. */
export interface Cycles {
  hashing: number;
  rest: number;
}

/** A span is a timed part of a step. */
export interface Span {
  name: string;
  ms: number;
  /** Only an emulated chip counts cycles. `ms` is then their time at its clock rate. */
  cycles?: Cycles;
  /** @internal Only a metered module counts its instructions. */
  instructions?: number;
}

/** An intermediate value of a step: hex or words, a vector, or a matrix by rows. */
export interface InspectedValue {
  name: string;
  value: string | number[] | number[][];
}

export interface Reply {
  outcome: Outcome;
  spans: Span[];
  /** Only a role that was created for inspection shows values. */
  values?: InspectedValue[] | undefined;
}
