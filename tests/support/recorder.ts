// A set-up file for `npm run fuzz`. It notes the calls that the tests give to real roles, and keeps the cheapest way
// to each kind of call. scripts/fuzz/seeds.mjs chooses among those.
import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { serialize } from "node:v8";
import { afterAll } from "vitest";
import { Core, MISUSE_CODES } from "../../dist/wasm/bindings/core.js";
import { tableOf } from "../../dist/wasm/bindings/loader.js";
import { text } from "./bytes.ts";
import { shippedNameOf } from "./shipped.ts";

const MOST_CALLS_OF_A_ROLE = 300;
const MOST_BYTES_OF_A_CALL = 1024 * 1024;

/** Long inputs slow the fuzzer down too. */
const MS_PER_BYTE = 1e-5;

const modules = new WeakMap();
const roles = new WeakMap();
const ownLists = new WeakSet();
const cheapest = new Map();

function offer(role, kind, essential) {
  const key = `${role.module} ${kind}`;
  if (cheapest.get(key)?.ms <= role.ms) return;
  cheapest.set(key, { kind, essential, role, index: role.calls.length - 1, ms: role.ms });
}

const statusOf = (error) => Number(Object.keys(MISUSE_CODES).find((status) => MISUSE_CODES[status] === error.code));

function endingOf(reply) {
  const { accepted = true, name = "", failedCheck, fields = [] } = reply?.outcome ?? {};
  return accepted ? { status: 0, name, shape: fields.at(-1)?.end } : { status: 1, name: failedCheck };
}

function note(role, operation, label, items, make) {
  if (!role?.module || role.isCut) return make();
  const start = performance.now();
  const keep = ({ status, name, shape }) => {
    const lengths = items.map(({ length }) => length);
    const bytes = lengths.reduce((sum, length) => sum + length, 0);
    role.isCut = !(status <= 5) || bytes > MOST_BYTES_OF_A_CALL || role.calls.length === MOST_CALLS_OF_A_ROLE;
    if (role.isCut) return;
    role.ms += performance.now() - start + bytes * MS_PER_BYTE;
    role.calls.push({ operation, status, ms: role.ms, items: items.map((item) => new Uint8Array(item)) });
    const kind = `${role.name} ${label} ${items.length} ${name}`;
    offer(role, kind, true);
    if (status === 0) offer(role, `${kind} ${role.params} ${lengths} ${shape}`, false);
  };
  try {
    const reply = make();
    keep(endingOf(reply));
    return reply;
  } catch (error) {
    keep({ status: statusOf(error), name: String(error.message).replaceAll(/\d+/g, "") });
    throw error;
  }
}

const { start } = Core;
const { create, step, load } = Core.prototype;

Core.start = async (module) => {
  const core = await start(module);
  modules.set(core, { name: shippedNameOf(module), table: tableOf(module) });
  return core;
};

Object.assign(Core.prototype, {
  create(setup) {
    const { name, table } = modules.get(this);
    const { params, seed, coins = new Uint8Array() } = setup;
    const role = { module: name, name: setup.role, params, calls: [], ms: 0 };
    const items = [text(setup.role), text(params), seed, coins, ...(table ? [table] : [])];
    // A replay has the seed alone, so no fresh randomness may be stirred in.
    const slot = note(role, "c", "create", items, () => create.call(this, { ...setup, isUnseeded: false }));
    roles.set(slot, role);
    ownLists.add(slot.lists);
    return slot;
  },
  step(slot, name, inputs) {
    // A list that was handed over outside any call would be missing in a replay.
    if (!ownLists.has(slot.lists)) roles.delete(slot);
    return note(roles.get(slot), "s", name, [text(name), ...inputs], () => step.call(this, slot, name, inputs));
  },
  load(slot, state) {
    return note(roles.get(slot), "l", "load", [state], () => load.call(this, slot, state));
  },
});

afterAll(() => writeFileSync(join(process.env.ATTESTLAB_NOTES, randomUUID()), serialize([...cheapest.values()])));
