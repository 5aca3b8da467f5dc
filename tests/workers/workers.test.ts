import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { AttestlabError, run } from "attestlab";
import { afterEach, describe, expect, test, vi } from "vitest";
import { resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { castRoles } from "../../dist/workers/cast.js";
import { outline } from "../../dist/workers/outline.js";
import { WorkerPlayer } from "../../dist/workers/worker-player.js";
import { compiledModule, RecordedCore } from "../support/builds.ts";
import { counting } from "../support/bytes.ts";
import { caught, replacing } from "../support/play.ts";
import { HANGS, TRAPS } from "../support/tiny-wasm.ts";

const setups = castRoles(resolveTarget("stern"), "workers", (setup) => setup);
const players = [];

function cardWorker(module = compiledModule("stern"), script) {
  players.push(new WorkerPlayer(module, setups.card, script));
  return players.at(-1);
}

afterEach(() => {
  players.splice(0).forEach((player) => player.stop());
  vi.restoreAllMocks();
});

async function expectBothCallsToFail(player, code, meanwhile = async () => {}) {
  const settled = Promise.allSettled([player.call("generateKey", []), player.call("commit", [])]);
  await meanwhile();
  for (const { reason } of await settled) {
    expect(reason).toBeInstanceOf(AttestlabError);
    expect(reason).toMatchObject({ code, role: "card", message: expect.stringContaining("card") });
  }
  await expect(player.call("commit", [])).rejects.toMatchObject({ code });
  expect((await run("stern")).accepted).toBe(true);
}

describe("no call hangs", () => {
  test("a call made at once completes although loading is late", async () => {
    const card = cardWorker(sleep(300).then(() => compiledModule("stern")));
    const replies = await Promise.all([card.call("generateKey", []), card.call("commit", [])]);
    expect(replies.map(({ outcome }) => outcome.name)).toEqual(["public-key", "commitments"]);
  });

  test("a missing script", () =>
    expectBothCallsToFail(cardWorker(undefined, { file: "./missing.js", base: import.meta.url }), "WORKER_FAILED"));

  test("a module that does not load", () =>
    expectBothCallsToFail(cardWorker(Promise.reject(new Error("gone"))), "LOAD_FAILED"));

  test("a trap", () => expectBothCallsToFail(cardWorker(WebAssembly.compile(TRAPS)), "TRAPPED"));

  test.each([
    ["a step that never ends", () => WebAssembly.compile(HANGS)],
    ["a module that never arrives", () => new Promise(() => {})],
  ])("a cancel during %s", (_, module) => {
    const card = cardWorker(module());
    return expectBothCallsToFail(card, "CANCELLED", () => sleep(300).then(() => card.stop()));
  });

  test("a worker that is killed", () => {
    const posted = vi.spyOn(Worker.prototype, "postMessage");
    const card = cardWorker(WebAssembly.compile(HANGS));
    return expectBothCallsToFail(card, "WORKER_FAILED", () =>
      sleep(300).then(() => posted.mock.contexts[0].terminate()),
    );
  });

  test("an aborted run, before it starts or half way", async () => {
    await expect(run("ecc-daa", { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: "CANCELLED" });
    const controller = new AbortController();
    const onProgress = ({ phase }) => phase === "join" && controller.abort("enough");
    await expect(run("ecc-daa", { signal: controller.signal, onProgress })).rejects.toMatchObject({
      code: "CANCELLED",
      cause: "enough",
    });
  });
});

test("an error is the same in this thread and through a worker", async () => {
  const direct = (await RecordedCore.open("stern")).player(setups.card);
  const card = cardWorker();
  const describeError = (error) => [error.constructor, error.code, error.role, error.step, error.message];
  for (const [step, inputs] of [
    ["respond", [Uint8Array.of(0)]],
    ["respond", []],
    ["nothing", []],
  ]) {
    const remote = await card.call(step, inputs).catch((error) => error);
    expect(describeError(remote)).toEqual(describeError(caught(() => direct.call(step, inputs))));
    expect(remote).toMatchObject({ role: "card", step });
  }
  expect((await card.call("generateKey", [])).outcome.accepted).toBe(true);
});

test("a view sent to a worker is not detached, and its neighbours stay behind", async () => {
  const posted = vi.spyOn(Worker.prototype, "postMessage");
  const card = cardWorker();
  await card.call("generateKey", []);
  await card.call("commit", []);
  const buffer = counting(1000);
  const { outcome } = await card.call("respond", [buffer.subarray(2, 3)]);
  const [, [sent]] = posted.mock.lastCall[0].argumentList[1].value;
  expect([sent.buffer.byteLength, sent[0], buffer.length]).toEqual([1, 2, 1000]);
  expect(outcome.bytes.buffer.byteLength).toBe(outcome.bytes.length);
});

describe("a transcript", () => {
  test("times each step under its paper's name", async () => {
    const { steps } = await run("ecc-daa");
    const spans = steps.flatMap(({ phase, role, spans }) =>
      spans.map(({ name, ms }) => ({ label: `${phase} ${role} ${name}`, ms })),
    );
    expect(spans.every(({ ms }) => ms > 0)).toBe(true);
    expect(spans.map(({ label }) => label).filter((label) => !/^setup|Relay|Nonce/.test(label))).toEqual([
      "join issuer Issuer Request",
      "join tpm TPM Response",
      "join issuer Issuer Response",
      "join tpm TPM Open",
      "join host Host Verify",
      "join host Precomputation",
      "sign host Start Sign",
      "sign tpm TPM Sign",
      "verify verifier Verify",
    ]);
  });

  test("of a rejected run names the role and the check, and shows the bytes that arrived", async () => {
    const { accepted, rejection, messages } = await run("stern", { tamper: replacing(2, [1, 1]) });
    expect([accepted, rejection]).toEqual([
      false,
      { phase: "identify", role: "card", step: "respond", failedCheck: "length", explanation: expect.any(String) },
    ]);
    expect(messages.at(-1)).toMatchObject({
      hex: "0101",
      fields: [
        { name: "b", end: 1 },
        { name: "extra", end: 2 },
      ],
    });
  });

  test("is outlined with its rounds gathered and nothing lost", async () => {
    const transcript = await run("stern");
    const phases = outline(transcript);
    expect(phases[1].stretches.map(({ rounds }) => rounds.length)).toEqual([1, 1, 28, 1]);
    const entries = phases.flatMap(({ stretches }) => stretches.flatMap(({ rounds }) => rounds.flat()));
    expect(entries.flatMap(({ message }) => message ?? [])).toEqual(transcript.messages);
    expect(entries.flatMap(({ step }) => step ?? [])).toEqual(transcript.steps);
  });

  test("is fresh without a seed, and a seed's accents may be composed either way", async () => {
    const fingerprint = async (seed) => (await run("stern", { seed })).fingerprint;
    expect(await fingerprint()).not.toBe(await fingerprint());
    expect(await fingerprint("caf\u00e9")).toBe(await fingerprint("cafe\u0301"));
  });
});

test.each([
  [{ sead: "x" }, "BAD_ARGUMENT"],
  [{ message: 5 }, "BAD_ARGUMENT"],
  [{ message: new Uint8Array(2 ** 20 + 1) }, "LIMIT"],
])("run refuses the options of case %#", (options, code) =>
  expect(run("ecc-daa", options)).rejects.toMatchObject({ code }),
);

test("a long step reports its progress from its worker", async () => {
  const onStepProgress = vi.fn();
  await run("ecc-daa", { revoked: 600, onStepProgress });
  expect(onStepProgress.mock.calls).toEqual([256, 512].map((done) => ["verifier", done, 600]));
});

test("the longest message and basename go through", async () => {
  const longest = new Uint8Array(2 ** 20);
  expect((await run("ecc-daa+hardened", { message: longest, basename: longest })).accepted).toBe(true);
});
