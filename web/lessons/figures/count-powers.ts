// Counts the instructions of the core's two routines for powers, and lets a toy card use either on its key.
import { sum } from "simple-statistics";
import { meterWasm } from "../../../bench/counting/meter.js";
import { bytesOf, numberOf } from "../../../schemes/primitives/library/numbers.js";
import { INTEGERS } from "../../../schemes/primitives/modules.js";
import { Core } from "../../../wasm/bindings/core.js";
import { compileRewritten } from "../../../wasm/bindings/loader.js";
import { LocalRole } from "../../../wasm/bindings/local-role.js";
import { randomnessFor, seedFor } from "../../../wasm/bindings/seed.js";
import { exponentOf, KEY_BITS, type Routine } from "./toy-card.js";

export const [BASE, MODULUS] = [3n, 2n ** 521n - 1n];

/** A table that is shaped for no uses is the smallest, so that the routines take the exponent bit by bit. */
const USES = 0n;

const EXPONENT_BYTES = 4;

let metered: Promise<WebAssembly.Module> | undefined;

/** It counts the scalar build, which every browser runs, so that the whole class gets the same counts. */
export async function countPower(routine: Routine, exponent: number): Promise<{ power: bigint; instructions: number }> {
  metered ??= compileRewritten(INTEGERS.scalar, meterWasm);
  // A new instance keeps earlier calls from changing the count.
  const core = await Core.start(await metered);
  const calculator = new LocalRole(core, { role: "host", params: "", ...randomnessFor("host", "powers") });
  const { outcome, spans } = calculator.call("tabledPower", [
    bytesOf(MODULUS),
    bytesOf(BASE),
    bytesOf(BigInt(exponent), EXPONENT_BYTES),
    bytesOf(USES),
    bytesOf(routine === "constant" ? 1n : 0n),
  ]);
  if (!outcome.accepted) throw new Error(`The power failed the check "${outcome.failedCheck}".`);
  return { power: numberOf(outcome.bytes), instructions: sum(spans.map(({ instructions = NaN }) => instructions)) };
}

/** The two cards have keys of their own, so that breaking one does not open the other. */
export function keyOf(routine: Routine, seed: string): number {
  return Number(numberOf(seedFor(`${routine}-time card`, seed)) % 2n ** BigInt(KEY_BITS));
}

/** Only the count leaves the card. */
export async function askCard(routine: Routine, seed: string, door: number): Promise<number> {
  return (await countPower(routine, exponentOf(keyOf(routine, seed), door))).instructions;
}
