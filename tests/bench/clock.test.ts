import { afterEach, expect, test, vi } from "vitest";
import { measureTick } from "../../dist/bench/sampling/clock.js";

afterEach(() => vi.unstubAllGlobals());

const READINGS_IN_A_MS = 64;

test.each([1 / 64, 1, 16])("no interruption of 11 ms or 5 s changes a tick of %d ms, wherever it falls", (tickMs) => {
  for (const pauseMs of [11, 5000]) {
    for (let pauseAt = 1; pauseAt < 200; pauseAt++) {
      let readings = 0;
      const trueMs = () => ++readings / READINGS_IN_A_MS + (readings > pauseAt ? pauseMs : 0);
      vi.stubGlobal("performance", { now: () => tickMs * Math.floor(trueMs() / tickMs) });
      expect(measureTick(), `a pause after reading ${pauseAt}`).toBe(tickMs);
    }
  }
});
