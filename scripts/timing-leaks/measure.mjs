// The part of the timing check that runs in the engine under test.
import { Core } from "../../dist/wasm/bindings/core.js";
import { LocalRole } from "../../dist/wasm/bindings/local-role.js";

const SCALAR_BYTES = 32;
const WARM_UP_CALLS = 1000;

/** A batch is long beside a browser's clock, which ticks every 20 µs. */
export const CALLS_PER_BATCH = 4;

/** @typedef {{ isFixed: boolean, ms: number }} Batch */

/** The first byte is zero, so that the scalar is below the group's order. */
const randomScalar = () => crypto.getRandomValues(new Uint8Array(SCALAR_BYTES)).fill(0, 0, 1);

/** This scalar is as long as the random ones, but only two of its bits are set. */
const FIXED_SCALAR = new Uint8Array(SCALAR_BYTES).fill(128, 1, 2).fill(1, -1);

/**
 * Times batches of multiplications by one fixed scalar and by random ones, in a random order. All are prepared
 * beforehand and alike, so that only the scalars' values differ.
 * @type {(module: number[], step: string, count: number) => Promise<Batch[]>}
 */
export async function timeBatches(module, step, count) {
  const core = await Core.start(await WebAssembly.compile(Uint8Array.from(module)));
  const role = new LocalRole(core, { role: "host", params: "", seed: new Uint8Array(32) });
  for (let call = 0; call < WARM_UP_CALLS; call++) role.bytes(step, randomScalar());
  const batches = Array.from({ length: count }, () => {
    const isFixed = Math.random() < 0.5;
    const scalars = Array.from({ length: CALLS_PER_BATCH }, () => (isFixed ? FIXED_SCALAR : randomScalar()).slice());
    return { isFixed, scalars };
  });
  return batches.map(({ isFixed, scalars }) => {
    const start = performance.now();
    for (const scalar of scalars) role.bytes(step, scalar);
    return { isFixed, ms: performance.now() - start };
  });
}
