// The distributions behind V-LDAA. No functional test notices when one of them is wrong, though the keys then leak.
import { mean } from "simple-statistics";
import { describe, expect, test } from "vitest";
import { SETS } from "../../dist/schemes/v-ldaa/sets.js";
import { hasNative, LONG, RecordedCore } from "../support/builds.ts";
import { join, text } from "../support/bytes.ts";
import { field, fromWords, ringOf, streamOf } from "../support/v-ldaa-model.ts";
import { BASENAME, caster, Group, ok, onModule, SET_NAMES } from "../support/v-ldaa-parties.ts";

const MODULE = "v-ldaa-classroom";

/** How many standard errors a seeded statistic may be off. */
const TOLERANCE = 4.5;

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

/** Pearson's statistic in standard errors, over the cells that expect at least 10. */
function chiSquaredScore(cellsOfSamples, weights) {
  const counts = new Map();
  for (const cell of cellsOfSamples) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  const total = weights.reduce((sum, [, weight]) => sum + weight, 0);
  const cells = weights.map(([cell, weight]) => [counts.get(cell) ?? 0, (cellsOfSamples.length * weight) / total]);
  const terms = cells
    .filter(([, expected]) => expected >= 10)
    .map(([seen, expected]) => (seen - expected) ** 2 / expected);
  return (mean(terms) - 1) * Math.sqrt(terms.length / 2);
}

/** The worst entry of the samples' covariance against width²·I, in standard errors. */
function covarianceScore(samples, width) {
  let worst = 0;
  for (let row = 0; row < samples[0].length; row++) {
    for (let column = 0; column <= row; column++) {
      const entry = mean(samples.map((sample) => sample[row] * sample[column])) / width ** 2;
      const error = row === column ? (entry - 1) / Math.SQRT2 : entry;
      worst = Math.max(worst, Math.abs(error) * Math.sqrt(samples.length));
    }
  }
  return worst;
}

describe("integer Gaussians", () => {
  /** From the sampler with a centre, and from that of the masks. */
  async function draw(sigma, centre) {
    const [around, masks] = [[], []];
    await onModule(MODULE, (recorded) => {
      const bench = caster(recorded, "256")("workbench");
      for (let call = 0; call < 100; call++) {
        const both = fromWords(bench.step("gaussians", new Uint8Array(Float64Array.of(sigma, centre).buffer)).bytes);
        around.push(...both.slice(0, 1024).map(Number));
        masks.push(...both.slice(1024).map(Number));
      }
    });
    return { around, masks };
  }

  // At 70 both samplers have buckets of several integers, so their corrections count.
  test.each([2.3, 70])(
    "pass a χ² test at σ = %d, and fail it for a centre or a width that is a little off",
    async (sigma) => {
      const { around, masks } = await draw(sigma, -5.37);
      const weights = (width, centre) =>
        times(1401, (at) => [at - 700, Math.exp(-(((at - 700 - centre) / width) ** 2) / 2)]);
      expect(chiSquaredScore(around, weights(sigma, -5.37))).toBeLessThan(TOLERANCE);
      expect(chiSquaredScore(masks, weights(sigma, 0))).toBeLessThan(TOLERANCE);
      expect(chiSquaredScore(around, weights(sigma, -5.37 + sigma / 15))).toBeGreaterThan(TOLERANCE);
      expect(chiSquaredScore(masks, weights(1.05 * sigma, 0))).toBeGreaterThan(TOLERANCE);
    },
  );

  test("have the right variance and unbiased low bits at σ = 3·10^14", async () => {
    for (const samples of Object.values(await draw(3e14, 0.25))) {
      expect(
        covarianceScore(
          samples.map((sample) => [sample]),
          3e14,
        ),
      ).toBeLessThan(TOLERANCE);
      expect(Math.abs(mean(samples) / 3e14) * Math.sqrt(samples.length)).toBeLessThan(TOLERANCE);
      const lowBytes = samples.map((sample) => ((sample % 256) + 256) % 256);
      expect(
        chiSquaredScore(
          lowBytes,
          times(256, (byte) => [byte, 1]),
        ),
      ).toBeLessThan(TOLERANCE);
    }
  });
});

test.each(SET_NAMES)("the gadget's preimages meet their equation and have covariance α²I on v-ldaa/%s", (set) =>
  onModule(MODULE, (recorded) => {
    const { k, delta, alpha } = SETS[set];
    const { d, q, mod, poly, encode } = ringOf(set);
    const [bench, below] = [caster(recorded, set)("workbench"), streamOf("test")];
    const samples = times(8192 / d, () => {
      const v = poly((at) => [0n, q - 1n][at] ?? below(q));
      const z = fromWords(bench.step("gadget", encode(v)).bytes);
      const digits = poly((at) => times(k, (j) => z[j * d + at]));
      expect(digits.map((own) => mod(own.reduceRight((sum, digit) => sum * delta + digit)))).toEqual(v);
      return digits.map((own) => own.map(Number));
    });
    expect(covarianceScore(samples.flat(), alpha)).toBeLessThan(TOLERANCE);
  }),
);

test("preimages have covariance γ²I, and do not when the perturbation is spherical", () =>
  onModule(MODULE, (recorded) => {
    const bench = recorded.player({ role: "workbench", params: "tiny=1" }); // d = 8, k = 3 and γ = 8α
    const scoreOf = (kind) => {
      const samples = times(3000, () => fromWords(bench.step("preimage", text(kind)).bytes).map(Number));
      return covarianceScore(samples, 8 * 25.3);
    };
    expect(scoreOf("perturbed")).toBeLessThan(TOLERANCE);
    expect(scoreOf("spherical")).toBeGreaterThan(2 * TOLERANCE);
  }));

describe("rejection sampling", () => {
  /** Attempts are geometric, with a variance of M(M − 1). */
  const isNear = (attempts, M) => Math.abs(mean(attempts) - M) < TOLERANCE * Math.sqrt((M * (M - 1)) / attempts.length);
  const signCommand = join(field(BASENAME), new Uint8Array(32));
  const RUNS = { toy: 300, 128: 60, 256: 0, sound: 0 };

  test.each(SET_NAMES)(
    "takes 2.73 attempts for one block, and 5.71 for the host's three, on v-ldaa/%s",
    async (set) => {
      const alice = new Group(await RecordedCore.open("v-ldaa"), set).member({ params: "inspect=1" });
      const attemptsOf = (step, command) =>
        alice.tpm.call(step, [command]).values.find(({ name }) => name === "attempts").value[0];
      const runs = LONG ? 60 : RUNS[set];
      expect(
        isNear(
          times(set === "sound" ? 80 : 400, () => attemptsOf("sign", signCommand)),
          2.73,
        ),
      ).toBe(true);
      if (runs === 0) return;

      const command = alice.host.step(
        "commit",
        alice.tpm.step("pseudonym", alice.host.step("startCreate", BASENAME)),
      ).bytes;
      expect(
        isNear(
          times(3 * runs, () => attemptsOf("attest", command)),
          2.73,
        ),
      ).toBe(true);
      expect(
        isNear(
          times(runs, () => attemptsOf("pseudonym", field(BASENAME))),
          2.73,
        ),
      ).toBe(true);
      expect(
        isNear(
          times(runs, () => ok(alice.create()) && alice.attempts),
          5.71,
        ),
      ).toBe(true);
    },
    600_000,
  );

  test.skipIf(!hasNative)(
    "can be skipped and still verify, so that only the count notices",
    { tags: ["full"] },
    async () => {
      const recorded = await RecordedCore.open(MODULE);
      const bench = caster(recorded, "toy")("workbench");
      for (let run = 0; run < 100; run++) bench.step("countAttempts");
      const counted = (disable) => {
        const replies = recorded.replayNatively({ disable }).slice(1);
        expect(replies.filter((reply) => !reply.startsWith("0|result|"))).toEqual([]);
        const bytes = replies.map((reply) => Buffer.from(reply.split("|")[2], "hex"));
        return [
          isNear(
            bytes.map((both) => both.readUInt32LE(0)),
            2.73,
          ),
          isNear(
            bytes.map((both) => both.readUInt32LE(4)),
            5.71,
          ),
        ];
      };
      expect(counted([])).toEqual([true, true]);
      expect(counted(["rejection-sampling"])).toEqual([false, false]);
    },
  );
});
