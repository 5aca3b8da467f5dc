// The TPM 2.0 commands that the core does not write, and the layouts of the responses. Numbers are
// big-endian, and a sized string follows its 2-byte length.
import { randomBytes } from "node:crypto";
import type { TpmCurve } from "../../schemes/shared/definition.js";
import type { Field } from "../../wasm/bindings/outcome.js";
import { tpmFailure } from "./failure.js";
import { HEADER_BYTES } from "./link.js";

const COMMAND_CODES = {
  TPM2_CreatePrimary: 0x131,
  TPM2_Sign: 0x15d,
  TPM2_FlushContext: 0x165,
  TPM2_GetCapability: 0x17a,
  TPM2_Hash: 0x17d,
  TPM2_Commit: 0x18b,
};

export type CommandName = keyof typeof COMMAND_CODES;

const hex = (text: string): Buffer => Buffer.from(text.replaceAll(" ", ""), "hex");
const number = (value: number, bytes: number): Buffer => hex(value.toString(16).padStart(2 * bytes, "0"));
const sized = (...parts: Buffer[]): Buffer => Buffer.concat([number(Buffer.concat(parts).length, 2), ...parts]);

const [NO_SESSIONS, SESSIONS] = [hex("8001"), hex("8002")];
const OWNER_WITH_EMPTY_PASSWORD = hex("40000001 00000009 40000009 0000 00 0000");

function command(tag: Buffer, name: CommandName, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  return Buffer.concat([tag, number(HEADER_BYTES + body.length, 4), number(COMMAND_CODES[name], 4), body]);
}

export function isCommand(bytes: Buffer, name: CommandName): boolean {
  const hasHeader = bytes.length >= HEADER_BYTES && bytes.readUInt32BE(2) === bytes.length;
  return hasHeader && bytes.readUInt32BE(6) === COMMAND_CODES[name];
}

/** Walks through a successful response, and notes where each field ends. */
export class ResponseReader {
  readonly fields: Field[] = [];
  readonly #response: Buffer;
  readonly #command: CommandName;
  #at = 0;

  constructor(response: Buffer, command: CommandName) {
    this.#response = response;
    this.#command = command;
    this.take("tag", 2);
    this.take("size", 4);
    this.take("code", 4);
  }

  take(name: string, length: number): Buffer {
    const [start, end] = [this.#at, this.#at + length];
    if (end > this.#response.length) throw tpmFailure(`The TPM's response to ${this.#command} ends within ${name}.`);
    this.#at = end;
    this.fields.push({ name, end });
    return this.#response.subarray(start, end);
  }

  takeSized(name: string): Buffer {
    const hasLength = this.#at + 2 <= this.#response.length;
    return this.take(name, 2 + (hasLength ? this.#response.readUInt16BE(this.#at) : 0)).subarray(2);
  }

  takeRest(name: string): Buffer {
    return this.take(name, Math.max(1, this.#response.length - this.#at));
  }
}

/** Describes a restricted ECC signing key for ECDAA with SHA-256, which cannot leave this TPM. */
function keyTemplate({ id }: TpmCurve): Buffer {
  return Buffer.concat([hex("0023 000b 00050072 0000 0010 001a 000b 0000"), number(id, 2), hex("0010")]);
}

/** A primary key follows from its template, so the random bytes in this one make it a new key. */
export function createKeyCommand(curve: TpmCurve): Buffer {
  const noSecrets = sized(sized(), sized());
  const template = sized(keyTemplate(curve), sized(randomBytes(32)), sized());
  const noCreationData = Buffer.concat([sized(), number(0, 4)]);
  return command(SESSIONS, "TPM2_CreatePrimary", OWNER_WITH_EMPTY_PASSWORD, noSecrets, template, noCreationData);
}

/** Reads what follows the handle in the response to TPM2_CreatePrimary, and gives the public point, compressed. */
export function readCreatedPoint(reader: ResponseReader, curve: TpmCurve): Buffer {
  reader.take("the template", 4 + 2 + keyTemplate(curve).length);
  const [x, y] = [reader.takeSized("x"), reader.takeSized("y")];
  if (x.length > curve.bytes) throw tpmFailure(`The TPM made a key that is too long for ${curve.name}.`);
  return Buffer.concat([Buffer.of(2 + ((y.at(-1) ?? 0) % 2)), Buffer.alloc(curve.bytes - x.length), x]);
}

export const flushCommand = (handle: Buffer): Buffer => command(NO_SESSIONS, "TPM2_FlushContext", handle);

const CAPABILITY_PROPERTIES = 6;
const PROPERTY = {
  first: 0x100,
  revision: 0x102,
  maker: 0x105,
  model: [0x106, 0x107, 0x108, 0x109],
  firmware: [0x10b, 0x10c],
};
const PROPERTY_COUNT = 13;

export const IDENTITY_COMMAND = command(
  NO_SESSIONS,
  "TPM2_GetCapability",
  ...[CAPABILITY_PROPERTIES, PROPERTY.first, PROPERTY_COUNT].map((value) => number(value, 4)),
);

/** Gives the maker, the model and the versions, in printable ASCII whatever the TPM sent. */
export function readIdentity(reader: ResponseReader): string {
  reader.take("the capability", 5);
  const values = new Map<number, Buffer>();
  for (let left = reader.take("the count", 4).readUInt32BE(); left > 0; left--) {
    values.set(reader.take("a property", 4).readUInt32BE(), reader.take("a value", 4));
  }
  const valueOf = (property: number): Buffer => values.get(property) ?? Buffer.alloc(4);
  const textOf = (properties: number[]): string =>
    Buffer.concat(properties.map(valueOf))
      .toString("latin1")
      .replace(/[^ -~]/g, "");
  const name = `${textOf([PROPERTY.maker])} ${textOf(PROPERTY.model)}`.replace(/ +/g, " ").trim();
  const firmware = PROPERTY.firmware.map((property) => valueOf(property).toString("hex")).join(".");
  const revision = (valueOf(PROPERTY.revision).readUInt32BE() / 100).toFixed(2);
  return `${name || "an unnamed TPM"} (TPM 2.0 revision ${revision}, firmware ${firmware})`;
}
