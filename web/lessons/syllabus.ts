// The lessons, with the right answer to each exercise. The questions are in text/, under the same ids.
import type { Key } from "./exercises/judge.js";

export interface LessonInfo {
  /** It names the lesson in the address, in saved progress and in text/. */
  name: string;
  title: string;
  minutes: number;
  summary: string;
  keys: Readonly<Record<string, Key>>;
}

const choice = (value: string): Key => ({ kind: "choice", value });
const bits = (value: string): Key => ({ kind: "bits", value });

/** Two rounded digits of 2/3 pass, and one does not. */
const within = 0.01;

export const LESSONS: readonly LessonInfo[] = [
  {
    name: "proving",
    title: "Proving without telling",
    minutes: 20,
    summary: "Replay a password, then fail to replay a challenge and response.",
    keys: {
      hashed: choice("replays"),
      respond: {
        kind: "number",
        value: 8,
        slips: [
          [30, "Now reduce it modulo 11."],
          [7, "Exponents are taken modulo 11, not 23."],
        ],
      },
      guess: {
        kind: "number",
        value: 1 / 11,
        within: 0.011,
        slips: [[1 / 23, "Count the challenges, not the residues modulo 23."]],
      },
      reuse: { kind: "number", value: 9, slips: [[-2, "Now write it as a number from 0 to 10."]] },
      recording: choice("anyone"),
    },
  },
  {
    name: "stern",
    title: "Stern by hand",
    minutes: 30,
    summary: "Be the reader and the card at blackboard size, cheat, and extract the key.",
    keys: {
      search: bits("0000000010001000"),
      odds: { kind: "number", value: 2 / 3, within, slips: [[1 / 3, "That is the chance of being caught."]] },
      rounds: {
        kind: "number",
        value: 28,
        unit: "rounds",
        slips: [
          [27, "Not quite enough: round up."],
          [16, "That would do if each round halved the odds."],
        ],
      },
      extract: bits("0101000000000000"),
    },
  },
  {
    name: "signatures",
    title: "From identification to signatures",
    minutes: 25,
    summary: "Compare three passes with five, then forge a 28-round signature.",
    keys: {
      five: {
        kind: "number",
        value: 4 / 7,
        within,
        slips: [
          [1 / 2, "The cheat may also have guessed α."],
          [9 / 16, "α is never zero, so it has 7 values."],
        ],
      },
      offline: choice("retry"),
      trials: {
        kind: "number",
        value: 1.5 ** 40,
        unit: "tries",
        within,
        slips: [[(2 / 3) ** 40, "That is the chance of one try. How many tries does it take?"]],
      },
      enough: {
        kind: "number",
        value: 137,
        unit: "rounds",
        slips: [
          [136, "Not quite enough: round up."],
          [80, "That would do if each round halved the odds."],
        ],
      },
    },
  },
  {
    name: "aborts",
    title: "Lattices, and why the card aborts",
    minutes: 25,
    summary: "Watch a key appear in the responses when rejection is off, and vanish when it is on.",
    keys: {
      edge: { kind: "number", value: -1 },
      keep: {
        kind: "number",
        value: 9 / 11,
        within,
        slips: [
          [9 / 13, "z has 13 possible values in all, but only 11 for any one v."],
          [2 / 11, "That is the chance of an abort."],
        ],
      },
      attempts: {
        kind: "number",
        value: (32769 / 32705) ** 1024,
        unit: "tries",
        within,
        slips: [
          [0.1351, "That is the chance of one attempt. How many does it take?"],
          [2.721, "There are two polynomials, z1 and z2."],
        ],
      },
      clamp: choice("leaks"),
    },
  },
  {
    name: "cost",
    title: "What a card and its link cost",
    minutes: 20,
    summary: "Race the schemes against a 500 ms gate.",
    keys: {
      bytes: { kind: "number", value: 500 / 0.191, within, unit: "bytes" },
      cycles: {
        kind: "number",
        value: 150,
        within,
        unit: "ms",
        slips: [[0.15, "That is in seconds. Type the unit too."]],
      },
      faster: { kind: "number", value: 411, unit: "ms", slips: [[257, "Only the card's part is halved."]] },
      tail: {
        kind: "number",
        value: 0.395 ** 2,
        within: 0.03,
        slips: [[0.395, "That is the chance of one abort. It takes two."]],
      },
    },
  },
  {
    name: "attestation",
    title: "Anonymous attestation, from RSA to pairings",
    minutes: 30,
    summary: "Join, sign, link and revoke, then try the all-identity forgery.",
    keys: {
      link: choice("same-basename"),
      credential: {
        kind: "number",
        value: 5,
        slips: [
          [27, "Now reduce it modulo 11."],
          [126, "Now reduce it modulo 11."],
        ],
      },
      rogues: {
        kind: "number",
        value: 16.1,
        within,
        unit: "s",
        slips: [[16_100, "That is in milliseconds. Type the unit too."]],
      },
      identity: choice("refuse"),
    },
  },
  {
    name: "vehicles",
    title: "Post-quantum attestation",
    minutes: 30,
    summary: "Follow V-LDAA for a vehicle, forge a credential on a published set, and find the missing condition.",
    keys: {
      solve: { kind: "number", value: -5, slips: [[12, "It solves the equation, but is not within ±8. Subtract 17."]] },
      length: {
        kind: "number",
        value: 3791 * Math.sqrt(512),
        within,
        slips: [[3791 * 512, "A length is the square root of a sum of squares."]],
      },
      condition: choice("bound"),
      airtime: {
        kind: "number",
        value: (1_231_434 * 8) / 6e6,
        within: 0.03,
        unit: "s",
        slips: [[0.2052, "A byte has 8 bits."]],
      },
    },
  },
  {
    name: "benchmarks",
    title: "Benchmarking without fooling oneself",
    minutes: 25,
    summary: "Meet warm-up, coarse clocks and retries, and pool the class's results.",
    keys: {
      cold: {
        kind: "number",
        value: 7.6,
        within,
        unit: "ms",
        slips: [[4, "That is the warm time. The first run counts too."]],
      },
      ticks: {
        kind: "number",
        value: 0.15,
        within,
        unit: "ms",
        slips: [[150, "That is the time of all the runs together."]],
      },
      median: {
        kind: "number",
        value: 5,
        unit: "tries",
        slips: [
          [4, "After so many, just under half have finished."],
          [7, "That is near the mean. The median is lower."],
        ],
      },
      verdict: choice("cannot-tell"),
      pool: choice("ratios"),
    },
  },
  {
    name: "standards",
    title: "From the papers to the standards",
    minutes: 30,
    summary: "Find GLP in ML-DSA and CVE in CROSS, and show one line of a BBS credential.",
    keys: {
      key: {
        kind: "number",
        value: 1312,
        unit: "bytes",
        slips: [
          [1280, "Add the bytes from which A is derived."],
          [1696, "13 bits are dropped, and the others are kept."],
          [2976, "That is with all 23 bits."],
        ],
      },
      mask: {
        kind: "number",
        value: 32,
        slips: [
          [5, "That is the exponent x. The entry is 2 to that power."],
          [1, "d is x − r, so x is their sum."],
          [4096, "Now reduce it modulo 127."],
        ],
      },
      rounds: {
        kind: "number",
        value: 6144,
        unit: "bytes",
        slips: [[488 * 192, "The 488 rounds are the cheap ones. Count the others."]],
      },
      proof: {
        kind: "number",
        value: 528,
        unit: "bytes",
        slips: [[336, "The hidden lines cost bytes, and the shown ones do not."]],
      },
      choose: choice("ml-dsa"),
    },
  },
  {
    name: "quotes",
    title: "What a TPM really vouches for",
    minutes: 30,
    summary: "Follow a certificate to a quote, see a quote forged, and revoke a signer by its signature.",
    keys: {
      certificate: choice("anyone"),
      extend: choice("never"),
      vouches: choice("some"),
      collision: {
        kind: "number",
        value: 112,
        unit: "bits",
        slips: [
          [224, "That is the length of the hash. A collision takes half as many bits."],
          [128, "The marker is fixed, so its bytes do not count."],
          [2 ** 112, "That is the number of steps. The bits are its exponent."],
        ],
      },
      list: {
        kind: "number",
        value: 16_360,
        unit: "bytes",
        slips: [
          [16_000, "Add the signature itself."],
          [32_360, "The 320 bytes more are for two entries."],
        ],
      },
    },
  },
  {
    name: "timing",
    title: "When time tells the key",
    minutes: 25,
    summary: "Read a key off counted instructions, then fail against constant-time code.",
    keys: {
      products: {
        kind: "number",
        value: 11,
        unit: "multiplications",
        slips: [
          [13, "The leading 1 needs neither a squaring nor a multiplication."],
          [4, "Count the squarings too."],
        ],
      },
      ones: {
        kind: "number",
        value: 6,
        unit: "ones",
        slips: [[5, "That is how many more it has than the first exponent."]],
      },
      bits: bits("10101111"),
      noise: choice("average"),
      table: choice("cache"),
    },
  },
];

/** Saved progress names an exercise by this id. */
export const exerciseId = (lesson: LessonInfo, exercise: string): string => `${lesson.name}/${exercise}`;
