// What the fuzzer starts from: the calls that the tests give to real roles, honest and forged.
// wasm/native/fuzz/calls.h and recording.h describe the bytes.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fromRoot } from "../lib/paths.mjs";
import { runWatched } from "../test/watched.mjs";

/**
 * @typedef {{ operation: string, status: number, items: Uint8Array[], ms: number }} Call `ms` counts from the role's start.
 * @typedef {{ module: string, calls: Call[] }} Role
 * @typedef {{ kind: string, essential: boolean, role: Role, index: number, ms: number }} Offer A way to one kind of call.
 */

/** Between them, these reach every module. The rest of the suite adds time and no new kind of call. */
const RECORDED_TESTS = [
  "tests/wasm/",
  "tests/schemes/",
  "tests/plugins/primitives",
  "tests/lessons/broken-roles",
  "tests/lessons/by-hand",
  "tests/conformance/names",
];
const NEEDLESS_TESTS = ["bbs-vectors", "guides", "plain-twins", "signer-vectors", "soundness", "targets"];

// These times are in WebAssembly. The target plays the recording at every start, some twenty times slower.
const MOST_MS_OF_ESSENTIAL_CALL = 1500;
const MOST_MS_OF_OTHER_CALLS = 400;
const MOST_MOMENTS = 500;

const NOTE_MOMENT = 0x80;

/** @type {(module: string, ...parts: string[]) => string} */
export const fuzzPath = (module, ...parts) => fromRoot("build/fuzz", module, ...parts);

/** @type {(value: number, bytes: number) => Buffer} */
function littleEndian(value, bytes) {
  const encoded = Buffer.alloc(bytes);
  encoded.writeUIntLE(value, 0, bytes);
  return encoded;
}

/** @type {(call: Pick<Call, "operation" | "items">, note: number) => Buffer} */
export function frameCall({ operation, items }, note) {
  const request = Buffer.concat(items.flatMap((item) => [littleEndian(item.length, 4), item]));
  return Buffer.concat([Buffer.from(operation), Buffer.of(note), littleEndian(request.length, 4), request]);
}

/** Chooses every essential kind of call, and then other sets and sizes while they are cheap. @type {(offers: Offer[]) => Map<Role, Set<number>>} */
function chooseMoments(offers) {
  const byCost = offers.toSorted((a, b) => b.ms - a.ms);
  const cheapest = [...new Map(byCost.map((offer) => [offer.kind, offer])).values()].sort((a, b) => a.ms - b.ms);
  /** @type {Map<Role, Set<number>>} */
  const chosen = new Map();
  /** A role's first two moments are those before and after it is created. @type {(offer: Offer) => unknown} */
  const choose = ({ role, index }) => chosen.set(role, (chosen.get(role) ?? new Set([0, 1])).add(index));
  cheapest.filter(({ essential, ms }) => essential && ms <= MOST_MS_OF_ESSENTIAL_CALL).forEach(choose);

  let spentMs = 0;
  for (const offer of cheapest.filter(({ essential }) => !essential)) {
    const moments = [...chosen.values()].reduce((sum, { size }) => sum + size, 0);
    const paidMs = offer.role.calls[Math.max(...(chosen.get(offer.role) ?? []))]?.ms ?? 0;
    const extraMs = Math.max(offer.ms - paidMs, 0);
    if (moments >= MOST_MOMENTS || spentMs + extraMs > MOST_MS_OF_OTHER_CALLS) continue;
    spentMs += extraMs;
    choose(offer);
  }
  return chosen;
}

/**
 * Writes the recording, and a seed with the real call for each moment. The corpus refers to moments by number, so it goes.
 * @type {(folder: string, chosen: Map<Role, Set<number>>) => void}
 */
export function writeSeeds(folder, chosen) {
  const played = [...chosen].flatMap(([{ calls }, moments]) =>
    calls.slice(0, Math.max(...moments) + 1).map((call, index) => ({ call, isMoment: moments.has(index) })),
  );
  rmSync(join(folder, "corpus"), { recursive: true, force: true });
  mkdirSync(join(folder, "corpus"), { recursive: true });
  for (const [moment, { call }] of played.filter(({ isMoment }) => isMoment).entries()) {
    const input = Buffer.concat([littleEndian(moment, 2), Buffer.of(0), frameCall(call, 0)]);
    writeFileSync(join(folder, "corpus", `seed-${moment}`), input);
  }
  const framed = played.map(({ call, isMoment }) => frameCall(call, call.status + (isMoment ? NOTE_MOMENT : 0)));
  writeFileSync(join(folder, "recording"), Buffer.concat(framed));
}

/** @type {(modules: string[]) => Promise<void>} */
export async function recordSeeds(modules) {
  console.error("Recording the calls that the tests make. This takes a few minutes, and happens once.");
  const exclude = NEEDLESS_TESTS.map((name) => `**/${name}.test.ts`);
  const { passed, notes } = await runWatched(RECORDED_TESTS, { setupFiles: ["tests/support/recorder.ts"], exclude });
  if (!passed) console.error("Some tests failed, so the seeds may reach less far.");
  /** @type {Offer[]} */
  const offers = notes.flat();
  for (const module of modules) {
    const own = offers.filter(({ role }) => role.module === module);
    if (own.length > 0) writeSeeds(fuzzPath(module), chooseMoments(own));
  }
}
