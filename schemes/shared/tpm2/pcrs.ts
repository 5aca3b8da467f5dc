// A TPM's platform configuration registers, in the bank of SHA-256: which are asked for, and what they should hold.
import { fromHex, joinBytes, toHex, viewBytes, type Bytes } from "../../../common/bytes.js";
import { refuseArgument, refuseValue } from "../../../common/errors.js";

export const REGISTERS = 24;
export const PCR_BYTES = 32;

/** Registers are a list of numbers, or text such as "0,7", "0-7" or "sha256:0,7". */
export type Pcrs = string | readonly number[];

/** Maps a register's number to its value, as bytes or in hex. */
export type PcrValues = Readonly<Record<number, string | Bytes>>;

const RULE = `registers of the bank sha256 from 0 to ${REGISTERS - 1}, as in 0,7 or 0-7`;

function numbersIn(text: string): number[] {
  const items = text
    .trim()
    .replace(/^sha-?256\s*:\s*/i, "")
    .split(/[\s,]+/);
  return items.flatMap((item) => {
    const [, first = NaN, last = first] = /^(\d\d?)(?:[-–](\d\d?))?$/.exec(item) ?? [];
    const count = Number(last) - Number(first) + 1;
    return count > 0 ? Array.from({ length: count }, (_, at) => Number(first) + at) : NaN;
  });
}

/** Gives each register once, in ascending order. */
export function readPcrs(given: Pcrs): number[] {
  const numbers: unknown = typeof given === "string" ? numbersIn(given) : given;
  const isRegister = (value: unknown): boolean =>
    Number.isInteger(value) && Number(value) >= 0 && Number(value) < REGISTERS;
  if (!Array.isArray(numbers) || numbers.length === 0 || !numbers.every(isRegister)) refuseValue("pcrs", RULE, given);
  return [...new Set(numbers as number[])].sort((a, b) => a - b);
}

function readValue(register: number, given: string | Bytes | undefined): string {
  if (given === undefined) refuseArgument(`There is no expected value for register ${register}.`);
  const name = `The value of register ${register}`;
  const digits = typeof given === "string" ? given.trim().replace(/^0x/i, "") : toHex(viewBytes(given, name));
  if (!/^[0-9a-f]{64}$/i.test(digits)) refuseArgument(`${name} must be ${PCR_BYTES} bytes, which is 64 hex digits.`);
  return digits.toLowerCase();
}

/** Gives the values in hex. With `pcrs` it gives only theirs, and each must have one. */
export function readPcrValues(given: PcrValues, pcrs?: Pcrs): Record<number, string> {
  const keys = typeof given === "object" && given !== null ? Object.keys(given) : [];
  if (keys.length === 0 || !keys.every((key) => /^(0|[1-9]\d?)$/.test(key))) {
    refuseArgument('The expected values must be an object with at least one register, as in { 7: "3d45…" }.');
  }
  const registers = readPcrs(pcrs ?? keys.map(Number));
  return Object.fromEntries(registers.map((register) => [register, readValue(register, given[register])]));
}

/** Register j is bit j mod 8 of byte ⌊j/8⌋. */
export function maskOf(pcrs: Pcrs): Uint8Array {
  const mask = readPcrs(pcrs).reduce((bits, register) => bits | (1 << register), 0);
  return Uint8Array.of(mask, mask >> 8, mask >> 16);
}

/** The core takes the mask, and then each value. */
export function expectationOf(given: PcrValues): Uint8Array {
  const values = readPcrValues(given);
  return joinBytes(maskOf(Object.keys(values).map(Number)), ...Object.values(values).map(fromHex));
}

/** On a PC any program can reset these two, and then extend them to a good value. */
export function resettableWarning(values: PcrValues): string | undefined {
  const resettable = [16, 23].filter((register) => register in values);
  if (resettable.length === 0) return undefined;
  return `Any program on a device can reset register ${resettable.join(" and ")}, so its value proves no boot state.`;
}
