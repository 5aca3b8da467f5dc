/** @module-tag full */
// A role's secrets stay in its worker, and are gone from its memory once it is destroyed.
import { AttestlabError, keygen, run, sign, verify } from "attestlab";
import { shake256 } from "js-sha3";
import { beforeAll, describe, expect, test } from "vitest";
import { SCHEMES } from "../../dist/schemes/catalog/list.js";
import { resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { castRoles, programOf } from "../../dist/workers/cast.js";
import { WorkerPlayer } from "../../dist/workers/worker-player.js";
import { LONG } from "../support/builds.ts";
import { join, text } from "../support/bytes.ts";
import { isSlow, quickestTargets } from "../support/cases.ts";
import { caught } from "../support/play.ts";
import { contentOf, openedCore, overhearWorkers, playApart, secretsIn, secretsOf } from "../support/secrets.ts";

const SEED = "secrets";

/** The allocator's lists and the sizes of freed blocks, and the benchmark's counters. */
const MOST_WORDS_OF_BOOKKEEPING = 300;

/** The allocator's magic numbers, thresholds and bitmaps. */
const MOST_LARGE_WORDS = 8;

/** This knows no secret's form: nothing may differ from a new instance but a few addresses, sizes and counts. */
function expectWiped({ stackBytes, memory, blank }) {
  const [now, before] = [memory(), blank].map(({ buffer, length }) => new Uint32Array(buffer, 0, length / 4));
  const left = now.filter((word, at) => word !== 0 && word !== before[at]);
  expect(memory().subarray(0, stackBytes).some(Boolean), "the stack").toBe(false);
  expect(left.length).toBeLessThanOrEqual(MOST_WORDS_OF_BOOKKEEPING);
  expect(left.filter((word) => word > memory().length).length).toBeLessThanOrEqual(MOST_LARGE_WORDS);
}

describe.each(SCHEMES.map((scheme) => quickestTargets(scheme).at(-1)))("$name", (target) => {
  let played, secrets;
  beforeAll(async () => {
    played = await playApart(target, SEED);
    secrets = secretsOf(target, played);
    return () => (played = secrets = undefined);
  });

  test("no message of a worker, and nothing in the result, holds a secret", async () => {
    const heard = overhearWorkers();
    const result = await run(target.name, { seed: SEED });
    expect(result.fingerprint).toBe(played.transcript.fingerprint);
    const said = contentOf(heard);
    expect(result.messages.every(({ bytes }) => said.includes(bytes))).toBe(true);
    expect(secretsIn(Buffer.concat([said, contentOf(result)]), secrets)).toEqual([]);
  });

  test("nor does the error of a step or of loading, even with a secret as its input", () => {
    for (const { role, step } of new Map(
      played.transcript.steps.map((each) => [each.role + each.step, each]),
    ).values()) {
      const { core, slot } = played.parties[role];
      const input = join(...secrets.slice(0, 3).map(({ forms }) => forms[0]));
      const error = caught(() => core.step(slot, step, Array(8).fill(input)));
      expect(error).toBeInstanceOf(AttestlabError);
      expect(secretsIn(contentOf([error, caught(() => core.load(slot, input))]), secrets)).toEqual([]);
    }
  });

  test("destroying a role wipes its memory, the stack included", () => {
    for (const [role, party] of Object.entries(played.parties)) {
      expect(() => expectWiped(party)).toThrow();
      party.core.destroy(party.slot);
      expect(secretsIn(party.memory(), secrets), role).toEqual([]);
      expectWiped(party);
    }
  });

  test.runIf(LONG || !isSlow(target))("also in the middle of an exchange, while masks are in use", async () => {
    const last = played.transcript.messages.length - 2;
    const { parties, transcript } = await playApart(target, SEED, {
      tamper: (_, at) => (at >= last ? Uint8Array.of(9, 9, 9) : undefined),
    });
    expect(transcript.accepted).toBe(false);
    for (const party of Object.values(parties)) {
      party.core.destroy(party.slot);
      expectWiped(party);
    }
  });
});

describe("the search finds secrets where they are meant to be:", () => {
  test.each(["schnorr", "glp"])("in an inspected run of %s", async (name) => {
    const target = resolveTarget(name);
    const shown = secretsOf(target, await playApart(target, SEED)).filter(({ label }) => !/^(seed|state)/.test(label));
    const heard = overhearWorkers();
    await run(name, { seed: SEED, inspect: true });
    expect(secretsIn(contentOf(heard), shown)).toEqual([...new Set(shown.map(({ label }) => label))]);
  });

  test("in a deliberate leak, and in no failed call before it", async () => {
    const target = resolveTarget("daa-opt");
    const secrets = secretsOf(target, await playApart(target, SEED));
    const heard = overhearWorkers();
    const tpm = new WorkerPlayer(programOf(target, "simd"), castRoles(target, SEED, (setup) => setup).tpm);
    try {
      await tpm.call("generateKey", []);
      await expect(tpm.call("generateKey", [])).rejects.toMatchObject({ code: "OUT_OF_ORDER" });
      expect((await tpm.call("sign", [new Uint8Array(40)])).outcome.accepted).toBe(false);
      expect(secretsIn(contentOf(heard), secrets)).toEqual([]);
      await tpm.call("leakSecret", []);
      expect(secretsIn(contentOf(heard), secrets)).toEqual(["tsk of the tpm"]);
    } finally {
      tpm.stop();
    }
  });
});

test("a role that trapped is wiped too", async () => {
  const target = resolveTarget("rsa-daa");
  const { core, memory } = await openedCore(target);
  const issuer = core.create(castRoles(target, SEED, (setup) => setup).issuer);
  core.onProgress = () => {
    throw new Error("This unwinds the search for primes.");
  };
  expect(caught(() => core.step(issuer, "generateKey", [text("issuer")])).code).toBe("TRAPPED");
  core.destroy(issuer);
  expect(memory().some(Boolean)).toBe(false);
});

test("an error about a key file does not quote the key", async () => {
  const quiet = { onWarning() {} };
  const { secretKey, publicKey } = await keygen("stern-sig/toy", quiet);
  const body = secretKey.split("\n").at(-3);
  const attempts = [
    verify("m", secretKey, publicKey, quiet),
    verify("m", publicKey, secretKey, quiet),
    sign("m", secretKey.replace(body, `${body}!`), quiet),
    sign("m", secretKey.replace("Rounds: ", "Rounds: 1"), quiet),
  ];
  for (const { status, reason } of await Promise.allSettled(attempts)) {
    expect(status).toBe("rejected");
    expect(contentOf(reason).includes(body.slice(0, 12))).toBe(false);
  }
});

test("a revoked V-LDAA TPM keeps neither its key nor a generator that leads back to it", async () => {
  const target = resolveTarget("v-ldaa/toy");
  let beforeOrder;
  const before = ({ memory }, step) => step === "obey" && (beforeOrder = Buffer.from(memory()));
  const played = await playApart(target, SEED, { before });
  const { setup, memory } = played.parties.tpm;
  const erased = secretsOf(target, played).filter(({ label }) => /^(eT|nk|e′) of/.test(label));
  expect(secretsIn(beforeOrder, erased)).toHaveLength(3);
  expect(secretsIn(memory(), erased)).toEqual([]);

  // A sponge's state starts with its latest block of output, and the permutation can be run backwards from there.
  const [blockBytes, blocks] = [136, 5000];
  const outputOf = (seed) =>
    Buffer.from(shake256.arrayBuffer(join(Uint8Array.of(0xfe), seed), 8 * blockBytes * blocks));
  const own = outputOf(setup.seed);
  const holdsStateOf = (bytes, output) => {
    const starts = new Set(Array.from({ length: blocks }, (_, block) => output.readBigUInt64LE(block * blockBytes)));
    return new BigUint64Array(bytes.buffer, 0, bytes.length / 8).some((lane) => starts.has(lane));
  };
  for (const output of [own, outputOf(own.subarray(0, 32)), outputOf(own.subarray(32, 64))]) {
    expect([holdsStateOf(beforeOrder, output), holdsStateOf(memory(), output)]).toEqual([true, false]);
  }
});
