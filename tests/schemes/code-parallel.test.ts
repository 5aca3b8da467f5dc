// The option `parallel`, against the roles that play round by round, and what it must refuse.
import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { classroom, list, run } from "attestlab";
import * as cve from "attestlab/cve";
import { BUILDS, onCore } from "../support/builds.ts";
import { counting, fieldOf, flipBit, hex, join, littleEndian, text, withField } from "../support/bytes.ts";
import { caught } from "../support/play.ts";

const SCHEMES = ["stern", "veron", "veron-jkpt", "cve"];
const HASH_BYTES = 20;
const TAGS = { first: 7, parallel: 10 };

const hash = (tag, ...parts) =>
  createHash("shake256", { outputLength: HASH_BYTES })
    .update(join(Uint8Array.of(tag), ...parts))
    .digest();

/** The reader asks these values of b, and with five passes these α first. */
function pair(recorded, challenges, { alphas = challenges.map((_, at) => at + 1), reader: own = "", m = 3 } = {}) {
  const fivePasses = recorded.name.startsWith("cve");
  const params = `n=70 w=7 m=${m} hashBytes=${HASH_BYTES} constantTime=0 rounds=${challenges.length} matrix=qd label=test`;
  const draws = alphas.map((alpha) => alpha - 1);
  const inTurn = challenges.flatMap((b, at) => [draws[at], b]);
  const words = !fivePasses ? challenges : recorded.name === "cve" ? inTurn : [...draws, ...challenges];
  const coins = join(...words.map((word) => littleEndian(word, 2)));
  const card = recorded.player({ role: "card", params }).step;
  const reader = recorded.player({ role: "reader", params: `${own} ${params}`, coins }).step;
  const publicKey = card("generateKey");
  reader("trust", publicKey);
  return { card, reader, publicKey, fivePasses };
}

function identify({ card, reader, fivePasses }, alter = (message) => message) {
  const digest = card("commit");
  const scalars = fivePasses && reader("scale", alter(digest));
  if (scalars && !scalars.accepted) return { outcome: scalars };
  const blends = scalars && card("blend", scalars);
  const challenges = reader("challenge", alter(blends || digest));
  if (!challenges.accepted) return { outcome: challenges };
  const responses = card("respond", challenges);
  return { digest, blends, responses, outcome: reader("finish", alter(responses)) };
}

const altering = (name, change) => (message) => (message.name === name ? change(message) : message);

/** Cuts the responses into rounds, each with its closed commitment and the rest. */
function roundsOf({ bytes, fields }) {
  const starts = fields.filter(({ name }) => /^C\d$/.test(name)).map(({ end }) => end - HASH_BYTES);
  return starts.map((start, at) => ({
    closed: bytes.slice(start, start + HASH_BYTES),
    response: bytes.slice(start + HASH_BYTES, starts[at + 1]),
  }));
}

describe.each(BUILDS.slice(-2).flatMap((build) => SCHEMES.map((scheme) => ({ scheme, build }))))(
  "$scheme, $build.label",
  ({ scheme, build }) => {
    const staged = (check) => () => onCore(`${scheme}-parallel`, build, check);
    const slots = scheme === "cve" ? 2 : 3;
    const mixed = [0, 1, slots - 1, 1, 0];

    test("d is the hash of commitments that the reader of single rounds accepts, with the same responses", async () => {
      let [played, commitments, publicKey] = [];
      await onCore(`${scheme}-parallel`, build, (recorded) => {
        // Cards with one seed commit alike, and each challenge gives away another slot's commitment.
        const closing = (slot) => identify(pair(recorded, Array(mixed.length).fill(slots - 1 - slot))).responses;
        const bySlot = Array.from({ length: slots }, (_, slot) => roundsOf(closing(slot)));
        commitments = mixed.map((_, round) => join(...bySlot.map((rounds) => rounds[round].closed)));
        const roles = pair(recorded, mixed);
        [played, publicKey] = [identify(roles), roles.publicKey];
      });
      const salt = fieldOf(played.digest, "salt");
      const mu = hash(TAGS.parallel, salt, text("test\0"), publicKey.bytes);
      expect(hex(fieldOf(played.digest, "d"))).toBe(hex(hash(TAGS.first, mu, ...commitments)));
      expect(played.outcome.accepted).toBe(true);

      await onCore(scheme, build, (recorded) => {
        const { reader, fivePasses } = pair(recorded, mixed);
        const betaBytes = fivePasses ? played.blends.bytes.length / mixed.length : 0;
        let earlier = salt;
        for (const [round, { response }] of roundsOf(played.responses).entries()) {
          let message = join(earlier, commitments[round]);
          if (fivePasses) {
            expect(reader("scale", message).accepted).toBe(true);
            message = played.blends.bytes.subarray(round * betaBytes, (round + 1) * betaBytes);
          }
          expect([...reader("challenge", message).bytes]).toEqual([mixed[round]]);
          earlier = response;
        }
        expect(reader("finish", earlier).accepted).toBe(true);
      });
    });

    test(
      "a key of another weight, set padding bits, and a message of another length are refused",
      staged((recorded) => {
        const checkOf = (alter, options) => identify(pair(recorded, [slots - 1], options), alter).outcome.failedCheck;
        expect(checkOf(undefined, { reader: "w=6" })).toBe("weight");
        const field = scheme === "cve" ? "support" : "t";
        const padded = (message) => withField(message, field, flipBit(fieldOf(message, field), 71));
        expect(checkOf(altering("responses", padded))).toBe("padding");
        for (const name of ["digest", "responses", ...(scheme === "cve" ? ["blends"] : [])]) {
          expect(checkOf(altering(name, ({ bytes }) => bytes.slice(0, -1)))).toBe("length");
          expect(checkOf(altering(name, ({ bytes }) => join(bytes, Uint8Array.of(0))))).toBe("length");
        }
        const { reader, publicKey } = pair(recorded, mixed);
        expect(reader("trust", flipBit(publicKey.bytes, 0)).failedCheck).toBe("pinned-key");
      }),
    );

    test(
      "each run has one verdict, and a reader that rejected, or was reset, serves the next",
      staged((recorded) => {
        const roles = pair(recorded, mixed);
        const spoilt = altering("responses", ({ bytes }) => flipBit(bytes, 0));
        expect(identify(roles, spoilt).outcome.failedCheck).toBe("digest");
        const { responses, outcome } = identify(roles);
        expect([outcome.accepted, roles.reader("finish", responses).failedCheck]).toEqual([true, "all-rounds"]);
        const open = () => roles.reader(roles.fivePasses ? "scale" : "challenge", roles.card("commit"));
        open();
        expect(caught(open).code).toBe("OUT_OF_ORDER");
        roles.reader("reset");
        expect(identify(roles).outcome.accepted).toBe(true);
      }),
    );

    test(
      "the card ends the run at a bad challenge, and never answers twice",
      staged((recorded) => {
        const { card } = pair(recorded, [0, 0]);
        const open = () => [card("commit"), scheme === "cve" && card("blend", Uint8Array.of(1, 1))];
        for (const [b, check] of [
          [[0, slots], "challenge-range"],
          [[0], "length"],
          [[0, 1], undefined],
        ]) {
          open();
          expect(card("respond", Uint8Array.from(b)).failedCheck).toBe(check);
          expect(caught(() => card("respond", Uint8Array.of(1, 0))).code).toBe("OUT_OF_ORDER");
        }
      }),
    );
  },
);

test("CVE refuses a zero among the α or the values, and second α", () =>
  onCore("cve-parallel", BUILDS.at(-1), (recorded) => {
    const { card } = pair(recorded, [0, 0]);
    for (const [alphas, check] of [
      [[1, 0], "nonzero-alpha"],
      [counting(3, 1), "length"],
      [[1, 2], undefined],
    ]) {
      card("commit");
      expect(card("blend", Uint8Array.from(alphas)).failedCheck).toBe(check);
      expect(caught(() => card("blend", Uint8Array.of(2, 1))).code).toBe("OUT_OF_ORDER");
    }
    const zeroFirst = (message) => withField(message, "values", fieldOf(message, "values").with(0, 0));
    const { outcome } = identify(pair(recorded, [1], { m: 8 }), altering("responses", zeroFirst));
    expect(outcome.failedCheck).toBe("nonzero-values");
  }));

test.each([
  ["stern", 3, "honest-verifier"],
  ["veron", 3, "no"],
  ["veron-jkpt", 3, "honest-verifier"],
  ["cve", 5, "honest-verifier"],
])("%s takes %i passes at full strength, and its zero knowledge is labelled %s", async (scheme, passes, label) => {
  const [{ target, traits, facts }] = list(`${scheme}/modern*parallel`);
  const { accepted, messages } = await run(target);
  expect([accepted, messages.length - 1, traits.zeroKnowledge]).toEqual([true, passes, label]);
  expect(facts.soundnessBits).toBeGreaterThanOrEqual(128);
});

test("typed roles say how many exchanges a run has, and keep their key with and without the option", async () => {
  const roles = (options) => Promise.all([cve.Card, cve.Reader].map((Role) => Role.create({ options, seed: "one" })));
  const [[card, reader], [inTurn]] = [await roles(["parallel"]), await roles([])];
  expect([card.exchanges, reader.exchanges, inTurn.exchanges]).toEqual([1, 1, 129]);
  card.generateKey();
  reader.trust(inTurn.generateKey());
  const blends = card.blend(reader.scale(card.commit()));
  expect(reader.finish(card.respond(reader.challenge(blends))).accepted).toBe(true);
});

test.each([
  ["veron-jkpt/paper-768:n=4096", 2048],
  ["cve/paper-144:n=1024:m=2", 1024],
  ["cve/paper-144:n=1024:m=16", 512],
])("%s has room for %i rounds at once, and refuses more", async (code, rounds) => {
  expect((await run(`${code}+parallel`, { rounds })).accepted).toBe(true);
  await expect(run(`${code}+parallel`, { rounds: rounds + 1 })).rejects.toMatchObject({ code: "LIMIT" });
});

test("the classroom's tools do not pass a run of single rounds off as a parallel one", async () => {
  await expect(classroom.cheatingCard("stern+parallel", new Uint8Array())).rejects.toThrow("Leave out +parallel");
});
