// Any sequence of the operator's jobs, some of whose writes fail: what was saved opens, and holds what a model says.
import { createHash } from "node:crypto";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { openStateFile, Party } from "attestlab/play";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { randomLeaks, strangersKeys } from "../../scripts/play/strangers.mjs";
import { LONG } from "../support/builds.ts";
import { scratchFolder } from "../support/child.ts";
import { meet, openParty, PATIENT, settled } from "../support/sides.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

const POOL = 600;
const QUIET = { onWarning() {}, workers: 0 };
const idOf = ({ hex }) => createHash("sha3-256").update(hex, "hex").digest("hex");

const jobs = fc.record({
  kind: fc.constantFrom("admit", "admit", "revoke", "revoke", "remove-keys", "remove-leaks", "join", "restart"),
  start: fc.nat(POOL - 1),
  count: fc.oneof(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: POOL })),
  isSpoilt: fc.nat(7).map((draw) => draw === 0),
  isDiskFull: fc.nat(5).map((draw) => draw === 0),
});

const jobOf = (kind, start, count, isDiskFull = false) => ({ kind, start, count, isSpoilt: false, isDiskFull });

/** A job that failed must not change the order of a list, in memory or on disk. */
const examples = [
  [[jobOf("revoke", 1, 1, true), jobOf("revoke", 0, 2)]],
  [[jobOf("revoke", 0, 3), jobOf("remove-leaks", 0, 1, true), jobOf("revoke", 3, 1)]],
];

test.each(["ecc-daa/bn-p256", "daa-opt/bn-p256", "v-ldaa/toy"])("%s", { timeout: 900_000 }, async (target) => {
  const keys = await strangersKeys((await openParty(target, "tpm,host")).exportKey(), POOL);
  const leaks = await randomLeaks(target, POOL);

  const property = fc.asyncProperty(fc.array(jobs, { minLength: 4, maxLength: 12 }), async (sequence) => {
    const path = join(mkdtempSync(join(scratch.path, "party")), "state");
    let isDiskFull = false;
    async function open() {
      const file = await openStateFile(path);
      const write = (...args) => (isDiskFull ? Promise.reject(new Error("The disk is full.")) : file.write(...args));
      const state = { name: path, read: () => file.read(), write, close: () => file.close() };
      return Party.open(target, { as: "issuer,verifier", state, ...QUIET });
    }
    let party = await open();
    const model = { members: new Map(), revoked: new Map() };

    for (const job of sequence) {
      const [someKeys, entries] = [keys, leaks].map((all) => all.slice(job.start, job.start + job.count));
      const list = {
        ...party.revocationList(),
        entries: job.isSpoilt ? [...entries, { ...entries[0], parts: ["00"] }] : entries,
      };
      const ids = someKeys.map(idOf);
      isDiskFull = job.isDiskFull && job.kind !== "restart";
      const succeeds = async (call) =>
        [await settled(call)].every((end) => !(end instanceof Error) && end.accepted !== false);

      if (job.kind === "admit" && (await succeeds(party.admitAll(someKeys)))) {
        for (const id of ids) model.members.set(id, model.members.get(id) ?? false);
      } else if (job.kind === "revoke" && (await succeeds(party.revoke(list)))) {
        expect(job.isSpoilt).toBe(false);
        for (const entry of entries) model.revoked.set(entry.parts[0], entry);
      } else if (job.kind === "remove-keys") {
        const named = job.isSpoilt ? ids : ids.filter((id) => model.members.has(id));
        if (await succeeds(party.remove(named))) for (const id of named) expect(model.members.delete(id)).toBe(true);
      } else if (job.kind === "remove-leaks" && (await succeeds(party.remove(list)))) {
        for (const entry of entries) model.revoked.delete(entry.parts[0]);
      } else if (job.kind === "join") {
        const platform = await Party.open(target, { as: "tpm,host", ...QUIET });
        const [served] = await meet(party.server({ ...PATIENT, admitAnyone: true }), platform);
        expect(served.accepted === true).toBe(!isDiskFull);
        if (served.accepted) model.members.set(idOf(platform.exportKey()), true);
        await platform.close();
      } else if (job.kind === "restart") {
        await party.close();
        party = await open();
      }
      isDiskFull = false;

      const saved = await Party.open(undefined, { state: await openStateFile(path, { readOnly: true }), ...QUIET });
      for (const each of [party, saved]) {
        expect(await each.members()).toEqual([...model.members].map(([id, joined]) => ({ id, joined })));
        expect(each.revocationList().entries).toEqual([...model.revoked.values()]);
      }
      await saved.close();
    }
    await party.close();
  });
  await fc.assert(property, { seed: 18, examples, numRuns: LONG ? 200 : 10 });
});
