// What a server sees of both services. Its types must resolve without those of Node.
import type { Rejected } from "../../../wasm/bindings/outcome.js";

/** No message is longer, so a server need read no more of a request's body. */
export const MOST_MESSAGE_BYTES = 16 * 1024;

/** `explanation` says what was wrong. */
export interface Refusal extends Rejected {
  explanation: string;
}
