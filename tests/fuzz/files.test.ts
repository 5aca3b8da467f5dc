// Every reader of files, on damaged samples. It must refuse with a typed error, or give something that its users can take.
import { createHash } from "node:crypto";
import {
  bench,
  compareCounts,
  compareResults,
  count,
  parseCounts,
  DEVICES,
  keygen,
  LINKS,
  readRuns,
  report,
  resolveDevice,
  resolveLink,
  sign,
  sweep,
  verify,
} from "attestlab";
import { Card } from "attestlab/stern";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { serialiseResults } from "../../dist/bench/results/file.js";
import { parseUserFile } from "../../dist/common/user-file.js";
import { sessionRequests } from "../../dist/node/browsers/remote.js";
import { lineOf, parseState, Records } from "../../dist/node/state/format.js";
import { makePatch } from "../../dist/node/state/patch.js";
import { armour, unarmour } from "../../dist/parties/signing/armour.js";
import { REPORT_FORMATS } from "../../dist/report/choices.js";
import { PARAMETER_FILE } from "../../dist/schemes/catalog/parameter-file.js";
import { DEVICE_FILE } from "../../dist/sizing/devices/device.js";
import { toDeviceFile } from "../../dist/sizing/devices/presets.js";
import { LINK_FILE } from "../../dist/sizing/links/link.js";
import { describeLink, toLinkFile } from "../../dist/sizing/links/presets.js";
import { unwrapState, wrapState } from "../../dist/wasm/bindings/saved-state.js";
import { mergeProgress, NO_PROGRESS, PROGRESS_FILE, solvedIn } from "../../web/lessons/exercises/progress-file.ts";
import { exerciseId, LESSONS } from "../../web/lessons/syllabus.ts";
import { counting, text } from "../support/bytes.ts";
import {
  byteEdits,
  editBytes,
  editJson,
  fuzzJsonReader,
  holds,
  jsonEdits,
  readsOrRefuses,
} from "../support/mutations.ts";
import { staged } from "../support/staged-results.ts";

const QUIET = { onWarning() {} };
const CODES = ["BAD_FILE", "BAD_ARGUMENT", "UNKNOWN_TARGET", "LIMIT"];
const STATE_CODES = [...CODES, "BAD_STATE"];

describe("results", () => {
  let results;
  beforeAll(async () => {
    const real = await bench(["glp"], { seconds: 0.02, seed: "fuzz" });
    results = JSON.parse(serialiseResults(staged(real, { turns: 6 })));
  });

  test.each(REPORT_FORMATS)("that are read can be reported as %s", (format) => {
    const runs = ["svg", "html"].includes(format) ? 30 : 120;
    return fuzzJsonReader(results, async (file) => report(await readRuns(file), { format }), { codes: CODES, runs });
  });

  test("that are read can be compared", () =>
    fuzzJsonReader(results, async (file) => compareResults(results, ...(await readRuns(file))), { codes: CODES }));

  test("of count can be compared", async () => {
    const counts = await count("schnorr");
    await fuzzJsonReader(counts, async (file) => compareCounts(counts, parseCounts(file)), { codes: CODES });
  });

  test("of browsers", () => {
    const sample = {
      format: "attestlab-browsers/1",
      fingerprints: [{ id: "a", node: "b", browsers: [null] }],
      runs: [results],
    };
    return fuzzJsonReader(sample, async (file) => report(await readRuns(file)), { codes: CODES, runs: 50 });
  });
});

test("link files", () => {
  const read = (file) =>
    expect(describeLink(resolveLink(parseUserFile(LINK_FILE, "link", file)))).not.toMatch(/NaN|Infinity/);
  return fuzzJsonReader({ ...toLinkFile(LINKS[0]), basedOn: LINKS[1].name }, read, { codes: CODES, runs: 400 });
});

test.each(DEVICES.filter(({ kind }) => kind === "profile"))("device profiles like $name", (device) => {
  const read = (file) => resolveDevice(parseUserFile(DEVICE_FILE, "device", file));
  return fuzzJsonReader({ ...toDeviceFile(device), basedOn: device.name }, read, { codes: CODES });
});

test.each([{ w: [60, 70], h: 20 }, { sets: [{ n: 768, w: 76 }, { w: [30] }] }])("parameter files like %j", (sample) =>
  fuzzJsonReader(sample, (file) => sweep("stern", parseUserFile(PARAMETER_FILE, "grid", file)), { codes: CODES }),
);

test("WebDriver capabilities", () => {
  // Text that does not start as JSON would be taken for a file's name.
  const read = (file) =>
    sessionRequests([], [`{${Buffer.from(file).toString().slice(1)}`], new AbortController().signal);
  return fuzzJsonReader({ browserName: "chrome", "goog:chromeOptions": { args: ["-a"] } }, read, { codes: CODES });
});

test("a student's progress", () => {
  const ids = LESSONS.flatMap((lesson) => Object.keys(lesson.keys).map((name) => exerciseId(lesson, name)));
  const work = { answer: "2/3", tries: 1, hints: 0, sawSolution: false };
  const exercises = Object.fromEntries(ids.slice(0, 4).map((id) => [id, { ...work }]));
  const read = (file) => {
    const progress = mergeProgress(NO_PROGRESS, parseUserFile(PROGRESS_FILE, "progress", file), LESSONS);
    return LESSONS.map((lesson) => solvedIn(progress, lesson));
  };
  return fuzzJsonReader({ format: "attestlab-progress/1", student: "A", exercises }, read, { codes: CODES });
});

// A checksum stops nearly all damage, so each of the next formats is also altered under a checksum that fits.

describe("keys and signatures", () => {
  const files = {};
  beforeAll(async () => {
    const { secretKey, publicKey } = await keygen("stern-sig/toy", QUIET);
    Object.assign(files, {
      "secret key": secretKey,
      "public key": publicKey,
      signature: await sign("m", secretKey, QUIET),
    });
  });

  const use = (kind, file) => {
    const given = { ...files, [kind]: file };
    return kind === "secret key" ? sign("m", file, QUIET) : verify("m", given["public key"], given.signature, QUIET);
  };

  test("a secret key with no bytes is refused as a file", async () => {
    const empty = armour({ ...unarmour(files["secret key"], "secret key"), bytes: new Uint8Array() });
    await expect(use("secret key", empty)).rejects.toMatchObject({
      code: "BAD_FILE",
      message: expect.stringContaining("holds no key"),
    });
  });

  describe.each(["secret key", "public key", "signature"])("a %s", (kind) => {
    test("with damaged text is refused, or reads as it did", () => {
      const content = unarmour(files[kind], kind);
      const property = fc.asyncProperty(byteEdits, async (edits) => {
        const read = await readsOrRefuses(() => unarmour(editBytes(text(files[kind]), edits), kind), ["BAD_FILE"]);
        expect(read ?? content).toEqual(content);
      });
      return holds(property, 200);
    });

    test("with other contents is used or refused", async () => {
      const { bytes, target, rounds } = unarmour(files[kind], kind);
      const survives = async (content) => {
        await readsOrRefuses(() => use(kind, armour({ kind, bytes, target, rounds, ...content })), STATE_CODES);
      };
      const names = fc.record({
        target: fc.oneof(fc.constantFrom(target, "stern", "signature", `${target}+qc`, `${target}:w=0`), fc.string()),
        rounds: fc.oneof(fc.integer({ min: -1, max: 40 }), fc.constantFrom(NaN, Infinity, 0.5, 2 ** 32)),
      });
      await holds(fc.asyncProperty(names, survives), 40);
      await holds(
        fc.asyncProperty(byteEdits, (edits) => survives({ bytes: editBytes(bytes, edits) })),
        40,
      );
    });
  });
});

test("saved roles", async () => {
  const card = await Card.create({ set: "toy", options: ["qc"], rounds: 9, seed: "fuzz", ...QUIET });
  card.generateKey();
  const { owner, state } = unwrapState(card.save());
  const misshapen = wrapState({ ...owner, options: [{ toString: 0 }] }, state);
  await expect(Card.load(misshapen)).rejects.toThrow("it does not say whose state it is");
  const load = (saved) => readsOrRefuses(() => Card.load(saved, QUIET), STATE_CODES);
  const survives = async (saved) => void (await load(saved))?.destroy();
  await holds(
    fc.asyncProperty(jsonEdits(owner), (edits) => survives(wrapState(editJson(owner, edits), state))),
    300,
  );
  await holds(
    fc.asyncProperty(byteEdits, (edits) => survives(wrapState(owner, editBytes(state, edits)))),
    40,
  );
  await holds(
    fc.asyncProperty(byteEdits, (edits) => survives(editBytes(card.save(), edits))),
    100,
  );
});

test("state files", async () => {
  const patches = [makePatch(undefined, counting(200)), makePatch(counting(200), counting(230).fill(7, 70, 80))];
  const records = new Records();
  const body = patches.map((patch) => records.add(lineOf("role", patch))).join("");
  const file = text(records.header(false) + body);
  const parse = async (content) => (await parseState("state", [content], content.length)).entries;
  const entries = await parse(file);
  const read = (content) => readsOrRefuses(() => parse(content), ["BAD_STATE"]);
  await holds(
    fc.asyncProperty(byteEdits, async (edits) => {
      expect((await read(editBytes(file, edits))) ?? entries).toEqual(entries);
    }),
    200,
  );

  const sample = patches.map((patch) => ({ name: "role", ...patch }));
  const property = fc.asyncProperty(jsonEdits(sample), async (edits) => {
    const lines = editJson(sample, edits).map((record) => `${JSON.stringify(record)}\n`);
    const sha256 = createHash("sha256").update(lines.join("")).digest("hex");
    const header = { ...JSON.parse(records.header(false)), records: lines.length, sha256 };
    await read(text(`${JSON.stringify(header)}\n${lines.join("")}`));
  });
  await holds(property, 300);
});
