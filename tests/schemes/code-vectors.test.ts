// The code-based schemes against their known answers and their sizes.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { list } from "attestlab";
import { describe, expect, test } from "vitest";
import { resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { piTable } from "../../scripts/core/pi-table.mjs";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { BUILDS, LONG, moduleNameOf, onCore, RecordedCore } from "../support/builds.ts";
import { counting, hex, join, readVectors, text } from "../support/bytes.ts";
import { playOn } from "../support/play.ts";

const vectors = readVectors("vectors-code");
const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const readerCoins = createHash("shake256", { outputLength: 1000 })
  .update(join(Uint8Array.of(0xff), text("reader")))
  .digest();

test("there are 48 known runs", () => expect(vectors.runs).toHaveLength(48));

test("the table of π has the known checksum, and is what its generator makes", () => {
  const table = readFileSync(fromRoot("wasm/prebuilt/pi-parities.bin"));
  const generated = piTable(LONG ? table.length : 2000);
  expect([sha256(table), hex(generated)]).toEqual([vectors.piTableSha256, hex(table.subarray(0, generated.length))]);
});

describe.each(BUILDS)("$label", (build) => {
  test("FSB-160 and the Fischer–Stern generator", () =>
    onCore("older-hashes+table", build, (recorded) => {
      const { step } = recorded.player();
      for (const [length, digest] of Object.entries(vectors.fsb160OfBytesCountingFromZero)) {
        expect(hex(step("hash", counting(Number(length))).bytes)).toBe(digest);
      }
      expect(hex(step("generate", new Uint8Array()).bytes.subarray(0, 48))).toBe(vectors.fischerSternTag0EmptyData);
    }));

  test.each(vectors.runs)("$scheme/$set, $matrix", async (vector) => {
    async function play(suffix) {
      const target = resolveTarget(
        `${vector.scheme}${suffix}/${vector.set}${vector.matrix === "random" ? "" : `+${vector.matrix}`}`,
      );
      const salt = counting(target.scheme.binding.code(target.choice).hashBytes, 64);
      const recorded = await RecordedCore.open(moduleNameOf(target), build);
      const coins = { card: join(counting(32), salt), reader: readerCoins };
      const { accepted, messages } = await playOn(recorded, target, { coins, message: "abc" });
      // The scalar twins of the slow older sets are replayed in the long run only.
      if (build.origin === BUILDS.at(-1).origin && (LONG || build.variant === "simd" || !vector.set.startsWith("fsb")))
        recorded.expectNativeToAgree();
      const sent = join(...messages.slice(1).map(({ bytes }) => bytes));
      return [accepted, messages[0].hex, sent.length, sha256(sent)];
    }
    expect(await play("")).toEqual([true, vector.pk, vector.transcriptBytes, vector.transcriptSha256]);
    expect(await play("-sig")).toEqual([true, vector.pk, vector.signatureBytes, vector.signatureSha256]);
  });
});

// The key, the response to each b, the means of an identification and of a signature, and the largest signature.
test.each([
  ["stern/fsb-1024-32", 80, [64, 176, 176], 5611, 4483, 5528],
  ["stern/paper-768", 64, [64, 144, 144], 5013, 3885, 4632],
  ["stern/modern-1280", 96, [64, 208, 208], 56315, 42112, 52624],
  ["veron/fsb-1024-128", 144, [64, 112, 288], 6059, 4931, 8664],
  ["veron/paper-768", 112, [64, 96, 224], 5312, 4184, 6872],
  ["veron/modern-1280", 176, [64, 128, 352], 60987, 46784, 84160],
  ["veron-jkpt/fsb-1024-32", 144, [64, 240, 176], 6208, 5080, 7320],
  ["veron-jkpt/paper-768", 112, [64, 192, 144], 5461, 4333, 5976],
  ["veron-jkpt/modern-1280", 176, [64, 288, 208], 62155, 47952, 70144],
  ["cve/fsb-128", 80, [32, 81], 3644, 3312, 3704],
  ["cve/fsb-256", 144, [32, 145], 6204, 5872, 6776],
  ["cve/paper-144", 88, [32, 89], 3964, 3632, 4088],
  ["cve/modern-256", 144, [32, 145], 52986, 58798, 67612],
])("%s has the sizes of the specification", async (name, keyBytes, responses, ...totals) => {
  const [target, signing] = [resolveTarget(name), resolveTarget(name.replace("/", "-sig/"))];
  const { messages } = await playOn(await RecordedCore.open(moduleNameOf(target)), target);
  expect([messages[0].size, list(name)[0].facts.publicKeyBytes]).toEqual([keyBytes, keyBytes]);

  const asked = messages.filter((message) => message.name === "challenge").map(({ bytes }) => bytes[0]);
  const answered = messages
    .filter((message) => message.name === "response")
    .map(({ fields }) => fields.findLast((field) => !field.name.startsWith("C")).end);
  expect(answered).toEqual(asked.map((b) => responses[b]));

  // What is left after the responses is the same in every run, so one run gives the mean exactly.
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  const meanResponse = sum(responses) / responses.length;
  const identification = sum(messages.slice(1).map(({ size }) => size)) - sum(answered) + asked.length * meanResponse;

  const [, { size, fields }] = (await playOn(await RecordedCore.open(moduleNameOf(signing)), signing)).messages;
  const closed = fields.filter((field) => field.name.startsWith("C")).map((field) => Number(field.name[1]));
  const fixed = size - sum(closed.map((slot) => responses.at(-1 - slot)));
  const signatures = [meanResponse, Math.max(...responses)].map((each) => fixed + closed.length * each);
  // The specification rounds its means to whole bytes.
  for (const [i, bytes] of [identification, ...signatures].entries()) {
    expect(Math.abs(bytes - totals[i])).toBeLessThanOrEqual(0.5);
  }
});

test.each([
  ["stern/paper-768", 18432, 288],
  ["cve/paper-144", 5184, 256],
])("%s reports the matrix that structure saves, and its role does save it", async (name, random, structured) => {
  const heapOf = async (option) => {
    const target = resolveTarget(name + option);
    const recorded = await RecordedCore.open(moduleNameOf(target));
    let heap;
    await playOn(recorded, target, { onProgress: () => (heap ??= recorded.core.memoryUse().heapBytes) });
    return heap / 2;
  };
  expect(list([name, `${name}+qc`, `${name}+qd`]).map(({ facts }) => facts.matrixBytes)).toEqual([
    random,
    structured,
    structured,
  ]);
  // A structured binary product needs 3 KB of scratch.
  for (const option of ["+qc", "+qd"])
    expect((await heapOf("")) - (await heapOf(option))).toBeGreaterThan(0.8 * (random - structured));
});
