// Three loops that tell how the machine and the engine are doing. They are assembled here, so that no compiler
// improves them and no change to the core moves them. Files compare through `reference`: it must never change.
import { cannotStart } from "../../wasm/bindings/loader.js";
import { bestTimeOf } from "./clock.js";

const OP = { loop: 0x03, end: 0x0b, brIf: 0x0d, drop: 0x1a, get: 0x20, set: 0x21, tee: 0x22 };
const I32 = { type: 0x7f, const: 0x41, sub: 0x6b };
const I64 = { type: 0x7e, const: 0x42, add: 0x7c, mul: 0x7e, xor: 0x85, rotl: 0x89, fromI32: 0xad };
const SECTION = { types: 1, functions: 3, exports: 7, code: 10 };
const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const NO_RESULT = 0x40;
const FUNCTION_TYPE = 0x60;

/** Local 0 counts the passes of a loop, and these follow it. */
const LANES = [1, 2, 3, 4, 5, 6, 7, 8];
const DEAD_PRODUCTS = 24;

/** So many passes of each loop take about 10 µs. */
const PASSES = { reference: 2000, canary: 5000 };

/** An optimised canary gives about 1, and one from a baseline compiler 5 or more. */
export const BASELINE_RATIO = 3;
const CANARY_PATIENCE_MS = 1500;
const LEAST_CANARY_TRIES = 5;

const get = (local: number): number[] => [OP.get, local];

/** The length is LEB128, in its padded form of two bytes. */
const sized = (bytes: number[]): number[] => [(bytes.length & 0x7f) | 0x80, bytes.length >> 7, ...bytes];
const listOf = (items: number[][]): number[] => [items.length, ...items.flat()];

/** Assembles a function from the number of passes to the sum of the lanes. */
function loopOf(pass: number[]): number[] {
  const start = LANES.flatMap((lane) => [...get(0), I64.fromI32, I64.const, lane, I64.add, OP.set, lane]);
  const again = [...get(0), I32.const, 1, I32.sub, OP.tee, 0, OP.brIf, 0];
  const total = [...LANES.flatMap(get), ...LANES.slice(1).map(() => I64.add)];
  const locals = listOf([[LANES.length, I64.type]]);
  return sized([...locals, ...start, OP.loop, NO_RESULT, ...pass, ...again, OP.end, ...total, OP.end]);
}

/** The lane becomes (lane + other), rotated, xor the third. */
function mix(lane: number, other: number, third: number): number[] {
  return [...get(lane), ...get(other), I64.add, I64.const, 7 * lane, I64.rotl, ...get(third), I64.xor, OP.set, lane];
}

function assemble(): Uint8Array<ArrayBuffer> {
  // Independent chains keep every unit of a core busy, as the schemes do. So it slows down as they do when
  // another thread shares the core, which a single chain would not notice.
  const reference = LANES.flatMap((lane) => mix(lane, 1 + (lane % 8), 1 + ((lane + 1) % 8)));
  const plain = [...get(1), ...get(2), I64.add, OP.set, 1, ...get(2), ...get(1), I64.xor, OP.set, 2];
  const dead = [...get(1), ...Array.from({ length: DEAD_PRODUCTS }, () => [...get(2), I64.mul]).flat(), OP.drop];
  const loops = Object.entries({ reference, plain, padded: [...plain, ...dead] });
  const exports = loops.map(([name], index) => [name.length, ...new TextEncoder().encode(name), 0, index]);
  return Uint8Array.from([
    ...HEADER,
    ...[SECTION.types, ...sized(listOf([[FUNCTION_TYPE, 1, I32.type, 1, I64.type]]))],
    ...[SECTION.functions, ...sized(listOf(loops.map(() => [0])))],
    ...[SECTION.exports, ...sized(listOf(exports))],
    ...[SECTION.code, ...sized(listOf(loops.map(([, pass]) => loopOf(pass))))],
  ]);
}

type Loops = Record<"reference" | "plain" | "padded", (passes: number) => bigint>;

export class Kernels {
  readonly #loops: Loops;
  readonly tickMs: number;
  /** A window of this length is long enough for this clock. */
  readonly windowMs: number;

  private constructor(loops: Loops, tickMs: number) {
    this.#loops = loops;
    this.tickMs = tickMs;
    this.windowMs = Math.max(0.5, 2 * tickMs);
  }

  static async start(tickMs: number): Promise<Kernels> {
    const { instance } = await WebAssembly.instantiate(assemble()).catch(cannotStart);
    return new Kernels(instance.exports as Loops, tickMs);
  }

  /** Does one unit of fixed work. */
  readonly reference = (): void => void this.#loops.reference(PASSES.reference);

  /** Only an optimising compiler removes the dead products of the padded loop. It gets some time to do so. */
  canaryRatio(): number {
    const { plain, padded } = this.#loops;
    const timeOf = (loop: Loops["plain"]): number => bestTimeOf(() => loop(PASSES.canary), this.windowMs, 5);
    const end = performance.now() + CANARY_PATIENCE_MS;
    const best = { plain: Infinity, padded: Infinity };
    for (let tries = 1; ; tries++) {
      bestTimeOf(this.reference, this.windowMs, 5);
      // The best of all tries counts, since one disturbed reading of the plain loop would pass for an optimised ratio.
      best.padded = Math.min(best.padded, timeOf(padded));
      best.plain = Math.min(best.plain, timeOf(plain));
      const ratio = best.padded / best.plain;
      if (tries >= LEAST_CANARY_TRIES && (ratio < BASELINE_RATIO || performance.now() > end)) return ratio;
    }
  }
}
