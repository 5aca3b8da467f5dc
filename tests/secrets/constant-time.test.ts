import { existsSync, readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { beforeAll, describe, expect, test } from "vitest";
import { groupBy } from "../../dist/common/collections.js";
import { Subject } from "../../dist/node/conformance/subject.js";
import { SCHEMES } from "../../dist/schemes/catalog/list.js";
import { describeTarget, resolveTarget, targetsOf, withSettings } from "../../dist/schemes/catalog/targets.js";
import { isJudge } from "../../dist/wasm/bindings/binding.js";
import { coverOfScalarCode, listModules, sourceHash, sourcesOf } from "../../scripts/core/modules.mjs";
import { findToolchain } from "../../scripts/core/toolchain.mjs";
import { filesBelow, fromRoot } from "../../scripts/lib/paths.mjs";
import { findProgram } from "../../scripts/lib/process.mjs";
import { digestOf } from "../../scripts/lib/stamp.mjs";
import { hasPassed, recordPass } from "../../scripts/test/cache.mjs";
import { hasNative, LONG, moduleNameOf } from "../support/builds.ts";
import { withBasenames } from "../support/cases.ts";
import { COMPILERS, Memcheck } from "./memcheck/tools.ts";

/** @module-tag full */
// Every target that is labelled constant time is so: in V8's machine code for the shipped modules, and natively.

/** Verifiers and readers hold no secret, but for the reader of Dousti–Jalili, whose challenge is one until it is answered. */
const holdsSecrets = ({ scheme }, role) => scheme.binding.scheme === "dousti-jalili" || !isJudge(role);
/** This step works on public values alone, before its role has any secret, and would take minutes under valgrind. */
const BEFORE_SECRETS = "checkKey";
/** Rounds are all alike. So few still meet every challenge, and an odd number leaves one without a partner. */
const FEW_ROUNDS = { rounds: 17 };
const FLOATING_POINT = /\((f32|f64|f32x4|f64x2)\.(?!load|store|const)\w+/g;

const read = (path) => readFileSync(fromRoot(path));
const shipped = (name, variant) => read(`wasm/prebuilt/${name}.${variant}.wasm`);
/** A module also holds the hash of its sources, which changes with a mere comment. */
const codeOf = (name, variant) =>
  shipped(name, variant)
    .toString("latin1")
    .replace(/[0-9a-f]{64}$/, "");
const moduleNamed = (wanted) => listModules().find(({ name }) => name === wanted);
/** Such a file gives a scheme's steps with secrets that no default run takes. */
const furtherLivesFiles = ([{ scheme }]) =>
  [`tests/secrets/lives/${scheme.binding.scheme}.ts`].filter((path) => existsSync(fromRoot(path)));
const labelled = SCHEMES.flatMap(targetsOf).filter((target) => describeTarget(target).traits.constantTime);
const withScalarCode = coverOfScalarCode([...groupBy(labelled, moduleNameOf).keys()].map(moduleNamed));
const variantsOf = (name) =>
  LONG || withScalarCode.some((module) => module.name === name) ? ["simd", "scalar"] : ["simd"];

/** A role's last life goes on with each step that takes no input, such as giving out its key, which no flow asks for. */
function addUnplayedSteps(subject, life, steps) {
  for (const step of steps) {
    subject.withRole(life, (role) => {
      for (const [earlier, inputs] of life.calls) role.call(earlier, inputs);
      try {
        if (role.call(step, []).outcome.accepted) life.calls.push([step, []]);
      } catch (error) {
        expect(["BAD_ARGUMENT", "OUT_OF_ORDER"]).toContain(error.code);
      }
    });
  }
}

/** Gives each secret-holding role's set-up, state and calls, in runs that restart every role before each phase. */
async function livesOf(targets) {
  const code = sourcesOf(moduleNamed(moduleNameOf(targets[0])))
    .map(read)
    .join();
  const withoutInput = new Set(Array.from(code.matchAll(/\{"(\w+)", "[^"]+", 0/g), ([, step]) => step));
  const all = [];
  for (const { target, inputs } of targets.flatMap((each) => withBasenames(withSettings(each, FEW_ROUNDS)))) {
    const subject = await Subject.open(target, inputs);
    const lives = [];
    for (const { role, step, inputs: given, origin } of (await subject.honest(true)).calls) {
      if (origin) lives.push({ ...origin, calls: [] });
      if (step !== BEFORE_SECRETS) lives.findLast((life) => life.role === role).calls.push([step, given]);
    }
    const own = lives.filter(({ role }) => holdsSecrets(target, role));
    for (const ofRole of groupBy(own, ({ role }) => role).values()) {
      const played = ofRole.flatMap(({ calls }) => calls.map(([step]) => step));
      addUnplayedSteps(
        subject,
        ofRole.at(-1),
        [...withoutInput].filter((step) => !played.includes(step)),
      );
    }
    all.push(...own);
  }
  for (const path of furtherLivesFiles(targets))
    all.push(...(await (await import(fromRoot(path))).furtherLivesOf(targets[0])));
  // With a basename and without, the lives before signing are the same.
  return all.filter((life, index) => !all.slice(0, index).some((earlier) => isDeepStrictEqual(life, earlier)));
}

test.each([
  ["on a curve", (target) => moduleNamed(moduleNameOf(target))?.curve],
  ["in C that is strong", ({ scheme, choice }) => !scheme.script && scheme.strength(choice).level === "strong"],
])("every target %s is labelled constant time", (_, isMeant) => {
  const meant = SCHEMES.flatMap(targetsOf)
    .filter(isMeant)
    .map(({ name }) => name);
  expect(meant.length).toBeGreaterThan(0);
  expect(labelled.map(({ name }) => name)).toEqual(expect.arrayContaining(meant));
});

/** These runs are slow, and their outcome depends only on the code, the calls, the test and Node. */
function digestOfRun(label, name, code) {
  const own = labelled.filter((target) => moduleNameOf(target) === name);
  const files = [
    ...filesBelow("tests/secrets/memcheck"),
    "tests/secrets/constant-time.test.ts",
    ...(own.length > 0 ? furtherLivesFiles(own) : []),
  ];
  return digestOf([label, process.version, own.map((target) => target.name).join(), code, ...files.map(read)]);
}

async function unlessPassed(digest, check) {
  if (hasPassed(digest)) return;
  await check();
  recordPass(digest);
}

describe.runIf(hasNative && findProgram("valgrind"))("under valgrind", { timeout: 1_800_000 }, () => {
  let memcheck;
  beforeAll(async () => void (memcheck = new Memcheck(await findToolchain())));

  test.each(LONG ? Object.keys(COMPILERS) : ["TurboFan"])(
    "%s: a planted branch, index, vector select and division are found",
    (compiler) =>
      unlessPassed(digestOfRun(compiler, "planted", ""), async () => {
        const source = read("tests/secrets/memcheck/planted.wat").toString();
        const modules = { plain: memcheck.assemble(source), exposed: memcheck.exposeDivisions(source) };
        const seen = ["branch", "index", "vector_select"];
        expect(await memcheck.leaksInNode(compiler, modules)).toEqual([
          ...seen.map((name) => `plain ${name}`),
          ...[...seen, "division"].map((name) => `exposed ${name}`),
        ]);
      }),
  );

  test("a card that is not constant time is found guilty, in Node and natively", () =>
    unlessPassed(digestOfRun("guilty", "bliss", codeOf("bliss", "simd")), async () => {
      const lives = await livesOf([resolveTarget("bliss")]);
      const leaks = await memcheck.leaksInNode("Liftoff", { simd: shipped("bliss", "simd") }, lives);
      expect(leaks).toEqual(expect.arrayContaining(["simd card generateKey", "simd card load", "simd card respond"]));
      expect(await memcheck.reportOnNative(moduleNamed("bliss"), lives)).toContain("depends on uninitialised value");
    }));

  describe.concurrent.each([...groupBy(labelled, moduleNameOf)])("%s", (name, targets) => {
    let recorded;
    const lives = () => (recorded ??= livesOf(targets));

    /** Node takes long to start under valgrind, so one run judges all the builds that have not passed yet. */
    async function judge(compiler, alter) {
      const digestFor = (variant) => digestOfRun(`${compiler} ${alter?.name}`, name, codeOf(name, variant));
      const open = variantsOf(name).filter((variant) => !hasPassed(digestFor(variant)));
      if (open.length === 0) return;
      const modules = Object.fromEntries(open.map((variant) => [variant, alter?.(variant) ?? shipped(name, variant)]));
      expect(await memcheck.leaksInNode(compiler, modules, await lives())).toEqual([]);
      open.map(digestFor).forEach(recordPass);
    }
    const textOf = (variant) => memcheck.disassemble(shipped(name, variant));
    const exposeDivisions = (variant) => memcheck.exposeDivisions(textOf(variant));

    // All the runs together take over an hour. An optimiser is what turns masks into branches, so TurboFan's is the usual one.
    const thoroughly = test.runIf(LONG);

    thoroughly("natively, no branch and no address depends on a secret", () =>
      unlessPassed(digestOfRun("native", name, sourceHash(moduleNamed(name), [])), async () => {
        expect(await memcheck.reportOnNative(moduleNamed(name), await lives())).toBe("");
      }),
    );

    // RSA-DAA's larger set is the C of the smaller one with other lengths.
    test.runIf(LONG || !moduleNamed(name).macros)("nor in the code of TurboFan", () => judge("TurboFan"));
    // Liftoff compiles each instruction by itself, so exposing the divisions leaves its other code as it is.
    thoroughly("nor in the code of Liftoff, and no secret is divided", () => judge("Liftoff", exposeDivisions));

    test("there is no floating point", () =>
      expect(["simd", "scalar"].map(textOf).join().match(FLOATING_POINT)).toBeNull());
  });
});
