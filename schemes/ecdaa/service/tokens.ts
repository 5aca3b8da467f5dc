// A token carries what a server would otherwise remember. Only holders of the sealing key can read or make one.
import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { viewBytes, type Bytes } from "../../../common/bytes.js";
import { refuseArgument } from "../../../common/errors.js";
import * as opt from "../../../common/options.js";
import type { Rejected } from "../../../wasm/bindings/outcome.js";

const [KEY_BYTES, SALT_BYTES, TIME_BYTES, TAG_BYTES] = [32, 16, 6, 16];

export const TOKEN_OPTIONS = {
  /** The servers that share a store share these 32 random bytes. Nobody else may have them, not even another service. */
  sealingKey: opt.unchecked<Bytes>(),
  /** A challenge is good for this long. The default is 600 for a join and 60 for a quote. */
  lifetimeSeconds: opt.above0(86_400),
};

export const EXPIRED: Rejected = { accepted: false, failedCheck: "token-expired" };

/** @internal */
export interface Opened {
  accepted: true;
  content: Buffer;
  /** In milliseconds since 1970. */
  expiresAt: number;
}

/** @internal */
export class Tokens {
  readonly #sealingKey: Buffer;
  readonly #purpose: string;
  readonly #lifetimeMs: number;

  /** A token opens only for the purpose that it was sealed for. */
  constructor(sealingKey: Bytes, purpose: string, lifetimeSeconds: number) {
    this.#sealingKey = Buffer.from(viewBytes(sealingKey, "sealingKey"));
    if (this.#sealingKey.length !== KEY_BYTES || new Set(this.#sealingKey).size === 1) {
      refuseArgument(`sealingKey must be ${KEY_BYTES} random bytes, such as crypto.randomBytes(${KEY_BYTES}) gives.`);
    }
    this.#purpose = purpose;
    this.#lifetimeMs = Math.ceil(1000 * lifetimeSeconds);
  }

  seal(...content: Uint8Array[]): Buffer {
    const [salt, expiry] = [randomBytes(SALT_BYTES), Buffer.alloc(TIME_BYTES)];
    expiry.writeUIntBE(Date.now() + this.#lifetimeMs, 0, TIME_BYTES);
    const cipher = createCipheriv("aes-256-gcm", ...this.#keyAndIv(salt));
    return Buffer.concat([
      salt,
      cipher.update(Buffer.concat([expiry, ...content])),
      cipher.final(),
      cipher.getAuthTag(),
    ]);
  }

  open(token: Buffer): Opened | Rejected {
    const forged: Rejected = { accepted: false, failedCheck: "token" };
    if (token.length < SALT_BYTES + TIME_BYTES + TAG_BYTES) return forged;
    const decipher = createDecipheriv("aes-256-gcm", ...this.#keyAndIv(token.subarray(0, SALT_BYTES)));
    decipher.setAuthTag(token.subarray(-TAG_BYTES));
    const plain = decipher.update(token.subarray(SALT_BYTES, -TAG_BYTES));
    try {
      decipher.final();
    } catch {
      return forged;
    }
    const expiresAt = plain.readUIntBE(0, TIME_BYTES);
    return Date.now() < expiresAt ? { accepted: true, content: plain.subarray(TIME_BYTES), expiresAt } : EXPIRED;
  }

  /** Anyone may ask for tokens without end, so each has a key of its own, and GCM's limit on messages does not apply. */
  #keyAndIv(salt: Buffer): [Buffer, Buffer] {
    return [Buffer.from(hkdfSync("sha256", this.#sealingKey, salt, this.#purpose, KEY_BYTES)), Buffer.alloc(12)];
  }
}
