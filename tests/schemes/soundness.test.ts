import { bench, keygen, list, run } from "attestlab";
import { Card, Reader } from "attestlab/cve";
import { expect, test } from "vitest";
import { describeTarget, resolveTarget, withSettings } from "../../dist/schemes/catalog/targets.js";
import { cli } from "../support/child.ts";

const describe = (name, settings) => describeTarget(withSettings(resolveTarget(name), settings));

test.each([
  [16, 28, 17, 19],
  [80, 137, 81, 97],
  [128, 219, 129, 156],
])("2^-%i takes the rounds of the specification's table", (soundness, threePass, cve, cveSignature) => {
  const names = ["stern", "veron-sig", "cve", "cve-sig"];
  expect(names.map((name) => describe(name, { soundness }).facts.rounds)).toEqual([
    threePass,
    threePass,
    cve,
    cveSignature,
  ]);
  for (const name of names) expect(describe(name, { soundness }).facts.soundnessBits).toBeGreaterThanOrEqual(soundness);
});

test.each([
  ["stern/paper-768", {}, 16.38, 2],
  ["cve/paper-144", {}, 15.91, 2],
  ["cve-sig/paper-144", {}, 14.05, 2],
  ["cve-sig", { rounds: 129 }, 106, 0],
  ["stern-sig/toy", { soundness: 128 }, 32, 2],
])("%s %j reaches the odds that the specification gives", (name, settings, bits, digits) => {
  expect(describe(name, settings).facts.soundnessBits).toBeCloseTo(bits, digits);
});

test.each([32, "32", "2^-32", " 2^−32 ", "2**-32", "2^(-32)", "2-32"])("a soundness of %j is 32 bits", (soundness) => {
  expect(describe("stern", { soundness }).settings).toEqual({ soundness: 32 });
});

test.each([
  { soundness: 0 },
  { soundness: "0.001" },
  { soundness: 513 },
  { soundness: "" },
  { rounds: 0 },
  { rounds: 1.5 },
  { rounds: "4097" },
  { rounds: 1, soundness: 8 },
])("%j is refused", (settings) => expect(run("stern", settings)).rejects.toMatchObject({ code: "BAD_ARGUMENT" }));

test("the paper's signatures are marked forgeable, and few rounds make a strong set weak", async () => {
  const signatures = list("signature");
  expect(signatures.filter(({ facts }) => !facts.forgeable)).toEqual(
    signatures.filter(({ target }) => !/paper|fsb|toy/.test(target)),
  );
  expect(signatures.filter(({ facts }) => facts.forgeable).every(({ strength }) => strength.level === "broken")).toBe(
    true,
  );
  expect((await cli("list", "stern-sig")).stdout).toMatch(/^stern-sig\/paper-768 .*16 bits, broken, forgeable/m);
  expect([{}, { rounds: 20 }].map((settings) => describe("stern/modern-1280", settings).strength.level)).toEqual([
    "strong",
    "weak",
  ]);
});

test("runs, typed roles and saved states keep to the rounds", async () => {
  const { stdout } = await cli("run", "cve", "--soundness", "2^-32", "--json");
  const { facts, messages } = JSON.parse(stdout);
  expect([facts.rounds, messages.filter(({ name }) => name === "challenge").length]).toEqual([33, 33]);
  expect((await run("veron", { rounds: 1 })).messages).toHaveLength(4);

  const options = { soundness: 32, onWarning() {} };
  const card = await Card.load((await Card.create(options)).save());
  expect([card.rounds, (await Reader.create(options)).rounds]).toEqual([33, 33]);
});

test("a benchmark sweeps a setting, and leaves alone the targets that lack it", async () => {
  const { targets, results } = await bench(["stern-sig/toy", "schnorr"], {
    seconds: 0.05,
    messageSize: [0, "0.25 MiB"],
  });
  expect(targets.map(({ settings }) => settings)).toEqual([{ messageSize: 0 }, { messageSize: 262144 }, {}]);
  const hashing = results.filter(({ phase, role }) => phase === "sign" && role === "card").map(({ steps }) => steps[0]);
  expect(hashing).toMatchObject([1, 5].map((timesPerRun) => ({ name: "Message Hash", timesPerRun })));

  const { stdout } = await cli("bench", "stern/toy", "--rounds", "1,28", "--seconds", "0.05");
  expect(stdout).toMatch(
    /rounds=1: 1 round, a cheat's odds 2\^-0\.5[^]*rounds=28: 28 rounds, a cheat's odds 2\^-16\.3/,
  );
});

test.each([
  [256, []],
  [257, [expect.stringContaining("more than 2^256")]],
])("a signing key of %i bits is warned of only if its digest is too short", async (soundness, expected) => {
  const warnings = [];
  await keygen("stern-sig", { soundness, onWarning: (message) => warnings.push(message) });
  expect(warnings).toEqual(expected);
});
