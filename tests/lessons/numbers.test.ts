// Every number in a lesson's text is either an input that the lesson states, or is worked out again here. A number
// that is in neither list fails the test. Years, and the numerals 0 to 3, are not looked at.
import { combinations } from "simple-statistics";
import { expect, test } from "vitest";
import { TICKS_PER_SAMPLE } from "../../dist/bench/sampling/clock.js";
import { playRound } from "../../dist/classroom/by-hand.js";
import { BINARY_SETS, Q_ARY_SETS } from "../../dist/schemes/codes/sets.js";
import { roundsFor } from "../../dist/schemes/codes/soundness.js";
import { STRONG_FROM_BITS } from "../../dist/schemes/shared/strength.js";
import { SETS } from "../../dist/schemes/v-ldaa/sets.js";
import { measureFit } from "../../dist/sizing/fit/measure.js";
import { trafficOf } from "../../dist/sizing/fit/model.js";
import { resolveLink } from "../../dist/sizing/links/presets.js";
import { readVectors } from "../support/bytes.ts";
import { infoOf, meanCodeBytes, meanRetryingBytes, quotedMs, sizeOf, sizesOf } from "../support/lesson-facts.ts";
import { captures, exercisesOf, expectNumbers, textOf } from "../support/lesson-texts.ts";

const { log2, ceil, sqrt } = Math;

const GLP_CHANCE = ((2 * (16384 - 32) + 1) / (2 * 16384 + 1)) ** 1024;
const BLISS_ATTEMPTS = Math.exp(46478 / (2 * 215 ** 2));
const leastWith = (holds) => Array.from({ length: 1000 }, (_, k) => k).find(holds);

/** What a proof about a V-LDAA credential of this bound guarantees. */
function extractedNorm({ d, k, kappa, alpha, gamma }, bound) {
  const accepted = (polynomials, witness) => 12 * kappa * witness * sqrt(2 * polynomials * d);
  const [r, s, z] = [
    accepted(4 * k + 6, sqrt((4 * k + 6) * d)),
    accepted(k + 2, bound),
    accepted(3, sqrt(2 * d) * bound),
  ];
  return 4 * sqrt(d) * r * s + 4 * kappa * ((1 + gamma / alpha) * s + z);
}

test("proving without telling", () => {
  const power = (base, exponent) => Number(BigInt(base) ** BigInt(exponent) % 23n);
  const order = leastWith((k) => k > 0 && power(2, k) === 1);
  const reused = leastWith((x) => (10 - 2 * x - (4 - 5 * x)) % order === 0);
  expectNumbers("proving", {
    given: [23, 7, 4, 5, 9],
    derived: [
      ["11", order],
      ["10", order - 1],
      ["13", power(2, 7)],
      ["16", power(2, 4)],
      ["6", (4 + 5 * 7) % order],
      ["18", power(2, 6)],
      ["18", (16 * power(13, 5)) % 23],
      ["30", 9 + 3 * 7],
      ["8", 30 % order],
      ["9.1", 100 / order],
      ["4", leastWith((k) => (3 * k) % order === 1)],
      ["5", 4 - 10 + order],
      ["20", 4 * 5],
      ["9", reused],
      ["256", infoOf("schnorr").facts.soundnessBits],
    ],
    answers: { respond: (9 + 3 * 7) % order, guess: 1 / order, reuse: reused },
  });
});

test("Stern by hand", async () => {
  const { search, extract } = exercisesOf("stern");
  const { H, y, card } = await playRound({ seed: "handout", round: 0 });
  expect(captures(search, /(?:rows|y)="([01 ]+)"/g)).toEqual([H.map((row) => row.join("")).join(" "), y.join("")]);
  const column = (at) => H.map((row) => row[at]).join("");
  expect(captures(search, /`([01]+)`/g)).toEqual([column(8), column(12), card.s.join("")]);
  const pairs = combinations([...card.s.keys()], 2);
  expect(pairs.filter(([a, b]) => H.every((row, at) => (row[a] ^ row[b]) === y[at]))).toEqual([[8, 12]]);

  const rewound = await playRound({ seed: "rewind", round: 0, challenge: 1 });
  const vectors = [rewound.card.u, rewound.reader.z, rewound.card.s].map((bits) => bits.join(""));
  expect(captures(extract, /`([01]+)`/g)).toEqual(vectors);

  const paper = BINARY_SETS["paper-768"];
  const rounds = leastWith((k) => (2 / 3) ** k < 2 ** -16);
  expectNumbers("stern", {
    given: [8, 12, 11],
    derived: [
      ["16", BINARY_SETS.toy.n],
      ["120", pairs.length],
      ["768", paper.n],
      ["76", paper.w],
      ["88", paper.keyRecoveryBits],
      ["27.4", 16 / log2(3 / 2)],
      ["28", rounds],
      ["28", paper.rounds.identify],
    ],
    answers: { search: card.s.join(""), odds: 2 / 3, rounds, extract: vectors[2] },
  });
});

test("from identification to signatures", async () => {
  const [stern, cve] = ["stern/paper-768", "cve/paper-144"].map(infoOf);
  const q = 2 ** Q_ARY_SETS.toy.m;
  const toyOdds = 1 / (q - 1) + (1 - 1 / (q - 1)) / 2;
  const enough = leastWith((k) => 1.5 ** k >= 2 ** 80);
  expectNumbers("signatures", {
    given: [128, 40],
    derived: [
      ["28", stern.facts.rounds],
      ["16", cve.facts.rounds],
      ["8", q],
      ["7", q - 1],
      ["6", q - 2],
      ["4", 7 * toyOdds],
      ["57.1", 100 * toyOdds],
      ["256", 2 ** Q_ARY_SETS["paper-144"].m],
      ["16.4", -28 * log2(2 / 3)],
      ["15.9", -16 * log2(256 / 510)],
      ["17", leastWith((k) => (256 / 510) ** k < 2 ** -16)],
      ["5,013", await meanCodeBytes(stern.target)],
      ["3,964", await meanCodeBytes(cve.target)],
      ["65,536", 2 ** 16],
      ["88", BINARY_SETS["paper-768"].keyRecoveryBits],
      ["80", stern.strength.claimedBits],
      ["85,223", 1.5 ** 28],
      ["11.1", 1.5 ** 40 / 1e6],
      ["136.8", 80 / log2(1.5)],
      ["137", enough],
      ["219", ceil(128 / log2(1.5))],
      ["219", infoOf("stern-sig/modern-1280").facts.rounds],
      ["129", roundsFor(8, "identify", 128)],
      ["156", roundsFor(8, "sign", 128)],
    ],
    answers: { five: toyOdds, trials: 1.5 ** 40, enough },
  });
});

test("lattices, and why the card aborts", () => {
  const masks = Array.from({ length: 11 }, (_, at) => at - 5);
  const chance = (z, v) => (masks.includes(z - v) ? "$1/11$" : "0");
  for (const z of [-6, -5, 5, 6]) {
    expect(textOf("aborts")).toContain(
      `| ${z < 0 ? `$${z}$` : z} | ${[-1, 0, 1].map((v) => chance(z, v)).join(" | ")} |`,
    );
  }
  const kept = masks.filter((y) => Math.abs(y + 1) <= 4).length;
  expectNumbers("aborts", {
    given: [512, 8383489, 16384, 32, 4, 5, 6],
    derived: [
      ["11", masks.length],
      ["9", kept],
      ["32,769", 2 * 16384 + 1],
      ["32,705", 2 * (16384 - 32) + 1],
      ["1,024", 2 * 512],
      ["0.135", GLP_CHANCE],
      ["7.40", 1 / GLP_CHANCE],
      ["1.65", BLISS_ATTEMPTS],
      ["41", infoOf("glp").strength.estimatedBits],
      ["134", infoOf("glp/modern-1024").strength.estimatedBits],
      ["79", infoOf("bliss").strength.estimatedBits],
      ["128", infoOf("bliss").strength.claimedBits],
    ],
    answers: { edge: [-1, 0, 1].find((v) => masks.includes(-6 - v)), keep: kept / 11, attempts: 1 / GLP_CHANCE },
  });
});

test("what a card and its link cost", async () => {
  const parts = ["processing\\|card\\|AVR", "communication\\|link\\|.*contact$", "processing\\|reader"];
  const table = ["GLP", "BLISS", "Dousti-Jalili"].flatMap((scheme) =>
    parts.map((part) => quotedMs("lattice", new RegExp(`^${scheme}\\|${part}`))),
  );
  const written = captures(textOf("cost"), /^\| (?:GLP|BLISS|Dousti–Jalili) \| (.+) \|$/gm).flatMap((row) =>
    row.split(" | "),
  );
  const [card, link, reader] = table.slice(-3);
  const radio = resolveLink("contactless");
  for (const measurement of await measureFit(["glp", "bliss", "dousti-jalili"], { seconds: 0.05 })) {
    const printedMs = quotedMs("lattice", new RegExp(`^${measurement.scheme}\\|communication.*contactless$`, "i"));
    expect(Math.abs(trafficOf(measurement, radio).ms / printedMs - 1)).toBeLessThan(0.03);
  }
  expectNumbers("cost", {
    given: [500, 8, 32, 4.8],
    derived: [
      ["0.191", (1000 * radio.bitsPerByte) / radio.bitsPerSecond],
      ...written.map((cell, at) => [cell, table[at]]),
      ["2,617", Math.floor(500 / 0.191)],
      ["5,013", await meanCodeBytes("stern/paper-768")],
      ["13,054", await meanRetryingBytes("glp", 1 / GLP_CHANCE)],
      ["2,394", await meanRetryingBytes("glp+hashed", 1 / GLP_CHANCE)],
      ["32,000", 32e6 / 1000],
      ["4800000", 4.8e6],
      ["150", 4.8e6 / 32e3],
      ["514", card + link + reader],
      ["103", card / 2],
      ["411", card / 2 + link + reader],
      ["0.605", 1 / BLISS_ATTEMPTS],
      ["0.395", 1 - 1 / BLISS_ATTEMPTS],
      ["0.156", (1 - 1 / BLISS_ATTEMPTS) ** 2],
      ["1.65", BLISS_ATTEMPTS],
    ],
    answers: { bytes: 500 / 0.191, cycles: 4.8e6 / 32e3, faster: card / 2 + link + reader, tail: (1 - 0.605) ** 2 },
  });
});

test("anonymous attestation", async () => {
  const [x, y, k, A] = [3, 4, 5, 2];
  const C = (x * (A + k * y * A)) % 11;
  // A run would spend seconds on the issuer's key, and other tests hold the core to this known answer.
  const [{ signature: rsaSignature }] = readVectors("daa-vectors").runs.find(
    ({ scheme }) => scheme === "RSA-DAA",
  ).signatures;
  const entryMs = quotedMs("daa", /^RSA-DAA\|Verify, step 4/);
  const { strength } = infoOf("ecc-daa/bn-cps");
  expectNumbers("attestation", {
    given: [11, 10, y, k, 33, 10000],
    derived: [
      ["8", y * A],
      ["40", k * 8],
      ["7", 40 % 11],
      ["9", A + 7],
      ["27", x * 9],
      ["5", C],
      ["33.5", quotedMs("daa", /^RSA-DAA\|Sign.*\|TPM\|.* 33 MHz/) / 1000],
      ["3.34", quotedMs("daa", /^ECC-DAA\|Sign.*\|TPM\|/) / 1000],
      ["192", quotedMs("daa", /^RSA-DAA\|Verify, step [123]/)],
      ["48", quotedMs("daa", /^ECC-DAA\|Verify.*with basename/)],
      ["2,835", rsaSignature.length / 2],
      ["326", sizeOf(await sizesOf("ecc-daa/bn-cps"), "signature")],
      ["128", strength.claimedBits],
      ["100", strength.estimatedBits],
      ["1.61", entryMs],
      ["16.1", 10 * entryMs],
    ],
    answers: { credential: C, rogues: 10 * entryMs },
  });
});

test("post-quantum attestation", async () => {
  const [published, sound] = [SETS[128], SETS.sound].map((set) => ({ ...set, q: Number(set.q) }));
  const bound = ({ gamma, k, d }) => 1.1 * ceil(gamma) * sqrt((k + 2) * d);
  const typicalForgery = ({ q, d }) => q * sqrt(d / 12);
  const certificate = async (set) => sizeOf(await sizesOf(`v-ldaa/${set}`, { basename: "area-7" }), "certificate");
  const [largest, soundBytes] = [(published.q - 1) / 2, await certificate("sound")];
  const { strength } = infoOf("v-ldaa/sound");
  expect(strength.method).toContain("120 bits for a quantum computer");
  expectNumbers("vehicles", {
    given: [17, 11, 12, 6, 120],
    derived: [
      ["5", 17 - 12],
      ["8", (17 - 1) / 2],
      ["512", published.d],
      ["7583", published.q],
      ["3,791", largest],
      ["85,781", largest * sqrt(published.d)],
      ["50,000", Number(typicalForgery(published).toPrecision(2))],
      ["12.9", log2(published.q)],
      ["28.1", log2(bound(published))],
      ["15.6", log2(typicalForgery(published))],
      ["85", log2(sound.q)],
      ["33.7", log2(bound(sound))],
      ["89.2", log2(typicalForgery(sound))],
      ["82.6", log2(extractedNorm(sound, bound(sound)))],
      ["4,096", sound.d],
      ["132", strength.estimatedBits],
      ["75,786", await certificate("128")],
      ["1,231,434", soundBytes],
      ["6000000", resolveLink("802.11p").bitsPerSecond],
      ["1.64", (8 * soundBytes) / 6e6],
    ],
    answers: { solve: 12 - 17, length: largest * sqrt(published.d), airtime: (8 * soundBytes) / 6e6 },
  });
});

test("benchmarking without fooling oneself", () => {
  const meanOfFirst = (runs) => (40 + (runs - 1) * 4) / runs;
  const within = (share) => ceil(Math.log(1 - share) / Math.log(1 - GLP_CHANCE));
  expectNumbers("benchmarks", {
    given: [40, 4, 10, 1000, 150, 95, 1.03, 0.97, 1.09],
    derived: [
      ["9", 10 - 1],
      ["7.6", meanOfFirst(10)],
      ["4.36", meanOfFirst(100)],
      ["850", 1000 - 150],
      ["0.15", 150 / 1000],
      ["100", TICKS_PER_SAMPLE],
      ["128", STRONG_FROM_BITS],
      ["0.135", GLP_CHANCE],
      ["7.4", 1 / GLP_CHANCE],
      ["0.865", 1 - GLP_CHANCE],
      ["0.56", (1 - GLP_CHANCE) ** 4],
      ["0.48", (1 - GLP_CHANCE) ** 5],
      ["5", within(0.5)],
      ["21", within(0.95)],
    ],
    answers: { cold: meanOfFirst(10), ticks: 150 / 1000, median: within(0.5) },
  });
});
