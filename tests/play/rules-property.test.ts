// Every role's side against a peer with any roles, any offer and any point at which it hangs up. The peer has real keys
// and runs the real flows, but says what it likes in its hello and holds itself to no rule.
import { MessageChannel } from "node:worker_threads";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { DistantParcel, OwnParcel, playFlow } from "../../dist/parties/play/side-flow.js";
import { Instance } from "../../dist/parties/pool/pool.js";
import { Side } from "../../dist/parties/state/side.js";
import { Peer } from "../../dist/parties/wire/peer.js";
import { resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { LONG } from "../support/builds.ts";
import { text } from "../support/bytes.ts";
import { helloOf, meet, openParty, PATIENT, platformOf, settled, storeOver } from "../support/sides.ts";

const RUNS = LONG ? 3000 : 150;
const PROVERS = ["tpm", "host", "card"];

/** The steps that end a judge's check. */
const VERDICT_STEPS = ["verify", "verifyCached", "finish", "finishVerify"];

/** The states that sides start from, by their roles: new ones, and those of a world in which everyone has met. */
async function makeWorld(target) {
  const casts =
    target.scheme.family === "daa"
      ? ["issuer", platformOf(target.scheme), "verifier", "issuer,verifier"]
      : ["card", "reader"];
  const world = { fresh: {}, met: {} };
  const parties = {};
  for (const as of casts) {
    const state = storeOver((world.met[as] = new Map()));
    parties[as] = await openParty(target.name, as, undefined, { state });
    world.fresh[as] = new Map(state.entries);
  }
  if (parties.card) await meet(parties.reader, parties.card);
  else {
    await parties.verifier.trust(parties.issuer.exportKey());
    await meet(parties.issuer, parties["tpm,host"]);
    await meet(parties.verifier, parties["tpm,host"], { basename: "earlier" });
  }
  return world;
}

/** Plays the phases that it names with the roles of all these states, and hangs up after so many frames. */
async function lawlessPeer(port, target, states, { roles, phases, follows, frames }) {
  const entries = new Map(states.flatMap((state) => [...state].filter(([name]) => name !== "owner")));
  const side = await Side.open({
    source: { target, build: "simd" },
    roles,
    entries: new Map([["owner", states[0].get("owner")], ...entries]),
  });
  const peer = new Peer(port, PATIENT);
  const send = (frame) => {
    if (frames-- === 0) throw new Error("It hangs up.");
    peer.send(frame);
  };
  const take = async () => [await peer.peek(""), peer.dropFrame()][0];
  try {
    const offer = follows ? { follows: phases } : { runs: [phases] };
    const rounds = target.scheme.facts?.(target.choice).rounds ?? null;
    send({ type: "hello", ...helloOf(target.name, roles, { ...offer, rounds, nonce: "00".repeat(32) }) });
    const hello = await take();
    const run = follows ? (hello.runs.find((each) => each.every((name) => phases.includes(name))) ?? []) : phases;
    const signsNonce = target.scheme.family === "signature" || target.scheme.operator?.order;
    const nonce = Buffer.from(signsNonce ? (hello.nonce ?? "00".repeat(32)) : "", "hex");
    let previous;
    for (const { name, flow } of target.phases.filter((phase) => run.includes(phase.name))) {
      const handler = {
        async call(role, step, inputs) {
          const isFirst = name === target.phases[0].name;
          const outcome = await (isFirst ? side.callOnce(role, step, inputs) : side.role(role).call(step, inputs));
          return outcome.accepted ? outcome : { name: "", bytes: new Uint8Array() };
        },
        send: async (message) => send({ type: "message", ...message }),
        receive: take,
        nextName: async (from) => [await peer.peek("")].find((frame) => frame.from === from)?.name,
      };
      const prover = PROVERS.findLast((role) => target.scheme.roles.includes(role));
      previous ??= roles.includes(prover)
        ? new OwnParcel(prover, { name: "", bytes: nonce })
        : new DistantParcel(prover);
      const context = { message: new Uint8Array([...nonce, ...text("attestlab")]), basename: undefined, previous };
      previous = await playFlow(flow, context, {
        roles: target.scheme.roles,
        cast: { own: roles, other: hello.roles },
        handler,
      });
      send({ type: "done", phase: name });
      await take();
    }
    send({ type: "end" });
  } catch {
    // However it ends, only the other side is judged.
  } finally {
    peer.close();
    await side.close();
  }
}

test.each(["ecc-daa/bn-p256", "daa-opt/bn-p256", "v-ldaa/toy", "schnorr", "glp", "cve-sig/toy"])(
  "%s: no peer gets round a side's own settings, or is accepted without a proof",
  { timeout: 900_000 },
  async (name) => {
    const target = resolveTarget(name);
    const world = await makeWorld(target);
    const names = target.phases.map((phase) => phase.name);
    const proof = target.phases.filter(({ repeats }) => repeats).map((phase) => phase.name);
    const [first, once] = [names[0], names.filter((phase) => phase === "join")];
    // Lists at random would seldom be agreed on, so half are ones that an honest side has.
    const phaseLists = fc.oneof(
      fc.subarray(names, { minLength: 1 }),
      fc.constantFrom([first], [first, ...once], proof, [first, ...proof], [first, ...once, ...proof]),
    );
    const scenarios = fc.record({
      as: fc.constantFrom(...Object.keys(world.met)),
      age: fc.constantFrom("fresh", "met", "met"),
      serves: fc.boolean(),
      named: fc.option(phaseLists, { freq: 2, nil: undefined }).map((list) => (list?.length % 2 ? list : undefined)),
      peerAge: fc.constantFrom("fresh", "met", "met"),
      absent: fc.oneof(fc.constant([]), fc.subarray([...target.scheme.roles])),
      phases: phaseLists,
      follows: fc.boolean(),
      frames: fc.oneof(fc.constant(-1), fc.nat(8)),
    });

    const { step } = Instance.prototype;
    const passed = [];
    const spy = vi.spyOn(Instance.prototype, "step").mockImplementation(async function (called, ...rest) {
      const report = await step.call(this, called, ...rest);
      if (report.outcome.accepted) passed.push(called);
      return report;
    });
    const seen = { proved: 0, shown: 0 };

    const property = fc.asyncProperty(scenarios, async ({ as, age, serves, named, peerAge, absent, ...conduct }) => {
      const own = as.split(",");
      const roles = target.scheme.roles.filter((role) => !own.includes(role) && !absent.includes(role));
      fc.pre(roles.length > 0);
      const isProver = PROVERS.includes(own[0]);
      const party = await openParty(undefined, undefined, undefined, {
        state: storeOver(new Map(world[age][as])),
        workers: 0,
      });
      const before = { keyId: party.keyId, members: await settled(party.members()) };
      const sent = [];
      const options = { ...PATIENT, phases: named, onMessage: (each) => own.includes(each.from) && sent.push(each) };
      const states = Object.entries(world[peerAge]).filter(
        ([cast]) => cast !== "issuer,verifier" && cast.split(",").some((role) => roles.includes(role)),
      );

      passed.length = 0;
      const { port1, port2 } = new MessageChannel();
      const isServer = serves && !isProver;
      const [result] = await Promise.all([
        settled(isServer ? party.server(options).accept(port1) : party.play(port1, options)),
        lawlessPeer(
          port2,
          target,
          states.map(([, state]) => state),
          { roles, ...conduct },
        ),
      ]);
      const after = { keyId: party.keyId, members: await settled(party.members()) };
      await party.close();
      if (result instanceof Error) expect(result.name).toBe("AttestlabError");

      // Rule 1: it plays and reveals only what its own settings allow.
      const hasJoined = age === "met" && once.length > 0;
      const byDefault = !isProver
        ? [first, ...once, ...proof]
        : once.length === 0
          ? [first, ...proof]
          : hasJoined
            ? proof
            : [first, ...once];
      const played = [...sent.map(({ phase }) => phase), ...(result.phases ?? [])];
      expect(played.filter((phase) => !(named ?? byDefault).includes(phase))).toEqual([]);
      if (named && !isServer && result.phases) expect(result.phases).toEqual(named);
      if (isProver && sent.some(({ phase }) => proof.includes(phase))) {
        seen.shown++;
        // The earlier verifier's certificate was made under a basename, and this run has none.
        if (result.phases) expect(result.phases).toContain(proof[0]);
        expect(sent.filter(({ bytes }) => Buffer.from(bytes).includes("earlier"))).toEqual([]);
      }

      // Rule 1: it comes to trust only whom its own settings let in.
      const hasProved = passed.some((each) => VERDICT_STEPS.includes(each));
      const namedFirst = !isServer && named?.includes(first);
      if (as === "verifier" && after.keyId !== before.keyId) expect([namedFirst, roles]).toEqual([true, ["issuer"]]);
      if (as === "reader" && after.keyId !== before.keyId) expect(!isServer && (hasProved || namedFirst)).toBe(true);
      if (!isProver && (isServer || before.members.length > 0))
        expect(after.members.length).toBe(before.members.length);
      if (before.keyId) expect(after.keyId).toBe(before.keyId);

      // Rule 2: facing a prover, it accepts only after its own check, or in a run that it named itself.
      if (isProver || !result.accepted) return;
      const hasChecked = hasProved || (own.includes("issuer") && passed.includes("issue"));
      if (result.proved) expect(hasChecked).toBe(true);
      if (hasChecked) seen.proved++;
      else if (roles.some((role) => PROVERS.includes(role))) expect(result.phases).toEqual(named);
    });
    await fc.assert(property, { seed: 18, numRuns: RUNS }).finally(() => spy.mockRestore());
    expect(Math.min(seen.proved, seen.shown), "honest runs are among the cases").toBeGreaterThan(0);
  },
);
