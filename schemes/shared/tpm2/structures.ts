// TPM 2.0's structures, for Node. Numbers are big-endian, and a sized string follows its 2-byte length.
import type { Accepted, Field } from "../../../wasm/bindings/outcome.js";
import type { TpmCurve } from "../definition.js";

export const hex = (text: string): Buffer => Buffer.from(text.replaceAll(" ", ""), "hex");
export const number = (value: number, bytes: number): Buffer => hex(value.toString(16).padStart(2 * bytes, "0"));
export const sized = (...parts: Uint8Array[]): Buffer =>
  Buffer.concat([number(Buffer.concat(parts).length, 2), ...parts]);

export function messageOf(name: string, parts: Record<string, Uint8Array>): Accepted {
  let end = 0;
  const fields = Object.entries(parts).map(([field, { length }]) => ({ name: field, end: (end += length) }));
  return { accepted: true, name, bytes: new Uint8Array(Buffer.concat(Object.values(parts))), fields };
}

/** Walks through a structure, and notes where each field ends. */
export class StructureReader {
  readonly fields: Field[] = [];
  readonly #bytes: Buffer;
  readonly #endsWithin: (field: string) => Error;
  #at = 0;

  constructor(bytes: Uint8Array, endsWithin: (field: string) => Error) {
    this.#bytes = Buffer.from(bytes);
    this.#endsWithin = endsWithin;
  }

  get left(): number {
    return this.#bytes.length - this.#at;
  }

  take(name: string, length: number): Buffer {
    if (length > this.left) throw this.#endsWithin(name);
    this.fields.push({ name, end: this.#at + length });
    return this.#bytes.subarray(this.#at, (this.#at += length));
  }

  takeSized(name: string): Buffer {
    return this.take(name, 2 + (this.left >= 2 ? this.#bytes.readUInt16BE(this.#at) : 0)).subarray(2);
  }

  takeRest(name: string): Buffer {
    return this.take(name, Math.max(1, this.left));
  }
}

/** Cuts a peer's bytes into so many sized strings and what follows them. It gives undefined if they are too few. */
export function splitSized(bytes: Uint8Array, count: number): { strings: Buffer[]; rest: Buffer } | undefined {
  const strings: Buffer[] = [];
  let rest = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  while (strings.length < count) {
    const end = rest.length >= 2 ? 2 + rest.readUInt16BE() : Infinity;
    if (end > rest.length) return undefined;
    strings.push(rest.subarray(2, end));
    rest = rest.subarray(end);
  }
  return { strings, rest };
}

/**
 * A public area starts with this for a restricted ECDAA key with SHA-256, which the TPM made and which cannot leave it.
 * The key has noDA, or it would fail while the TPM is locked out, and each loss of power would count towards that.
 */
export const daaTemplate = ({ id }: TpmCurve): Buffer =>
  Buffer.concat([hex("0023 000b 00050472 0000 0010 001a 000b 0000"), number(id, 2), hex("0010")]);

export function compressPoint(x: Uint8Array, y: Uint8Array, bytes: number): Buffer {
  return Buffer.concat([Buffer.of(2 + ((y.at(-1) ?? 0) % 2)), Buffer.alloc(bytes - x.length), x]);
}

/**
 * Gives the public point in compressed form, or undefined if the area is not that of such a key. The core checks the
 * point, and a wrong y gives a name that no key in a TPM has.
 */
export function daaPointOf(area: Buffer, curve: TpmCurve): Buffer | undefined {
  const template = daaTemplate(curve);
  const { strings: [x, y] = [], rest } = splitSized(area.subarray(template.length), 2) ?? {};
  if (!x || !y || rest?.length !== 0 || Math.max(x.length, y.length) > curve.bytes) return undefined;
  return area.subarray(0, template.length).equals(template) ? compressPoint(x, y, curve.bytes) : undefined;
}

/** The kinds of endorsement key are the templates L-1, L-2 and H-3 of the TCG's EK Credential Profile. */
export interface EndorsementKind {
  name: "rsa" | "p256" | "p384";
  /** The certificate lies at this index of the TPM's memory. */
  nvIndex: number;
  template: Buffer;
  hash: "sha256" | "sha384";
  cipherBits: 128 | 256;
  /** A seed that is encrypted to it has this length. */
  secretBytes: number;
  /** Its use takes a policy session, where another takes an empty password. */
  needsPolicy: boolean;
}

const POLICY_A = "0020 837197674484b3f81a90cc8d46a5d724fd52d76e06520b64f2a1da1b331469aa";
const POLICY_B =
  "0030 b26e7d28d11a50bc53d882bcf5fd3a1a074148bb35d3b4e4cb1c0ad9bde419cacb47ba09699646150f9fc000f3f80e12";
const LOW_RANGE = { hash: "sha256", cipherBits: 128, needsPolicy: true } as const;
const zeros = (length: number): Buffer => sized(Buffer.alloc(length));

export const ENDORSEMENT_KINDS: readonly EndorsementKind[] = [
  {
    ...{ name: "rsa", nvIndex: 0x01c00002, secretBytes: 256, ...LOW_RANGE },
    template: Buffer.concat([hex(`0001 000b 000300b2 ${POLICY_A} 0006 0080 0043 0010 0800 00000000`), zeros(256)]),
  },
  {
    ...{ name: "p256", nvIndex: 0x01c0000a, secretBytes: 68, ...LOW_RANGE },
    template: Buffer.concat([
      hex(`0023 000b 000300b2 ${POLICY_A} 0006 0080 0043 0010 0003 0010`),
      zeros(32),
      zeros(32),
    ]),
  },
  {
    ...{ name: "p384", nvIndex: 0x01c00016, secretBytes: 100, hash: "sha384", cipherBits: 256, needsPolicy: false },
    template: hex(`0023 000c 000300f2 ${POLICY_B} 0006 0100 0043 0010 0004 0010 0000 0000`),
  },
];
