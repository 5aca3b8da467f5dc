import { createHash } from "node:crypto";
import { Card, Reader } from "attestlab/stern";
import { describe, expect, test } from "vitest";
import { resolveTarget } from "../../dist/schemes/targets.js";
import { BUILDS, onStage, Stage } from "../support/builds.ts";
import { counting, fieldOf, flipBit, join, littleEndian, readVectors, text, withField } from "../support/bytes.ts";
import { caught, playOn } from "../support/play.ts";

const SALT_BYTES = { "paper-768": 20, "modern-1280": 32 };
const known = readVectors("vectors-code").runs.filter(({ scheme, set }) => scheme === "stern" && set in SALT_BYTES);
const readerCoins = createHash("shake256", { outputLength: 1000 })
  .update(join(Uint8Array.of(0xff), text("reader")))
  .digest();

test("there are six known runs", () => expect(known).toHaveLength(6));

describe.each(BUILDS)("$label", (build) => {
  test.each(known)("the known key and transcript of $set, $matrix", (vector) =>
    onStage("stern", build, async (stage) => {
      const target = resolveTarget(`stern/${vector.set}${vector.matrix === "random" ? "" : `+${vector.matrix}`}`);
      const coins = { card: join(counting(32), counting(SALT_BYTES[vector.set], 64)), reader: readerCoins };
      const { accepted, messages } = await playOn(stage, target, { coins });
      const [publicKey, ...identification] = messages;
      const transcript = join(...identification.map(({ bytes }) => bytes));
      expect([accepted, publicKey.hex, transcript.length]).toEqual([true, vector.pk, vector.transcriptBytes]);
      expect(createHash("sha256").update(transcript).digest("hex")).toBe(vector.transcriptSha256);
    }),
  );
});

/** A card and a reader whose challenges are fixed. */
function pair(stage, challenges, { n = 70, w = 7, matrix = "qd", readerWeight = w } = {}) {
  const params = (weight) => `n=${n} w=${weight} hashBytes=20 rounds=${challenges.length} matrix=${matrix} label=test`;
  const coins = join(...challenges.map((b) => littleEndian(b, 2)));
  const card = stage.player({ role: "card", params: params(w) }).step;
  const reader = stage.player({ role: "reader", params: params(readerWeight), coins }).step;
  reader("trust", card("generateKey"));
  return { card, reader };
}

function identify({ card, reader }, rounds, alter = (response) => response) {
  let proof = card("commit");
  for (let round = 0; round < rounds; round++) {
    const challenge = reader("challenge", proof);
    if (!challenge.accepted) return challenge;
    proof = alter(card("respond", challenge));
  }
  return reader("finish", proof);
}

describe.each(BUILDS.slice(-2))("$label", (build) => {
  const staged = (check) => () => onStage("stern", build, check);

  test(
    "lengths that are no multiple of 8 or 64, and the longest, accept",
    staged((stage) => {
      for (const n of [4, 70, 130, 144, 1022, 4096]) {
        for (const matrix of ["random", "qc", "qd"]) {
          expect(identify(pair(stage, [0, 1, 2], { n, w: 3, matrix }), 3).accepted).toBe(true);
        }
      }
    }),
  );

  test(
    "a key of weight w ± 1 passes everything but the weight check",
    staged((stage) => {
      for (const readerWeight of [6, 8]) {
        expect(identify(pair(stage, [0, 1], { readerWeight }), 2).accepted).toBe(true);
        expect(identify(pair(stage, [2], { readerWeight }), 1).failedCheck).toBe("weight");
      }
    }),
  );

  test(
    "set padding bits are refused",
    staged((stage) => {
      for (const [b, field] of [
        [1, "z"],
        [2, "t"],
      ]) {
        const setLastBit = (response) => withField(response, field, flipBit(fieldOf(response, field), 71));
        expect(identify(pair(stage, [b]), 1, setLastBit).failedCheck).toBe("padding");
      }
      const { card, reader } = pair(stage, [0]);
      const { bytes } = card("publicKey");
      expect(reader("trust", flipBit(bytes, 8 * bytes.length - 1)).failedCheck).toBe("padding");
    }),
  );

  test(
    "pitfall 17: a proof of no rounds, or of too few, is rejected",
    staged((stage) => {
      expect(identify(pair(stage, [0, 1, 2]), 0).failedCheck).toBe("all-rounds");
      expect(identify(pair(stage, [0, 1, 2]), 2).failedCheck).toBe("all-rounds");
      expect(caught(() => pair(stage, [])).message).toMatch(/rounds must be from 1/);
    }),
  );

  test(
    "the card ends the run at a bad challenge, and never answers a round twice",
    staged((stage) => {
      const { card } = pair(stage, [0]);
      card("commit");
      expect(card("respond", Uint8Array.of(3)).failedCheck).toBe("challenge-range");
      expect(caught(() => card("respond", Uint8Array.of(0))).code).toBe("OUT_OF_ORDER");
      card("commit");
      expect(card("respond", Uint8Array.of(0)).accepted).toBe(true);
      expect(caught(() => card("respond", Uint8Array.of(2))).code).toBe("OUT_OF_ORDER");
    }),
  );

  test(
    "a reader that rejected, or was reset, serves the next run",
    staged((stage) => {
      const roles = pair(stage, [0, 1]);
      expect(identify(roles, 2, ({ bytes }) => flipBit(bytes, 0)).failedCheck).toBe("first-commitment");
      expect(identify(roles, 2).accepted).toBe(true);
      roles.reader("challenge", roles.card("commit"));
      roles.reader("reset");
      expect(identify(roles, 2).accepted).toBe(true);
    }),
  );
});

test.each(["n=71 w=7", "n=4098 w=7", "n=70 w=70", "n=70 w=0", "n=70", "n=7e1 w=7"])(
  "the parameters %s are refused",
  async (code) => {
    const stage = await Stage.open("stern");
    const params = `${code} hashBytes=20 rounds=1 matrix=qc label=x`;
    expect(caught(() => stage.player({ role: "card", params })).code).toBe("BAD_ARGUMENT");
  },
);

test.each([
  ["paper-768", 64, [64, 144, 144]],
  ["modern-1280", 96, [64, 208, 208]],
])("%s has the sizes and the fields of the specification", async (set, keyBytes, responseBytes) => {
  const card = await Card.create({ set, onWarning() {} });
  expect(card.generateKey().bytes).toHaveLength(keyBytes);
  expect(card.commit().fields.map(({ name }) => name)).toEqual(["salt", "C0", "C1", "C2"]);
  const responses = [0, 1, 2].map((b) => card.respond([b]).fields.slice(0, -3));
  expect(responses.map((fields) => fields.at(-1).end)).toEqual(responseBytes);
  expect(responses.map((fields) => fields.map(({ name }) => name).join(" "))).toEqual([
    "ρ0 ρ1 ps ms",
    "ρ0 ρ2 ps z",
    "ρ1 ρ2 ms t",
  ]);
});

test("a reader keeps its pinned key, and rejects another card", async () => {
  const [card, other, reader] = await Promise.all([
    Card.create({ seed: "a" }),
    Card.create({ seed: "b" }),
    Reader.create({ seed: "c" }),
  ]);
  reader.trust(card.generateKey());
  expect(reader.trust(other.generateKey()).failedCheck).toBe("pinned-key");
  const steps =
    (role) =>
    (step, ...inputs) =>
      role[step](...inputs);
  expect(identify({ card: steps(other), reader: steps(reader) }, reader.rounds).accepted).toBe(false);
  expect(identify({ card: steps(card), reader: steps(reader) }, reader.rounds).accepted).toBe(true);
});
