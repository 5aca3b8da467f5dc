// attestlab/ml-dsa-sig
import { viewBytesOrText, type BytesOrText } from "../../common/bytes.js";
import type { Accepted, Outcome, Received } from "../../wasm/bindings/outcome.js";
import { SigningCard, VerifyingReader } from "../shared/card-roles.js";
import { SETTINGS } from "../shared/settings.js";
import { loadSigner, type Signer, type SignerLoadOptions } from "../shared/signer-library.js";
import { bindMlDsa, type MlDsaSet } from "./sets.js";

export * from "../shared/exports.js";
export type { KeyPair, Signer, SignerOptions, Verdict } from "../shared/signer-library.js";

const binding = bindMlDsa(
  "ml-dsa-sig",
  {
    simd: new URL("../../wasm/prebuilt/ml-dsa-sig.simd.wasm", import.meta.url),
    scalar: new URL("../../wasm/prebuilt/ml-dsa-sig.scalar.wasm", import.meta.url),
  },
  [SETTINGS.messageSize],
);

export class Card extends SigningCard {
  static readonly binding = binding;

  /** The reader must give the same context, of at most 255 bytes. */
  override startSign(context: BytesOrText = ""): Accepted {
    return this.message.start(() => this.call("startSign", viewBytesOrText(context, "The context")) as Accepted);
  }
}

export class Reader extends VerifyingReader {
  static readonly binding = binding;

  override startVerify(signature: Received, context: BytesOrText = ""): Outcome {
    return this.message.start(() => this.call("startVerify", signature, viewBytesOrText(context, "The context")));
  }
}

/** ML-DSA on the bytes of FIPS 204. A secret key is the expanded one, and its 32-byte seed is taken too. */
export function load(
  set?: MlDsaSet,
  options: SignerLoadOptions = {},
): Promise<Signer<"context" | "deterministic" | "externalMu">> {
  return loadSigner(binding, set, options, ["context", "deterministic", "externalMu"]);
}
