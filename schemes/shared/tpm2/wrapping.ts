// TPM2_MakeCredential, which needs no TPM. Only one that holds the endorsement key and the named key can unwrap its value.
import * as crypto from "node:crypto";
import type { Accepted } from "../../../wasm/bindings/outcome.js";
import { hex, messageOf, number, sized, type EndorsementKind } from "./structures.js";

const IDENTITY = Buffer.from("IDENTITY\0");
const FIRST_BLOCK = number(1, 4);
const SEED_BYTES = { sha256: 32, sha384: 48 };

export interface EndorsementKey {
  kind: EndorsementKind;
  publicKey: crypto.KeyObject;
}

export function coordinatesOf(key: crypto.KeyObject): Buffer[] {
  const { n, x = n, y } = key.export({ format: "jwk" });
  return [x, y].flatMap((text) => (text === undefined ? [] : [Buffer.from(text, "base64url")]));
}

function shareSeed({ kind, publicKey }: EndorsementKey): { seed: Buffer; secret: Buffer } {
  const namedCurve = publicKey.asymmetricKeyDetails?.namedCurve;
  if (namedCurve === undefined) {
    const seed = crypto.randomBytes(SEED_BYTES[kind.hash]);
    return { seed, secret: crypto.publicEncrypt({ key: publicKey, oaepHash: kind.hash, oaepLabel: IDENTITY }, seed) };
  }
  const own = crypto.createECDH(namedCurve);
  const ownPoint = own.generateKeys().subarray(1);
  const [ownX, ownY] = [ownPoint.subarray(0, ownPoint.length / 2), ownPoint.subarray(ownPoint.length / 2)];
  const theirs = coordinatesOf(publicKey);
  const shared = own.computeSecret(Buffer.concat([hex("04"), ...theirs]));
  const input = Buffer.concat([FIRST_BLOCK, shared, IDENTITY, ownX, ...theirs.slice(0, 1)]);
  return {
    seed: crypto.createHash(kind.hash).update(input).digest(),
    secret: Buffer.concat([sized(ownX), sized(ownY)]),
  };
}

/** Gives the message "activation". `area` is the public area of a key that is named by SHA-256. */
export function wrapFor(
  key: EndorsementKey,
  area: Uint8Array,
  value: Uint8Array,
  { seed, secret } = shareSeed(key),
): Accepted {
  const { hash, cipherBits } = key.kind;
  const name = Buffer.concat([hex("000b"), crypto.createHash("sha256").update(area).digest()]);
  const mac = (macKey: Buffer, ...parts: Buffer[]): Buffer =>
    crypto.createHmac(hash, macKey).update(Buffer.concat(parts)).digest();
  const derive = (label: string, context: Buffer, bits: number): Buffer =>
    mac(seed, FIRST_BLOCK, Buffer.from(`${label}\0`), context, number(bits, 4)).subarray(0, bits / 8);

  const cipher = crypto.createCipheriv(`aes-${cipherBits}-cfb`, derive("STORAGE", name, cipherBits), Buffer.alloc(16));
  const body = Buffer.concat([cipher.update(sized(value)), cipher.final()]);
  const integrity = mac(derive("INTEGRITY", Buffer.alloc(0), 8 * seed.length), body, name);
  return messageOf("activation", { blob: sized(sized(integrity), body), secret: sized(secret) });
}
