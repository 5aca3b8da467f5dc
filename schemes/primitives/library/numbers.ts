import { fromHex, toHex } from "../../../common/bytes.js";
import { refuseArgument } from "../../../common/errors.js";
import { INTEGERS } from "../modules.js";
import { openLibrary, type PrimitiveOptions } from "./library.js";

/** Reads big-endian bytes. */
export function numberOf(bytes: Uint8Array): bigint {
  return BigInt(`0x0${toHex(bytes)}`);
}

/** Writes the number big-endian, in `length` bytes or in as few as it needs. */
export function bytesOf(value: bigint, length?: number): Uint8Array {
  if (typeof value !== "bigint" || value < 0n) refuseArgument(`A bigint of 0 or more is needed, but got ${value}.`);
  const digits = value.toString(16);
  const width = 2 * (length ?? Math.ceil(digits.length / 2));
  if (digits.length > width) refuseArgument(`The number does not fit in ${length} bytes.`);
  return fromHex(digits.padStart(width, "0"));
}

export interface Integers {
  /** The modulus must be odd and have at most 2048 bits. The other numbers may have 3072. */
  power(base: bigint, exponent: bigint, modulus: bigint): bigint;
}

export async function loadIntegers(options: PrimitiveOptions = {}): Promise<Integers> {
  const call = await openLibrary(INTEGERS, "host", options);
  return {
    power: (base, exponent, modulus) => numberOf(call("power", bytesOf(modulus), bytesOf(base), bytesOf(exponent))),
  };
}
