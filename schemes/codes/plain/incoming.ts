import type { RoleTools } from "../../shared/script/role.js";
import { unpack, type Vector } from "./field.js";

/** A received message, which is read from the front and checked in the same order as in the core. */
export class Incoming {
  readonly check: RoleTools["check"];
  #rest: Uint8Array;

  constructor(message: Uint8Array, check: RoleTools["check"]) {
    this.#rest = message;
    this.check = check;
  }

  bytes(length: number): Uint8Array {
    this.check(length <= this.#rest.length, "length");
    const taken = this.#rest.subarray(0, length);
    this.#rest = this.#rest.subarray(length);
    return taken;
  }

  /** `length` elements of `bits` each. */
  vector(length: number, bits: number): Vector {
    const used = (length * bits) % 8;
    const packed = this.bytes(Math.ceil((length * bits) / 8));
    this.check(used === 0 || packed.at(-1)! >> used === 0, "padding");
    return unpack(packed, length, bits);
  }

  end(): void {
    this.check(this.#rest.length === 0, "length");
  }
}
