// Two copies of a running role, as after restoring a virtual machine, must not share their coins or a nonce.
import * as eccDaa from "attestlab/ecc-daa";
import { afterEach, expect, test, vi } from "vitest";
import { SCHEMES, SCRIPTED } from "../../dist/schemes/catalog/list.js";
import { makeTarget, quickestSetOf } from "../../dist/schemes/catalog/targets.js";
import { localInputs } from "../../dist/schemes/shared/local-inputs.js";
import { LocalRole } from "../../dist/wasm/bindings/local-role.js";
import { unwrapState, wrapState } from "../../dist/wasm/bindings/saved-state.js";
import { castRoles, startEngine } from "../../dist/workers/cast.js";
import { Conductor } from "../../dist/workers/conductor.js";
import { hex, join } from "../support/bytes.ts";
import { caught } from "../support/play.ts";
import { seededRandom } from "../support/sides.ts";

afterEach(() => vi.restoreAllMocks());

/**
 * Plays a run in which the system's randomness repeats itself, except for what `role` draws once `isCopied` holds. Two
 * such runs are two copies of that role, made at that moment.
 */
async function playCopy(target, role, isCopied) {
  const [real, repeated] = [crypto.getRandomValues.bind(crypto), seededRandom(1)];
  const messages = [];
  let [phase, stepping] = [];
  const source = vi.spyOn(crypto, "getRandomValues").mockImplementation((bytes) => {
    bytes.forEach((_, at) => (bytes[at] = 256 * repeated()));
    return stepping === role && isCopied(phase, messages) ? real(bytes) : bytes;
  });
  const players = {};
  for (const setup of Object.values(castRoles(target, undefined, (own) => own))) {
    const player = new LocalRole(await startEngine(target, "simd"), setup);
    players[setup.role] = { call: (...call) => ((stepping = setup.role), player.call(...call)) };
  }
  const conductor = new Conductor(players, localInputs({}), {
    tamper: (message) => void messages.push({ ...message, phase }),
  });
  for (phase of target.phases.filter(({ onRequest }) => !onRequest)) await conductor.play([phase]);
  source.mockRestore();
  return messages.filter((message) => message.from === role && message.phase.repeats);
}

const digestOf = (messages) => messages.map(({ bytes }) => hex(bytes)).join();

test.each([...SCHEMES, ...SCRIPTED].filter(({ binding }) => binding.scheme !== "rsa-daa"))(
  "$binding.scheme: copies of its prover go different ways",
  async (scheme) => {
    const target = makeTarget(scheme, { set: quickestSetOf(scheme), options: [] });
    const prove = async (isCopied) => digestOf(await playCopy(target, scheme.roles[0], isCopied));
    await prove(() => false); // a library may draw for itself when it is first used
    expect(await prove(() => false)).toBe(await prove(() => false));
    expect(await prove(({ repeats }) => repeats)).not.toBe(await prove(({ repeats }) => repeats));
  },
);

test("copies of a card that has just aborted open different attempts", async () => {
  const scheme = SCHEMES.find(({ binding }) => binding.scheme === "glp");
  const target = makeTarget(scheme, { set: quickestSetOf(scheme), options: [] });
  const hasAborted = (_, messages) => messages.some(({ name }) => name === "abort");
  const [first, second] = [await playCopy(target, "card", hasAborted), await playCopy(target, "card", hasAborted)];
  expect(first.slice(0, 3).map(({ name }) => name)).toEqual(["commitment", "abort", "commitment"]);
  expect([0, 2].map((at) => digestOf([first[at]]) === digestOf([second[at]]))).toEqual([true, false]);
});

test("a verifier's saved state holds no nonce, and one that an earlier state holds is not used", async () => {
  const { Issuer, Verifier } = eccDaa;
  const [issuer, verifier] = [await Issuer.create(), await Verifier.create()];
  verifier.trust(issuer.generateKey());
  const before = verifier.save();
  const nonce = verifier.challenge().bytes;
  expect(verifier.save()).toEqual(before);

  const { owner, state } = unwrapState(before);
  const withNonce = join(state.subarray(0, -5), Uint8Array.of(1), nonce, state.subarray(-4));
  const loaded = await Verifier.load(wrapState(owner, withNonce));
  expect(caught(() => loaded.verify(new Uint8Array(), "")).message).toContain("no unused nonce");
});
