import { mean } from "simple-statistics";
import { beforeAll, describe, expect, test } from "vitest";
import { LONG } from "../support/builds.ts";
import { counting, fromHex } from "../support/bytes.ts";
import {
  bitsOf,
  dot,
  modulo,
  multiply,
  pack,
  packBits,
  RINGS,
  sum,
  transform,
  unpack,
  xof,
} from "../support/lattice-model.ts";
import { attempt, coreFor, pair, party, unrecorded } from "../support/lattice-parties.ts";

const NAME = "bliss/paper";
const RING = RINGS[2];
const { n, q } = RING;
const [VARIANCE, KEY_BOUND, ZETA] = [215 ** 2, 46478, 18433];

const high = (u) => ((modulo(u, 2 * q) + 512) >> 10) % 24;

/** 2ζ·(a·v mod q) mod 2q. Coefficient k of a product is the mean of its values times ψ^−(2i+1)k. */
function lift(publicKey, v) {
  const aHat = unpack(publicKey.bytes, RING.bits);
  const values = transform(RING, v).map((value, at) => (value * aHat[at]) % q);
  const powers = [1];
  while (powers.length < 2 * n) powers.push((powers.at(-1) * RING.psi) % q);
  const inverseOfN = q - (q - 1) / n;
  return values.map((_, k) => {
    const total = sum(values.map((value, i) => value * powers[modulo(-(2 * i + 1) * k, 2 * n)]));
    return (2 * ZETA * (((total % q) * inverseOfN) % q)) % (2 * q);
  });
}

function keyMeasure({ s1, s2 }) {
  const shifted = (a, by) => a.map((_, at) => (at < by ? -a[n + at - by] : a[at - by]));
  const topSum = (values) => sum([...Int32Array.from(values).sort().slice(-23)]);
  const t = s1.map((_, by) => dot(s1, shifted(s1, by)) + dot(s2, shifted(s2, by)));
  return topSum(t.map((_, by) => topSum(shifted(t, by))));
}

test("keys have their weights, meet N, and satisfy lift(s1) + s2 = q modulo 2q", async () => {
  const recorded = await coreFor(NAME);
  for (let seed = 0; seed < (LONG ? 50 : 5); seed++) {
    const { key } = pair(recorded, NAME, { seed: `${seed}`, inspect: true });
    const { s1, s2, Nκ } = key.shown;
    const g = s2.map((value, at) => (value - Number(at === 0)) / 2);
    expect([dot(s1, s1), dot(g, g), Nκ]).toEqual([154, 154, [keyMeasure(key.shown)]]);
    expect(Nκ[0]).toBeLessThanOrEqual(KEY_BOUND);
    expect(lift(key, s1).map((value, at) => modulo(value + s2[at], 2 * q))).toEqual([q, ...Array(n - 1).fill(0)]);
  }
});

describe("the rejection step", () => {
  const attempts = [];

  beforeAll(async () => {
    const parties = pair(unrecorded(await coreFor(NAME)), NAME, { inspect: true });
    while (attempts.length < (LONG ? 20000 : 4000)) {
      parties.reader("reset");
      const { name, shown } = attempt(parties, parties.card("commit")).at(-1);
      const [z, v] = [shown.z1.concat(shown.z2), shown.v1.concat(shown.v2)];
      if (attempts.length === 0) expect(shown.v2).toEqual(multiply(shown.c, parties.key.shown.s2));
      const coin = Number(Buffer.from(fromHex(shown.ω)).readBigUInt64LE() >> 11n) / 2 ** 53;
      attempts.push({ sent: name === "response", why: shown.outcome, coin, zv: dot(z, v), vv: dot(v, v) });
    }
  });

  /** The paper divides by 2σ² inside the cosh. */
  const odds = ({ zv, vv }, divisor) => Math.exp((vv - KEY_BOUND) / (2 * VARIANCE)) / Math.cosh(zv / divisor);

  /** Both hold exactly if kept responses are a Gaussian around 0. */
  function statistics(kept) {
    const [rate, expectedRate] = [kept.length / attempts.length, Math.exp(-KEY_BOUND / (2 * VARIANCE))];
    const standardError = Math.sqrt((expectedRate * (1 - expectedRate)) / attempts.length);
    return {
      varianceAlongV: Math.abs(mean(kept.map(({ zv, vv }) => zv ** 2 / vv)) / VARIANCE - 1) < 0.1,
      keptShare: Math.abs(rate - expectedRate) < 4 * standardError,
    };
  }

  test("its odds are at most 1, and fixed point decides as the formula does in doubles", () => {
    expect(Math.max(...attempts.map((each) => odds(each, VARIANCE)))).toBeLessThanOrEqual(1);
    const lostToss = attempts.map(({ why }) => why.startsWith("aborted: the coin"));
    expect(lostToss).toEqual(attempts.map((each) => each.coin >= odds(each, VARIANCE)));
    expect(attempts.map(({ why }) => why.startsWith("kept"))).toEqual(attempts.map(({ sent }) => sent));
  });

  test("sent responses have the variance σ² along v, and are 1/M of all", () => {
    expect(statistics(attempts.filter(({ sent }) => sent))).toEqual({ varianceAlongV: true, keptShare: true });
  });

  test("both statistics fail when the same attempts are kept by the paper's cosh argument", () => {
    const kept = attempts.filter((each) => each.coin < odds(each, 2 * VARIANCE));
    expect(statistics(kept)).toEqual({ varianceAlongV: false, keptShare: false });
  });
});

describe("a forger who knows the challenge", () => {
  const unary = (run) => [...Array(run).fill(1), 0];
  function huffman(z1, h) {
    const pairBits = (value, at) => [
      ...bitsOf(Math.abs(value), 7),
      Number(value < 0 || Object.is(value, -0)),
      ...unary(Math.abs(value) >> 7),
      ...unary([0, 1, -1, 2, -2, 3].indexOf(h[at])),
    ];
    return packBits(z1.flatMap(pairBits));
  }
  const sparse = (...first) => [...first, ...Array(n - first.length).fill(0)];

  /** Commits to whatever makes the equation hold for (z1, h). */
  async function forge(z1, h, alter = (bytes) => bytes) {
    const recorded = await coreFor(NAME);
    const { reader, key } = pair(recorded, NAME, { readerCoins: counting(32) });
    const oracle = party(unrecorded(recorded), NAME, "card", { inspect: true });
    for (const step of ["generateKey", "commit"]) oracle(step);
    const { c } = oracle("respond", counting(32)).shown;
    const commitment = lift(key, z1).map((value, at) => modulo(high(value + q * c[at]) + h[at], 24));
    reader("challenge", pack(commitment, 5));
    return { recorded, ...reader("finish", alter(huffman(z1, h))) };
  }

  // With these hints, `filling` brings the length to exactly B2.
  const roomLeft = 12872 ** 2 - 157 * 1024 ** 2;
  const filling = [];
  for (let room = roomLeft; room > 0; room -= filling.at(-1) ** 2) filling.push(Math.floor(Math.sqrt(room)));
  const hints = sparse(...Array(157).fill(1));

  test("passes exactly at each bound", async () => {
    expect((await forge(sparse(2100, -2100), sparse(2, -2))).accepted).toBe(true);
    expect((await forge(sparse(...filling), hints)).accepted).toBe(true);
  });

  test.each([
    ["z1 = 0 and a random h", "response-norm", sparse(), [...xof(0, "h", n)].map((byte) => (byte % 3) - 1)],
    ["a squared length one too large", "response-norm", sparse(...filling, 1), hints],
    ["a squared length that wraps 32 bits", "response-norm", Array(n).fill(2048), Array(n).fill(2)],
    ["a coefficient of 2101", "response-bound", sparse(2101), sparse()],
    ["a coefficient of −2101", "response-bound", sparse(0, -2101), sparse()],
    ["a negative zero", "huffman-code", sparse(-0), sparse()],
  ])("is refused for %s, by %s alone", async (_, check, z1, h) => {
    const { recorded, failedCheck } = await forge(z1, h);
    expect(failedCheck).toBe(check);
    recorded.expectAcceptedWithout(check);
  });

  test.each([
    ["a run of 17", sparse(17 * 128), sparse(), undefined],
    ["a run of 5", sparse(), sparse(3), undefined],
    ["a spare byte", sparse(), sparse(), (bytes) => Uint8Array.of(...bytes, 0)],
    ["a missing byte", sparse(), sparse(), (bytes) => bytes.slice(0, -1)],
    ["set padding", sparse(), sparse(1), (bytes) => bytes.with(-1, bytes.at(-1) | 0x80)],
  ])("cannot send %s", async (_, z1, h, alter) => {
    expect((await forge(z1, h, alter)).failedCheck).toBe("huffman-code");
  });
});
