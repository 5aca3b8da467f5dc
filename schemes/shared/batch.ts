// Many signatures in few calls. Its counterpart is wasm/src/schemes/daa/showing.h.
import { bigEndian32, joinAll } from "../../common/bytes.js";
import type { Accepted, Outcome, Rejected } from "../../wasm/bindings/outcome.js";

const MOST_IN_CALL = 256;
const MOST_BYTES_IN_CALL = 1024 * 1024;

export interface BatchEntry {
  signature: Uint8Array;
  nonce: Uint8Array;
  message: Uint8Array;
}

/** Without a basename, some schemes have no pseudonym. */
export type Shown = { accepted: true; pseudonym: Uint8Array | null } | Rejected;

export const shownBy = (pseudonym: Uint8Array): Shown => ({
  accepted: true,
  pseudonym: pseudonym.length > 0 ? pseudonym : null,
});

function verdictsIn({ bytes, fields }: Accepted): Shown[] {
  return fields.map(({ name, end }, at) => {
    const content = bytes.slice(fields[at - 1]?.end ?? 0, end);
    return name === "pseudonym"
      ? shownBy(content)
      : { accepted: false, failedCheck: new TextDecoder().decode(content) };
  });
}

/** Gives a verdict for each entry, in their order. */
export function verifyInBatches(entries: BatchEntry[], step: (batch: Uint8Array) => Outcome): Shown[] {
  const verdicts: Shown[] = [];
  while (verdicts.length < entries.length) {
    const parts: Uint8Array[] = [];
    let [count, bytes] = [0, 0];
    for (const { signature, nonce, message } of entries.slice(verdicts.length, verdicts.length + MOST_IN_CALL)) {
      // An overlong signature is cut so that it fits the call. It still fails the check "length".
      const bounded = signature.subarray(0, 4096);
      bytes += bounded.length + message.length;
      if (count > 0 && bytes > MOST_BYTES_IN_CALL) break;
      parts.push(bigEndian32(bounded.length), bounded, nonce, bigEndian32(message.length), message);
      count++;
    }
    const outcome = step(joinAll(parts));
    verdicts.push(...(outcome.accepted ? verdictsIn(outcome) : new Array<Shown>(count).fill(outcome)));
  }
  return verdicts;
}
