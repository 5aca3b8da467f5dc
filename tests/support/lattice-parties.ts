// A card and a reader of a lattice scheme, stepped by hand.
import { resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { setupOf } from "../../dist/workers/cast.js";
import { moduleNameOf, RecordedCore } from "./builds.ts";

export const EMPTY = new Uint8Array();

export const coreFor = (name, build) => RecordedCore.open(moduleNameOf(resolveTarget(name)), build);

/** For thousands of steps, which need no native replay. */
export const unrecorded = ({ core }) => ({
  player(setup) {
    const slot = core.create(setup);
    return { call: (step, inputs) => core.step(slot, step, inputs), stop: () => core.destroy(slot) };
  },
});

/** A role as a function of a step and its inputs. With `inspect`, an outcome has the step's values as `shown`. */
export function party(recorded, name, role, { seed = "test", coins = EMPTY, inspect = false } = {}) {
  const setup = setupOf(resolveTarget(name), role, seed, inspect);
  const player = recorded.player({ ...setup, coins });
  function play(step, ...inputs) {
    const bytes = inputs.map((input) => input.bytes ?? input);
    const { outcome, values = [] } = player.call(step, bytes);
    return inspect
      ? { ...outcome, shown: Object.fromEntries(values.map(({ name, value }) => [name, value])) }
      : outcome;
  }
  return Object.assign(play, { stop: player.stop });
}

export function pair(recorded, name, { readerCoins, ...options } = {}) {
  const card = party(recorded, name, "card", options);
  const reader = party(recorded, name, "reader", { ...options, coins: readerCoins });
  const key = card("generateKey");
  reader("trust", key);
  return { card, reader, key, fivePass: name.startsWith("dousti-jalili") };
}

/** The messages from a commitment to its response or abort. */
export function attempt({ card, reader, fivePass }, commitment) {
  const messages = [commitment, reader("challenge", commitment)];
  if (fivePass) {
    messages.push(card("answer", messages.at(-1)));
    messages.push(reader("disclose", messages.at(-1)));
  }
  return [...messages, card("respond", messages.at(-1))];
}

export function identify(parties) {
  const { card, reader } = parties;
  const attempts = [attempt(parties, card("commit"))];
  while (attempts.at(-1).at(-1).name === "abort") {
    const retry = reader("retry", attempts.at(-1).at(-1));
    if (!retry.accepted) return { attempts, verdict: retry };
    attempts.push(attempt(parties, card("recommit", retry)));
  }
  return { attempts, verdict: reader("finish", attempts.at(-1).at(-1)) };
}
