// The TPM 2.0 commands that the core does not write.
import { hex, number, sized, StructureReader } from "../../schemes/shared/tpm2/structures.js";
import { tpmFailure } from "./failure.js";
import { HEADER_BYTES } from "./response.js";

const COMMAND_CODES = {
  TPM2_CreatePrimary: 0x131,
  TPM2_SequenceComplete: 0x13e,
  TPM2_ActivateCredential: 0x147,
  TPM2_Certify: 0x148,
  TPM2_NV_Read: 0x14e,
  TPM2_PolicySecret: 0x151,
  TPM2_Quote: 0x158,
  TPM2_SequenceUpdate: 0x15c,
  TPM2_Sign: 0x15d,
  TPM2_FlushContext: 0x165,
  TPM2_NV_ReadPublic: 0x169,
  TPM2_ReadPublic: 0x173,
  TPM2_StartAuthSession: 0x176,
  TPM2_GetCapability: 0x17a,
  TPM2_Hash: 0x17d,
  TPM2_PCR_Read: 0x17e,
  TPM2_HashSequenceStart: 0x186,
  TPM2_Commit: 0x18b,
};

export type CommandName = keyof typeof COMMAND_CODES;

export const HIERARCHIES = { owner: hex("40000001"), endorsement: hex("4000000b"), none: hex("40000007") };

/** A session authorises one handle of a command. */
export const byPassword = (password: Uint8Array = Buffer.alloc(0)): Buffer =>
  Buffer.concat([hex("40000009 0000 00"), sized(password)]);

export interface CommandParts {
  handles?: Uint8Array[];
  sessions?: Uint8Array[];
  parameters?: Uint8Array[];
}

export function withHeader(hasSessions: boolean, code: number, ...parts: Uint8Array[]): Buffer {
  const body = Buffer.concat(parts);
  return Buffer.concat([
    hex(hasSessions ? "8002" : "8001"),
    number(HEADER_BYTES + body.length, 4),
    number(code, 4),
    body,
  ]);
}

export function command(name: CommandName, { handles = [], sessions = [], parameters = [] }: CommandParts): Buffer {
  const area = sessions.length > 0 ? [number(Buffer.concat(sessions).length, 4), ...sessions] : [];
  return withHeader(sessions.length > 0, COMMAND_CODES[name], ...handles, ...area, ...parameters);
}

export function isCommand(bytes: Buffer, name: CommandName): boolean {
  const hasHeader = bytes.length >= HEADER_BYTES && bytes.readUInt32BE(2) === bytes.length;
  return hasHeader && bytes.readUInt32BE(6) === COMMAND_CODES[name];
}

/** Gives a reader that has passed the header of a successful response. */
export function readResponse(response: Buffer, name: CommandName): StructureReader {
  const reader = new StructureReader(response, (field) =>
    tpmFailure(`The TPM's response to ${name} ends within ${field}.`),
  );
  reader.take("tag", 2);
  reader.take("size", 4);
  reader.take("code", 4);
  return reader;
}

const CAPABILITY_PROPERTIES = 6;
const PROPERTY = {
  first: 0x100,
  revision: 0x102,
  maker: 0x105,
  model: [0x106, 0x107, 0x108, 0x109],
  firmware: [0x10b, 0x10c],
};
const PROPERTY_COUNT = 13;

export const IDENTITY_QUESTION = [CAPABILITY_PROPERTIES, PROPERTY.first, PROPERTY_COUNT].map((value) =>
  number(value, 4),
);

/** Gives the maker, the model and the versions, in printable ASCII whatever the TPM sent. */
export function readIdentity(reader: StructureReader): string {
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
