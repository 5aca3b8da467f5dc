// Pricing operations, on a made-up instance whose work moves a made-up clock.
import { afterEach, expect, test, vi } from "vitest";
import { priceOperations } from "../../dist/bench/sampling/prices.js";

afterEach(() => vi.unstubAllGlobals());

const HASH = { name: "Hash", variant: 0, counter: 0 };
const SAMPLER = { name: "Sampler", variant: 8, counter: 1 };

/** A hash takes 1 µs. The sampler takes 3 µs and 2.5 hashes, after a set-up of 20 µs and 4 hashes. */
function madeUpInstance() {
  let nowMs = 0;
  let hashes = 0;
  vi.stubGlobal("performance", { now: () => (nowMs += 1e-6) });
  const spend = (microseconds, ownHashes = 0) => {
    nowMs += (microseconds + ownHashes) / 1000;
    hashes += ownHashes;
  };
  const probes = {
    repeat: ({ name }, times) => (name === "Hash" ? spend(0.1, times) : spend(20 + 3 * times, 4 + 2.5 * times)),
    takeCounts() {
      const counts = hashes > 0 ? [{ ...HASH, count: hashes }] : [];
      hashes = 0;
      return counts;
    },
  };
  return { probes, kernels: { windowMs: 0.5, reference: () => spend(10) } };
}

test.each([[[SAMPLER, HASH]], [[SAMPLER]]])("a price leaves out the set-up and the operations called", (operations) => {
  const { probes, kernels } = madeUpInstance();
  const expected = { Sampler: 0.3, Hash: 0.1 };
  expect(priceOperations(probes, operations, kernels)).toEqual(
    operations.map(({ name }) => expect.closeTo(expected[name], 3)),
  );
});
