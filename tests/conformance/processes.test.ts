/** @module-tag full */
// Conformance: every listed scheme between two processes, and through restarts from state files.
import { copyFileSync, mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { SCHEMES, SCRIPTED } from "../../dist/schemes/catalog/list.js";
import { makeTarget, quickestSetOf } from "../../dist/schemes/catalog/targets.js";
import { PLAIN_TWINS } from "../../dist/schemes/codes/definition.js";
import { LONG } from "../support/builds.ts";
import { cli, scratchFolder } from "../support/child.ts";
import {
  choppingRelay,
  meet,
  mismatch,
  openParty,
  readFrames,
  SERVING,
  spareThePrimeSearch,
  startListening,
} from "../support/sides.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);
spareThePrimeSearch();

/** Enough for every kind of message. Each costs several turns of the relay. */
const ROUNDS = LONG ? undefined : 6;

/** The twins in plain TypeScript have the flows of their originals. */
const schemes = [
  ...SCHEMES,
  ...SCRIPTED.filter(({ binding }) => LONG || !PLAIN_TWINS.some((twin) => twin.binding === binding)),
];

describe.each(schemes.map((scheme, index) => ({ scheme, index })))("$scheme.binding.scheme", ({ scheme, index }) => {
  const target = makeTarget(scheme, { set: quickestSetOf(scheme), options: [] });
  // A phase on request needs an operator's order, and has its test in tests/play/operator.test.ts.
  const phases = target.phases.filter(({ onRequest }) => !onRequest).map(({ name }) => name);
  const rounds = scheme.binding.settings?.some(({ name }) => name === "rounds") ? ROUNDS : undefined;
  const roles = {
    server: scheme.roles.filter((role) => SERVING.includes(role)),
    client: scheme.roles.filter((role) => !SERVING.includes(role)),
  };

  let prepared;
  let copies = 0;

  /** New state files for both sides. Their keys are made once, since a search for primes is slow. */
  async function stateFiles() {
    const [origin, folder] = [0, ++copies].map((copy) => join(scratch.path, `${scheme.binding.scheme} ${copy}`));
    prepared ??= (async () => {
      mkdirSync(origin);
      for (const side in roles)
        await (await openParty(target.name, roles[side], join(origin, side), { rounds })).close();
    })();
    await prepared;
    mkdirSync(folder);
    for (const side in roles) copyFileSync(join(origin, side), join(folder, side));
    return { server: join(folder, "server"), client: join(folder, "client") };
  }

  async function betweenProcesses(files, played) {
    const basename = scheme.inputs.includes("basename") ? ["--basename", "shop"] : [];
    const args = (side) => [
      target.name,
      "--as",
      roles[side].join(),
      "--state",
      files[side],
      "--phase",
      played.join(),
      ...basename,
    ];
    const server = await startListening([...args("server"), "--json"]);
    const relay = await choppingRelay(server.port, index + 1);
    const client = await cli("play", ...args("client"), "--json", "--connect", `${relay.port}`, "--timeout", "170");
    const results = [await server.ended, client].map((ended) => {
      expect(ended, ended.stderr).toMatchObject({ status: 0 });
      return JSON.parse(ended.stdout);
    });
    expect(results).toMatchObject([0, 1].map(() => ({ accepted: true, target: target.name, phases: played })));
    expect(results[0].messages).toEqual(results[1].messages);
    return { messages: results[0].messages, heard: relay.heard };
  }

  test("runs across processes, with its bytes split and joined anywhere, and nothing else on the wire", async () => {
    const { messages, heard } = await betweenProcesses(await stateFiles(), phases);
    expect(messages.map(({ name }) => name)).toContain("public-key");
    for (const [pieces, senders] of [
      [heard.fromClient, roles.client],
      [heard.fromServer, roles.server],
    ]) {
      const [hello, ...frames] = readFrames(pieces);
      const sent = messages.filter(({ from }) => senders.includes(from));
      expect(hello).toMatchObject({ type: 1, target: target.name, roles: senders });
      expect(sent.filter(({ to }) => senders.includes(to))).toEqual([]);
      expect(frames).toEqual([
        ...phases.flatMap((phase) => [
          ...sent
            .filter((message) => message.phase === phase)
            .map((message) => ({ ...message, phase: undefined, type: 2 })),
          { type: 3, phase },
        ]),
        { type: 7 },
      ]);
    }
  });

  test("its verifier or reader accepts no run that ends before the proof", async () => {
    const files = await stateFiles();
    const judge = roles.server.at(-1);
    const results = await meet(
      await openParty(target.name, judge, undefined, { rounds }),
      await openParty(undefined, undefined, files.client),
      {},
      { phases: phases[0] },
    );
    expect(results).toMatchObject(mismatch("would end before"));
  });

  test("completes when both sides restart between every two phases", async () => {
    const files = await stateFiles();
    // A nonce is answered once, so a phase that stands in for the verdict needs a new signature.
    const runs = phases.map((name, at) => (target.phases[at].alternative ? ["sign", name] : [name]));
    for (const run of runs) {
      if (LONG) {
        await betweenProcesses(files, run);
        continue;
      }
      const parties = [
        await openParty(undefined, undefined, files.server),
        await openParty(undefined, undefined, files.client),
      ];
      const expected = { accepted: true, phases: run };
      expect(await meet(...parties, { phases: run, basename: "shop" })).toMatchObject([expected, expected]);
      for (const party of parties) await party.close();
    }
    if (process.platform !== "win32") expect(statSync(files.server).mode & 0o777).toBe(0o600);
  });
});
