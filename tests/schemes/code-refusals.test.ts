// The code-based schemes on small codes of awkward sizes, and what they must refuse.
import { describe, expect, test } from "vitest";
import { BUILDS, onCore, RecordedCore } from "../support/builds.ts";
import { fieldOf, flipBit, hex, join, littleEndian, text, withField } from "../support/bytes.ts";
import { caught } from "../support/play.ts";

const THREE_PASS = ["stern", "veron", "veron-jkpt"];
const SCHEMES = [...THREE_PASS, "cve"];

function pair(recorded, { n = 70, w = 7, m = 3, matrix = "qd", rounds = 3, coins, reader: own = "" } = {}) {
  const params = `n=${n} w=${w} m=${m} hashBytes=20 constantTime=0 rounds=${rounds} matrix=${matrix} label=test`;
  const players = [
    recorded.player({ role: "card", params }),
    recorded.player({ role: "reader", params: `${own} ${params}`, coins }),
  ];
  const [card, reader] = players.map(({ step }) => step);
  reader("trust", card("generateKey"));
  return {
    card,
    reader,
    rounds,
    fivePasses: recorded.name === "cve",
    stop: () => players.forEach((player) => player.stop()),
  };
}

/** Roles whose reader asks these values of b. */
function asking(recorded, challenges, options) {
  const words = challenges.flatMap((b) => (recorded.name === "cve" ? [1, b] : [b]));
  return pair(recorded, {
    rounds: challenges.length,
    coins: join(...words.map((word) => littleEndian(word, 2))),
    ...options,
  });
}

function identify({ card, reader, rounds, fivePasses }, alter = (response) => response) {
  let proof = card("commit");
  for (let round = 0; round < rounds; round++) {
    const scalar = fivePasses && reader("scale", proof);
    if (scalar && !scalar.accepted) return scalar;
    const challenge = reader("challenge", scalar ? card("blend", scalar) : proof);
    if (!challenge.accepted) return challenge;
    proof = alter(card("respond", challenge));
  }
  return reader("finish", proof);
}

describe.each(BUILDS.slice(-2).flatMap((build) => SCHEMES.map((scheme) => ({ scheme, build }))))(
  "$scheme, $build.label",
  ({ scheme, build }) => {
    const staged = (check) => () => onCore(scheme, build, check);
    const last = scheme === "cve" ? 1 : 2;
    const all = [0, 1, last];

    test(
      "lengths that are no multiple of 8 or 64, the longest, and every field accept",
      staged((recorded) => {
        const fields = Array.from({ length: 15 }, (_, at) => ({ n: 22, m: at + 2 }));
        const sizes =
          scheme === "cve"
            ? [...fields, { n: 4 }, { n: 1024, m: 8 }, { n: 1024, m: 16 }]
            : [4, 70, 130, 1022, 4096].map((n) => ({ n }));
        for (const size of sizes) {
          for (const matrix of ["random", "qc", "qd"]) {
            const roles = asking(recorded, all, { ...size, w: 3, matrix });
            expect(identify(roles).accepted, JSON.stringify(size)).toBe(true);
            roles.stop();
          }
        }
      }),
    );

    test(
      "a key of weight w ± 1 passes everything but the weight check",
      staged((recorded) => {
        for (const reader of ["w=6", "w=8"]) {
          expect(identify(asking(recorded, [0, last - 1], { reader })).accepted).toBe(true);
          expect(identify(asking(recorded, [last], { reader })).failedCheck).toBe("weight");
        }
      }),
    );

    test(
      "set padding bits are refused",
      staged((recorded) => {
        const padded = { stern: "1 z,2 t", veron: "1 z,2 c,2 t", "veron-jkpt": "1 z′,2 t", cve: "1 support,1 values" }[
          scheme
        ];
        for (const [b, field] of padded.split(",").map((entry) => entry.split(" "))) {
          const setLastBit = (response) =>
            withField(response, field, flipBit(fieldOf(response, field), 8 * fieldOf(response, field).length - 1));
          expect(identify(asking(recorded, [Number(b)]), setLastBit).failedCheck).toBe("padding");
        }
        const { card, reader } = pair(recorded);
        const { bytes } = card("publicKey");
        expect(reader("trust", flipBit(bytes, 8 * bytes.length - 1)).failedCheck).toBe("padding");
        expect(reader("trust", flipBit(bytes, 0)).failedCheck).toBe("pinned-key");
      }),
    );

    test(
      "a proof of no rounds, or of too few, is rejected",
      staged((recorded) => {
        for (const rounds of [0, 2]) expect(identify({ ...pair(recorded), rounds }).failedCheck).toBe("all-rounds");
        expect(caught(() => pair(recorded, { rounds: 0 })).message).toMatch(/rounds must be from 1/);
      }),
    );

    test(
      "the card ends the run at a bad challenge, and never answers a round twice",
      staged((recorded) => {
        const { card } = pair(recorded, { rounds: 1 });
        const open = () => [card("commit"), scheme === "cve" && card("blend", Uint8Array.of(1))];
        open();
        expect(card("respond", Uint8Array.of(last + 1)).failedCheck).toBe("challenge-range");
        expect(caught(() => card("respond", Uint8Array.of(0))).code).toBe("OUT_OF_ORDER");
        open();
        expect(card("respond", Uint8Array.of(0)).accepted).toBe(true);
        expect(caught(() => card("respond", Uint8Array.of(last))).code).toBe("OUT_OF_ORDER");
      }),
    );

    test(
      "a reader that rejected, or was reset, serves the next run",
      staged((recorded) => {
        const roles = pair(recorded);
        expect(identify(roles, ({ bytes }) => flipBit(bytes, 0)).failedCheck).toBe("commitment");
        expect(identify(roles).accepted).toBe(true);
        roles.reader(roles.fivePasses ? "scale" : "challenge", roles.card("commit"));
        roles.reader("reset");
        expect(identify(roles).accepted).toBe(true);
      }),
    );

    function signing(recorded, options) {
      const roles = pair(recorded, { n: 22, w: 5, ...options });
      const sign = (...chunks) =>
        [roles.card("startSign"), ...chunks.map((chunk) => roles.card("absorb", chunk)), roles.card("finishSign")].at(
          -1,
        ).bytes;
      const verify = (signature, message = text("x")) =>
        roles.reader("startVerify", signature).accepted &&
        roles.reader("absorb", message).accepted &&
        roles.reader("finishVerify").accepted;
      return { sign, verify };
    }

    test("every flipped bit, truncation and extension of a signature is refused, as is another message or label", () =>
      onCore(`${scheme}-sig`, build, (recorded) => {
        const { sign, verify } = signing(recorded, { rounds: 5 });
        const good = sign(text("x"));
        const flipped = Array.from({ length: 8 * good.length }, (_, bit) => flipBit(good, bit));
        const cut = Array.from({ length: good.length }, (_, length) => good.slice(0, length));
        expect([...flipped, ...cut, join(good, Uint8Array.of(0))].filter((altered) => verify(altered))).toEqual([]);
        expect([verify(good), verify(good, text("y"))]).toEqual([true, false]);
        expect(signing(recorded, { rounds: 5, reader: "label=other" }).verify(good)).toBe(false);
        expect(signing(recorded, { rounds: 5, reader: "rounds=4" }).verify(good)).toBe(false);
      }));

    test("any chunking of a message gives the same signature", () =>
      onCore(`${scheme}-sig`, build, (recorded) => {
        const message = Uint8Array.from({ length: 400 }, (_, at) => at);
        const cutAt = (...cuts) => [0, ...cuts].map((start, at) => message.subarray(start, cuts[at]));
        const signatures = [cutAt(), cutAt(0, 0, 1, 400), cutAt(91, 92, 227)].map((chunks) =>
          hex(signing(recorded).sign(...chunks)),
        );
        expect(new Set(signatures).size).toBe(1);
      }));
  },
);

test("CVE refuses α = 0, a long α, a second α, and a zero among the values", () =>
  onCore("cve", BUILDS.at(-1), (recorded) => {
    const { card } = pair(recorded);
    card("commit");
    expect(card("blend", Uint8Array.of(0)).failedCheck).toBe("nonzero-alpha");
    expect(caught(() => card("blend", Uint8Array.of(1))).code).toBe("OUT_OF_ORDER");
    card("commit");
    expect(card("blend", Uint8Array.of(1, 1)).failedCheck).toBe("length");
    card("commit");
    card("blend", Uint8Array.of(1));
    expect(caught(() => card("blend", Uint8Array.of(2))).code).toBe("OUT_OF_ORDER");
    const zeroFirst = (response) => withField(response, "values", fieldOf(response, "values").with(0, 0));
    expect(identify(asking(recorded, [1], { m: 8 }), zeroFirst).failedCheck).toBe("nonzero-values");
  }));

test.each([
  ["stern", "n=71 w=7"],
  ["stern", "n=4098 w=7"],
  ["stern", "n=70 w=70"],
  ["stern", "n=7e1 w=7"],
  ["stern", "n=70 w=7 primitives=fsb"],
  ["cve", "n=70 w=7 m=1"],
  ["cve", "n=70 w=7 m=17"],
  ["cve", "n=1026 w=7 m=8"],
])("%s refuses the parameters %s", async (scheme, code) => {
  const recorded = await RecordedCore.open(scheme);
  expect(
    caught(() =>
      recorded.player({ role: "card", params: `${code} hashBytes=20 constantTime=0 rounds=1 matrix=qc label=x` }),
    ).code,
  ).toBe("BAD_ARGUMENT");
});
