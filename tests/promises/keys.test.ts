// Stored keys, signatures, saved roles and seeds go on working.
import { keygen, sign, verify } from "attestlab";
import { describe, expect, test } from "vitest";
import { SCHEMES } from "../../dist/schemes/catalog/list.js";
import { resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { localInputs } from "../../dist/schemes/shared/local-inputs.js";
import { LocalRole } from "../../dist/wasm/bindings/local-role.js";
import { startEngine } from "../../dist/workers/cast.js";
import { recordRun } from "../../dist/workers/transcript.js";
import { LONG } from "../support/builds.ts";
import { playOn } from "../support/play.ts";
import { provideFixtures, readFixture, readJsonFixture } from "./stored.ts";

const QUIET = { onWarning() {} };
const MESSAGE = "Signed by version 0.1.0.\n";

/** Plays some phases of a target with typed roles, through the step that all their methods share. */
async function playPhases(target, roles, isPlayed) {
  const asPlayer = (role) => ({ call: (step, inputs) => ({ outcome: role.call(step, ...inputs), spans: [] }) });
  const players = Object.fromEntries(Object.entries(roles).map(([name, role]) => [name, asPlayer(role)]));
  const transcript = await recordRun({ ...target, phases: target.phases.filter(isPlayed) }, players, localInputs({}));
  expect(transcript.rejection).toBeNull();
  return transcript;
}

async function fingerprintOf(name) {
  const target = resolveTarget(name);
  const engine = await startEngine(target, "simd");
  return (await playOn({ player: (setup) => new LocalRole(engine, setup) }, target, { seed: "fixture" })).fingerprint;
}

describe.each(SCHEMES)(
  "$binding.scheme",
  ({ binding: { scheme, sets }, quickestSet = sets[0], roles: roleNames, family }) => {
    async function castOf(make) {
      const classes = Object.values(await import(`attestlab/${scheme}`));
      const roles = {};
      for (const name of roleNames)
        roles[name] = await make(
          classes.find(({ role }) => role === name),
          name,
        );
      return roles;
    }

    test("each role's saved state loads whole, and they go on from where they were", async () => {
      await provideFixtures(`roles/${scheme}`, async () => {
        const roles = await castOf((Role) => Role.create({ set: quickestSet, options: [], seed: "fixture", ...QUIET }));
        await playPhases(resolveTarget(`${scheme}/${quickestSet}`), roles, ({ onRequest }) => !onRequest);
        return Object.fromEntries(roleNames.map((name) => [`${name}.saved`, roles[name].save()]));
      });
      const saved = (name) => readFixture(`roles/${scheme}/${name}.saved`);
      const roles = await castOf((Role, name) => Role.load(saved(name), QUIET));
      for (const name of roleNames) expect(saved(name).equals(roles[name].save()), name).toBe(true);
      const { messages } = await playPhases(resolveTarget(roles[roleNames[0]].target), roles, ({ repeats }) => repeats);
      expect(messages.length).toBeGreaterThan(0);
    });

    test("a seed gives the stored fingerprint", async () => {
      const name = `${scheme}/${quickestSet}`;
      await provideFixtures(`fingerprints/${scheme}`, async () => ({
        "seeded.json": { target: name, fingerprint: await fingerprintOf(name) },
      }));
      const { target, fingerprint } = readJsonFixture(`fingerprints/${scheme}/seeded.json`);
      expect(await fingerprintOf(target)).toBe(fingerprint);
    });

    if (family !== "signature") return;

    test("its stored signature verifies, and its stored key still signs", async () => {
      await provideFixtures(`signing/${scheme}`, async () => {
        const { secretKey, publicKey } = await keygen(`${scheme}/${quickestSet}`, QUIET);
        return { "test.key": secretKey, "test.pub": publicKey, "test.sig": await sign(MESSAGE, secretKey, QUIET) };
      });
      const [secretKey, publicKey, signature] = ["key", "pub", "sig"].map((end) =>
        readFixture(`signing/${scheme}/test.${end}`),
      );
      const holds = async (...given) => (await verify(...given, QUIET)).accepted;
      expect(await holds(MESSAGE, publicKey, signature)).toBe(true);
      expect(await holds("Another message.", publicKey, signature)).toBe(false);
      expect(await holds("Today's.", publicKey, await sign("Today's.", secretKey, QUIET))).toBe(true);
    });
  },
);

test.each([
  ...(LONG ? ["rsa-daa/3072"] : []),
  "glp/modern-1024+hashed",
  "dousti-jalili/modern-1024",
  "stern/modern-1280+parallel",
  "cve/modern-256+parallel",
])("a seed gives %s its stored fingerprint", async (target) => {
  const folder = `fingerprints/${target.replace(/[/+]/g, "-")}`;
  await provideFixtures(folder, async () => ({ "seeded.json": { target, fingerprint: await fingerprintOf(target) } }));
  expect(await fingerprintOf(target)).toBe(readJsonFixture(`${folder}/seeded.json`).fingerprint);
});
