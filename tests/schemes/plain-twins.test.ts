// The plain-TypeScript rows against the known answers, and against the C.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { run } from "attestlab";
import { expect, test } from "vitest";
import { flips, wrongLengths } from "../../dist/node/conformance/alterations.js";
import { Subject } from "../../dist/node/conformance/subject.js";
import { resolveTarget, withSettings } from "../../dist/schemes/catalog/targets.js";
import { makeFsb } from "../../dist/schemes/codes/plain/fsb.js";
import { LocalRole } from "../../dist/wasm/bindings/local-role.js";
import { startEngine } from "../../dist/workers/cast.js";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { LONG } from "../support/builds.ts";
import { counting, hex, join, readVectors, text, withField } from "../support/bytes.ts";
import { playOn, replacing } from "../support/play.ts";

const vectors = readVectors("vectors-code");
const readerCoins = createHash("shake256", { outputLength: 1000 })
  .update(join(Uint8Array.of(0xff), text("reader")))
  .digest();

const twinOf = (name) => name.replace("/", "-ts/");
const open = (name, settings = {}) => Subject.open(withSettings(resolveTarget(name), settings), {});

test("FSB-160 has the known answers", () => {
  const fsb = makeFsb(readFileSync(fromRoot("wasm/prebuilt/pi-parities.bin")));
  for (const [length, digest] of Object.entries(vectors.fsb160OfBytesCountingFromZero)) {
    expect(hex(fsb(counting(Number(length))))).toBe(digest);
  }
});

// A run of an older binary set takes about a second, and the other sets cover every kind of matrix.
const SLOW_BUT_KEPT = ["stern fsb-1024-32 qc", "veron fsb-1024-128 random"];
const isQuick = ({ scheme, set, matrix }) =>
  !set.startsWith("fsb-1024") || SLOW_BUT_KEPT.includes(`${scheme} ${set} ${matrix}`);
const known = vectors.runs.filter((vector) => vector.scheme !== "veron-jkpt" && (LONG || isQuick(vector)));

test.each(known)("$scheme-ts/$set, $matrix has the known transcript", async (vector) => {
  const target = resolveTarget(`${vector.scheme}-ts/${vector.set}+${vector.matrix}`.replace("+random", ""));
  const engine = await startEngine(target, "simd");
  const salt = counting(target.scheme.binding.code(target.choice).hashBytes, 64);
  const coins = { card: join(counting(32), salt), reader: readerCoins };
  const { accepted, messages } = await playOn({ player: (setup) => new LocalRole(engine, setup) }, target, {
    coins,
  });
  const sent = createHash("sha256").update(join(...messages.slice(1).map(({ bytes }) => bytes)));
  expect([accepted, messages[0].hex, sent.digest("hex")]).toEqual([true, vector.pk, vector.transcriptSha256]);
});

const shown = ({ messages, steps }) => [
  messages.map(({ name, hex, fields }) => ({ name, hex, fields })),
  steps.map(({ step, spans }) => [step, ...spans.map(({ name }) => name)]),
];

test.each([
  "stern/toy",
  "stern/toy:n=142:w=9+qc",
  "stern/toy:n=142:w=9+qd",
  "veron/toy:n=200:w=21:h=7+qc",
  "veron/toy:n=200:w=21+qd",
  "veron/toy:n=70:w=5",
  "cve/toy",
  "cve/toy:n=150:w=40:m=13+qc",
  "cve/toy:n=150:w=40:m=16+qd",
  "cve/toy:m=2",
  "cve/fsb-128:n=32:w=9+qd",
])("%s has the messages, fields and timed parts of the C", async (name) => {
  const [core, twin] = [await open(name), await open(twinOf(name))];
  const expected = await core.play();
  expect(expected.accepted).toBe(true);
  expect(shown(await twin.play())).toEqual(shown(expected));
});

test.each(["stern/toy:n=22", "veron/toy:n=22", "cve/toy:n=22"])(
  "%s ends every altered run as the C does",
  async (name) => {
    const [core, twin] = [await open(name), await open(twinOf(name))];
    const { messages } = await core.play();
    const { scheme } = core.target;
    const alterations = [
      ...[true, false].flatMap((exempt) =>
        ["first", "last"].flatMap((bit) => flips(scheme, messages, { bit, exempt })),
      ),
      ...wrongLengths(messages),
      ...messages.map(({ size }, index) => ({ index, bytes: new Uint8Array(size) })),
    ];
    const failed = new Set();
    for (const { index, bytes } of alterations) {
      const tamper = replacing(index, bytes);
      const { rejection } = await core.play({ tamper });
      expect((await twin.play({ tamper })).rejection).toEqual(rejection);
      failed.add(rejection?.failedCheck);
    }
    expect([...failed]).toEqual(
      expect.arrayContaining(["length", "padding", "weight", "commitment", "challenge-range"]),
    );
  },
);

test("a reader refuses too few rounds, another key, and a zero among CVE's values", async () => {
  const subject = await open("cve-ts/toy");
  const { messages } = await subject.play();
  const [otherKey] = (await subject.play({ seed: "other" })).messages;
  subject.withRole("reader", (reader) => {
    const step = (name, { bytes }) => reader.call(name, [bytes]).outcome;
    expect(step("trust", messages[0]).accepted).toBe(true);
    expect(step("trust", otherKey).failedCheck).toBe("pinned-key");
    expect(step("finish", messages.at(-1)).failedCheck).toBe("all-rounds");
  });
  const index = messages.findIndex(({ fields }) => fields.some(({ name }) => name === "values"));
  const bytes = withField(messages[index], "values", new Uint8Array(2));
  expect((await subject.play({ tamper: replacing(index, bytes) })).rejection.failedCheck).toBe("nonzero-values");
});

test("through workers, with a setting, one seed gives the fingerprint of the C", async () => {
  const options = { seed: "twin", soundness: 32 };
  const [core, twin] = [await run("veron+qd", options), await run("veron-ts+qd", options)];
  expect([core.implementation, twin.implementation]).toEqual(["C in WebAssembly", "TypeScript, js-sha3"]);
  expect(twin).toMatchObject({ accepted: true, fingerprint: core.fingerprint, facts: { rounds: 55 } });
});
