/** @module-tag full */
// The roles that are broken on purpose do what the lessons say, and nothing but the lessons can reach them.
import { readFileSync } from "node:fs";
import { sampleCorrelation } from "simple-statistics";
import { describe, expect, test } from "vitest";
import { CARELESS_ECC_DAA, CARELESS_GLP } from "../../dist/classroom/careless-modules.js";
import { forgeAttestation } from "../../dist/classroom/identity-forgery.js";
import { Eavesdropper } from "../../dist/classroom/leak.js";
import { startRole } from "../../dist/classroom/roles.js";
import { SCHEMES } from "../../dist/schemes/catalog/list.js";
import { resolveTarget, targetsOf } from "../../dist/schemes/catalog/targets.js";
import { loadModule } from "../../dist/wasm/bindings/loader.js";
import { Role } from "../../dist/wasm/bindings/role.js";
import { filesBelow, fromRoot, SOURCE_FOLDERS } from "../../scripts/lib/paths.mjs";

const seed = "class";

describe("the lattice card", () => {
  test("without rejection, 200,000 responses give every coefficient of s1", async () => {
    const { key, estimate, responses } = (await Eavesdropper.start(seed, false)).listen(200_000);
    expect(responses).toBe(200_000);
    expect(new Set(key)).toEqual(new Set([-1, 0, 1]));
    expect(estimate.map((value) => Math.round(value) + 0)).toEqual(key);
  });

  test("with rejection, the same estimate has nothing to do with the key", async () => {
    const { key, estimate, responses } = (await Eavesdropper.start(seed, true)).listen(40_000);
    expect(Math.abs(responses - 40_000 * 0.1351)).toBeLessThan(4 * Math.sqrt(40_000 * 0.1351));
    expect(Math.abs(sampleCorrelation(key, estimate))).toBeLessThan(4 / Math.sqrt(512));
    // As many responses of the careless card already show it.
    const careless = (await Eavesdropper.start(seed, false)).listen(responses);
    expect(sampleCorrelation(key, careless.estimate)).toBeGreaterThan(0.6);
  });
});

describe("the verifier that admits the identity", () => {
  test("accepts the all-identity forgery, which the real one refuses", async () => {
    const { signature, real, careless } = await forgeAttestation({ seed, credential: "identity", message: "hi" });
    expect(signature.bytes.subarray(0, 4 * 33).every((byte) => byte === 0)).toBe(true);
    expect(real).toEqual({ accepted: false, failedCheck: "not-identity" });
    expect(careless).toMatchObject({ accepted: true, name: "pseudonym" });
  });

  test("keeps its other checks: made-up points fail the pairing", async () => {
    const { real, careless } = await forgeAttestation({ seed, credential: "random", message: "hi" });
    expect([real, careless]).toEqual(Array(2).fill({ accepted: false, failedCheck: "credential" }));
  });
});

describe("no broken role can be reached from outside the lessons", () => {
  test("no target loads a classroom's module", () => {
    const files = SCHEMES.flatMap(targetsOf).map(({ scheme, choice }) => JSON.stringify(scheme.binding.files(choice)));
    expect(files.length).toBeGreaterThan(100);
    expect(files.filter((names) => /-classroom[^/]*\.wasm/.test(names))).toEqual([]);
    for (const name of ["glp-classroom", "ecc-daa-classroom", "glp+careless"]) {
      expect(() => resolveTarget(name)).toThrow(expect.objectContaining({ code: "UNKNOWN_TARGET" }));
    }
  });

  test("only the lessons import them, so keygen, play and the package's entry cannot", () => {
    const sources = SOURCE_FOLDERS.flatMap(filesBelow);
    const importers = (pattern) => sources.filter((path) => pattern.test(readFileSync(fromRoot(path), "utf8")));
    expect(importers(/(glp|ecc-daa)-classroom/)).toEqual(["classroom/careless-modules.ts"]);
    const users = ["classroom/identity-forgery.ts", "classroom/leak.ts"];
    expect(importers(/\/careless-modules\.js/)).toEqual(users);
    const outsiders = importers(/\/(identity-forgery|leak)\.js"/).filter((path) => !path.startsWith("web/lessons/"));
    expect(outsiders).toEqual([]);
  });

  test.each([
    ["glp", CARELESS_GLP, "careless-card", {}],
    ["ecc-daa", CARELESS_ECC_DAA, "careless-verifier", { set: "bn-p256" }],
  ])("%s: a typed role refuses the module, and the broken role keeps no state", async (scheme, files, role, set) => {
    const module = await loadModule(files.simd);
    const classes = Object.values(await import(`attestlab/${scheme}`)).filter((it) => it.prototype instanceof Role);
    expect(classes.length).toBeGreaterThan(1);
    for (const Class of classes) {
      await expect(Class.create({ ...set, module, onWarning() {} })).rejects.toThrow(`module is ${scheme}-classroom`);
    }
    const broken = await startRole(resolveTarget(scheme), role, seed, { files });
    expect(() => broken.save()).toThrow("keeps no state");
  });
});
