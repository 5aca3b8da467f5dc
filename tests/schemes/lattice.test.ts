// What GLP, BLISS and Dousti–Jalili have in common.
import { createHash } from "node:crypto";
import { list } from "attestlab";
import { mean, sampleStandardDeviation } from "simple-statistics";
import { describe, expect, test } from "vitest";
import { resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { BUILDS, LONG, moduleNameOf, onCore } from "../support/builds.ts";
import { counting, flipBit, join, readVectors } from "../support/bytes.ts";
import { sum, xof } from "../support/lattice-model.ts";
import { attempt, EMPTY, identify, pair, party, coreFor, unrecorded } from "../support/lattice-parties.ts";
import { caught, playOn } from "../support/play.ts";

const TARGETS = [
  { name: "glp/paper", vector: "glp-1", attempts: 7.403, bytes: 13054, cap: 256 },
  { name: "glp/paper+hashed", vector: "glp-1 hashed", attempts: 7.403, bytes: 2394, cap: 256 },
  { name: "bliss/paper", vector: "bliss-1", attempts: 1.653, bytes: 1295, cap: 256 },
  { name: "dousti-jalili/paper", vector: "dj-paper", attempts: 1.009, bytes: 1565, cap: 16 },
  { name: "dousti-jalili/exact", vector: "dj-exact", attempts: 1, bytes: 2640, cap: 16 },
  { name: "glp/modern-1024", vector: "glp-1024", attempts: 7.412, bytes: 23308, cap: 256 },
  { name: "glp/modern-1024+hashed", vector: "glp-1024 hashed", attempts: 7.412, bytes: 4570, cap: 256 },
  { name: "dousti-jalili/modern-1024", vector: "dj-1024", attempts: 1, bytes: 4816, cap: 16 },
];

const { runs } = readVectors("vectors-lattice");
const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

test("every known run has a target", () => {
  expect(runs.map(({ scheme }) => scheme)).toEqual(TARGETS.map(({ vector }) => vector));
});

test("the list gives each set's claim and estimate, and warns of the dishonest reader", () => {
  const listed = list(["glp", "bliss", "dousti-jalili"]).map(({ strength }) => strength);
  expect(listed.map(({ claimedBits }) => claimedBits)).toEqual([null, null, null, null, 128, 128, null, null]);
  expect(listed.map(({ estimatedBits }) => estimatedBits)).toEqual([41, 41, 134, 134, 79, 65, 105, 147]);
  expect(listed[5]).toMatchObject({ level: "broken", warning: expect.stringMatching(/key to a dishonest reader/) });
});

describe.each(TARGETS)("$name", ({ name, vector, attempts, bytes, cap }) => {
  const target = resolveTarget(name);

  test.each(BUILDS)("the known key and transcript, $label", (build) =>
    onCore(moduleNameOf(target), build, async (recorded) => {
      const known = runs.find(({ scheme }) => scheme === vector);
      const coins = { card: join(counting(32), counting(32, 64)), reader: xof(0xff, "reader", 25000) };
      const { accepted, messages } = await playOn(recorded, target, { coins });
      const [publicKey, ...sent] = messages;
      expect([accepted, sha256(publicKey.bytes)]).toEqual([true, known.pkSha256]);
      expect(publicKey.size).toBe(target.scheme.facts(target.choice).publicKeyBytes);
      expect(sent.map(({ size }) => size)).toEqual(known.messageBytes);
      expect(sha256(join(...sent.map((message) => message.bytes)))).toBe(known.transcriptSha256);
    }),
  );

  test(`honest runs accept, with ${attempts} attempts and ${bytes} bytes on average`, async () => {
    const recorded = unrecorded(await coreFor(name));
    const results = [];
    for (let key = 0; key < (LONG ? 400 : 40); key++) {
      const parties = pair(recorded, name, { seed: `key ${key}` });
      for (let run = 0; run < 40; run++) results.push(identify(parties));
      parties.card.stop();
      parties.reader.stop();
    }
    expect(results.every(({ verdict }) => verdict.accepted)).toBe(true);
    const expectMean = (values, expected) => {
      const standardError = sampleStandardDeviation(values) / Math.sqrt(values.length);
      expect(Math.abs(mean(values) - expected)).toBeLessThanOrEqual(4 * standardError);
    };
    const counts = results.map((result) => result.attempts.length);
    const sizes = results.map((result) => sum(result.attempts.flat().map((message) => message.bytes.length)));
    expectMean(counts, attempts);
    expectMean(sizes, bytes);
  });

  test("a card with another key is refused", async () => {
    const recorded = await coreFor(name);
    const parties = { ...pair(recorded, name), card: pair(recorded, name, { seed: "another" }).card };
    expect(identify(parties).verdict.failedCheck).toBe(parties.fivePass ? "attempt-limit" : "commitment");
  });

  /** Plays the card's messages of one attempt to a reader. */
  function replay(reader, [commitment, ...rest]) {
    reader("challenge", commitment);
    if (rest.length > 1) reader("disclose", rest[0]);
    return reader("finish", rest.at(-1));
  }
  const fromCard = (messages) => messages.filter((_, at) => at % 2 === 0).map((message) => message.bytes);

  test("a replayed attempt is refused, and a wrong response is final", async () => {
    const parties = pair(await coreFor(name), name);
    const sent = fromCard(identify(parties).attempts.at(-1));
    expect(replay(parties.reader, sent).failedCheck).toBe("commitment");
    expect(caught(() => parties.reader("retry", EMPTY)).code).toBe("OUT_OF_ORDER");
    expect(caught(() => parties.reader("finish", sent.at(-1))).code).toBe("OUT_OF_ORDER");
  });

  test("a flipped bit anywhere in the card's last attempt is refused", async () => {
    const recorded = unrecorded(await coreFor(name));
    let seed, key, run;
    for (let tried = 0; run?.attempts.length !== 1; tried++) {
      seed = `${tried}`;
      const parties = pair(recorded, name, { seed });
      [key, run] = [parties.key, identify(parties)];
    }
    function accepts(messages) {
      const reader = party(recorded, name, "reader", { seed });
      reader("trust", key);
      const { accepted } = replay(reader, messages);
      reader.stop();
      return accepted;
    }
    const sent = fromCard(run.attempts[0]);
    expect(accepts(sent)).toBe(true);
    const unnoticed = [];
    sent.forEach((message, index) => {
      for (let bit = 0; bit < 8 * message.length; bit += LONG ? 1 : 17) {
        if (accepts(sent.with(index, flipBit(message, bit)))) unnoticed.push([index, bit]);
      }
    });
    expect(unnoticed).toEqual([]);
  });

  test(`a card that always aborts is refused after ${cap} attempts, each with a new challenge`, async () => {
    const parties = pair(unrecorded(await coreFor(name)), name);
    const abort = { name: "abort", bytes: EMPTY };
    const stubborn = (step, ...inputs) => {
      if (step === "respond") return abort;
      return step === "recommit" ? parties.card("commit") : parties.card(step, ...inputs);
    };
    for (let run = 0; run < 2; run++) {
      const { attempts: made, verdict } = identify({ ...parties, card: stubborn });
      expect([made.length, verdict.failedCheck]).toEqual([cap, "attempt-limit"]);
      expect(new Set(made.map(([, challenge]) => sha256(challenge.bytes))).size).toBe(cap);
    }
    expect(identify(parties).verdict.accepted).toBe(true);
  });

  test("the card answers a challenge once, and a malformed one ends its run", async () => {
    const parties = pair(await coreFor(name), name);
    const { card, reader, fivePass } = parties;
    const messages = attempt(parties, card("commit"));
    expect(caught(() => card("respond", messages.at(-2))).code).toBe("OUT_OF_ORDER");
    expect(caught(() => reader("challenge", messages[0])).code).toBe("OUT_OF_ORDER");

    const first = fivePass ? "answer" : "respond";
    card("commit");
    expect(card(first, messages[1].bytes.slice(1)).failedCheck).toBe("length");
    expect(caught(() => card(first, messages[1])).code).toBe("OUT_OF_ORDER");
    expect(caught(() => card("recommit", EMPTY)).code).toBe("OUT_OF_ORDER");
    reader("reset");
    expect(identify(parties).verdict.accepted).toBe(true);
  });

  test("a reader pins one key, and refuses one with a coefficient of q or more", async () => {
    const recorded = await coreFor(name);
    const parties = pair(recorded, name);
    const { card, reader, key } = parties;
    expect(reader("trust", key).accepted).toBe(true);
    expect(reader("trust", flipBit(key.bytes, 0)).failedCheck).toBe("pinned-key");
    const tooLarge = key.bytes.slice().fill(0xff, -3);
    expect(party(recorded, name, "reader")("trust", tooLarge).failedCheck).toBe("coefficient-range");

    // Writing the key again leaves an open attempt as it was.
    const exporting = (step, ...inputs) => {
      expect(card("publicKey").bytes).toEqual(key.bytes);
      return card(step, ...inputs);
    };
    expect(identify({ ...parties, card: exporting }).verdict.accepted).toBe(true);
  });
});

// A second answer would be a decryption oracle, and a second disclosure would let a card answer after seeing x.
test("the five passes of Dousti–Jalili go only in order, and only once", async () => {
  const { card, reader } = pair(await coreFor("dousti-jalili/exact"), "dousti-jalili/exact");
  const expectOutOfOrder = (role, step, input) => expect(caught(() => role(step, input)).code).toBe("OUT_OF_ORDER");
  const challenge = reader("challenge", card("commit"));
  expectOutOfOrder(card, "respond", EMPTY);
  expectOutOfOrder(reader, "finish", EMPTY);
  expectOutOfOrder(reader, "retry", EMPTY);
  const answer = card("answer", challenge);
  expectOutOfOrder(card, "answer", challenge);
  const disclosure = reader("disclose", answer);
  expectOutOfOrder(reader, "disclose", answer);
  expect(reader("finish", card("respond", disclosure)).accepted).toBe(true);
});
