// The vector kernels against the scalar ones and both native builds, on codes of any shape.
import fc from "fast-check";
import { expect, test } from "vitest";
import { resolveTarget, withSettings } from "../../dist/schemes/catalog/targets.js";
import { BUILDS, LONG, moduleNameOf, RecordedCore } from "../support/builds.ts";
import { playOn } from "../support/play.ts";

const SCHEMES = ["stern", "veron", "veron-jkpt", "cve"].flatMap((name) => [name, `${name}-sig`]);
const MATRICES = ["", "+qc", "+qd"];

const codes = (longest) =>
  fc.record({
    n: fc.integer({ min: 2, max: longest / 2 }).map((half) => 2 * half),
    density: fc.double({ min: 0, max: 1, noNaN: true }),
    m: fc.oneof(fc.constant(8), fc.integer({ min: 2, max: 16 })),
    h: fc.integer({ min: 1, max: 32 }),
    rounds: fc.integer({ min: 1, max: 9 }),
    matrix: fc.constantFrom(...MATRICES),
  });

/** The shortest and the longest code, with the lightest and the heaviest secret. */
const extremes = (longest) =>
  [4, longest].flatMap((n) => [0, 1].map((density) => [{ n, density, m: 8, h: 32, rounds: 7, matrix: "+qc" }]));

test.each(SCHEMES)("%s sends the same bytes in every build", async (scheme) => {
  const isCve = scheme.startsWith("cve");
  const module = moduleNameOf(resolveTarget(`${scheme}/toy`));
  const cores = await Promise.all(BUILDS.slice(-2).map((build) => RecordedCore.open(module, build)));

  async function agree({ n, density, m, h, rounds, matrix }) {
    const w = 1 + Math.round(density * (n - 2));
    const name = `${scheme}/toy:n=${n}:w=${w}:h=${h}${isCve ? `:m=${m}` : ""}${matrix}`;
    const target = withSettings(resolveTarget(name), { rounds });
    const [simd, scalar] = [await playOn(cores[0], target), await playOn(cores[1], target)];
    expect(simd.accepted).toBe(true);
    expect(scalar.messages.map(({ hex }) => hex)).toEqual(simd.messages.map(({ hex }) => hex));
  }

  const examples = extremes(isCve ? 1024 : 4096);
  const numRuns = examples.length + (LONG ? 100 : 12);
  await fc.assert(fc.asyncProperty(codes(isCve ? 400 : 1800), agree), { seed: 12, numRuns, examples });
  for (const recorded of cores) if (recorded.build.origin === BUILDS.at(-1).origin) recorded.expectNativeToAgree();
});

test.each(["stern", "veron", "veron-jkpt", "cve"])(
  "a cheat in %s sends the same bytes in every build",
  async (scheme) => {
    const params = "n=70 w=7 m=3 hashBytes=20 constantTime=0 rounds=5 matrix=random label=test";
    const publicKey = (await RecordedCore.open(scheme)).player({ role: "card", params }).step("generateKey");
    async function messagesIn(build) {
      const { step } = (await RecordedCore.open(`${scheme}-classroom`, build)).player({ role: "card", params });
      step("trust", publicKey);
      const messages = [step("commit")];
      for (let round = 0; round < 5; round++) {
        if (scheme === "cve") messages.push(step("blend", Uint8Array.of(3)));
        messages.push(step("respond", Uint8Array.of(round % 2)));
      }
      return messages;
    }
    const [simd, scalar] = await Promise.all(BUILDS.slice(-2).map(messagesIn));
    expect(simd.at(-1).name).toBe("response");
    expect(scalar).toEqual(simd);
  },
);
