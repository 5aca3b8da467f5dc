// What a run's secrets are, the forms that they could take, and where to look for them.
import { Worker } from "node:worker_threads";
import { onTestFinished, vi } from "vitest";
import { localInputs } from "../../dist/schemes/shared/local-inputs.js";
import { Core } from "../../dist/wasm/bindings/core.js";
import { castRoles, programOf, setupOf } from "../../dist/workers/cast.js";
import { recordRun } from "../../dist/workers/transcript.js";
import { pack } from "./v-ldaa-model.ts";

/** As the core may hold it or write it. */
function formsOf(value) {
  if (typeof value === "string") return [Buffer.from(value, "hex"), Buffer.from(value, "hex").reverse()];
  const numbers = (Array.isArray(value[0]) ? value[0] : value).map(BigInt);
  const fits = (width) => numbers.every((number) => number >= -(2 ** (width - 1)) && number < 2 ** width);
  return [1, 2, 8, 16, 32, 64].filter(fits).map((width) => Buffer.from(pack(numbers, width)));
}

/** A core, and a view of its linear memory as it is now. */
export async function openedCore(target) {
  const instantiate = vi.spyOn(WebAssembly, "instantiate");
  const core = await Core.start(await programOf(target, "simd"));
  const { exports } = await instantiate.mock.results[0].value;
  instantiate.mockRestore();
  return { core, stackBytes: exports.zk_stack_pointer(), memory: () => Buffer.from(exports.memory.buffer) };
}

/** Plays a seeded run with each role in its own instance. `before(party, step)` is called ahead of each step. */
export async function playApart(target, seed, { before = () => {}, ...options } = {}) {
  const parties = {};
  for (const setup of Object.values(castRoles(target, seed, (each) => each))) {
    const opened = await openedCore(target);
    const blank = Buffer.from(opened.memory());
    parties[setup.role] = {
      ...opened,
      setup,
      blank,
      slot: opened.core.create(setupOf(target, setup.role, seed, true)),
    };
  }
  const players = castRoles(target, seed, ({ role }) => ({
    call(step, inputs) {
      before(parties[role], step);
      return parties[role].core.step(parties[role].slot, step, inputs);
    },
  }));
  return { parties, transcript: await recordRun(target, players, localInputs({}), options) };
}

/** Each has a label, a role and its forms. A card's saved state is the seed of its key. */
export function secretsOf({ scheme }, { parties, transcript }) {
  const named = Object.entries(scheme.guide.secrets).flatMap(([role, names]) =>
    names.flatMap((name) => {
      const values = transcript.steps.filter((step) => step.role === role).flatMap(({ values = [] }) => values);
      const shown = values.filter((each) => each.name === name);
      // Which role holds a secret may depend on the form.
      const isShown = transcript.steps.some(({ values = [] }) => values.some((each) => each.name === name));
      if (!isShown) throw new Error(`No role shows the secret ${name}.`);
      return shown.map(({ value }) => ({ label: `${name} of the ${role}`, role, forms: formsOf(value) }));
    }),
  );
  const seeds = Object.values(parties).map(({ setup: { role, seed } }) => ({
    label: `seed of the ${role}`,
    role,
    forms: [Buffer.from(seed)],
  }));
  const { card } = parties;
  const keySeed = card
    ? [{ label: "state of the card", role: "card", forms: [Buffer.from(card.core.save(card.slot))] }]
    : [];
  return [...named, ...seeds, ...keySeed];
}

/** The labels of the secrets that are in these bytes. */
export const secretsIn = (bytes, secrets) => [
  ...new Set(secrets.filter(({ forms }) => forms.some((form) => bytes.includes(form))).map(({ label }) => label)),
];

/** All that a value holds, as bytes: the whole buffer behind each view, and texts also as the hex or base 64 they may be. */
export function contentOf(value, seen = new Set()) {
  if (ArrayBuffer.isView(value)) return Buffer.from(value.buffer);
  if (value instanceof ArrayBuffer) return Buffer.from(value);
  if (typeof value === "string") {
    const hexRuns = (value.match(/[0-9a-f]{16,}/gi) ?? []).map((run) => Buffer.from(run, "hex"));
    const base64Runs = (value.match(/[\w+/]{16,}/g) ?? []).map((run) => Buffer.from(run, "base64"));
    return Buffer.concat([Buffer.from(value), ...hexRuns, ...base64Runs]);
  }
  if (typeof value !== "object" || value === null || seen.has(value)) return Buffer.alloc(0);
  seen.add(value);
  if (Array.isArray(value) && value.every(Number.isInteger))
    return Buffer.concat([Buffer.from(value), pack(value, 64)]);
  return Buffer.concat(Reflect.ownKeys(value).map((key) => contentOf(value[key], seen)));
}

/** Returns a list that gathers every message from a worker, until the test ends. */
export function overhearWorkers() {
  const heard = [];
  const { emit } = Worker.prototype;
  const spy = vi.spyOn(Worker.prototype, "emit").mockImplementation(function (event, ...values) {
    if (event === "message" || event === "error") heard.push(values);
    return emit.call(this, event, ...values);
  });
  onTestFinished(() => spy.mockRestore());
  return heard;
}
