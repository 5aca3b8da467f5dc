// Brings the entries of a state of version 1 into today's layout. The store hears of it with the next write.
import { fromHex } from "../../common/bytes.js";
import { AttestlabError } from "../../common/errors.js";
import { checkEvidence } from "../operator/revocations.js";
import type { LoadedList, Written } from "../pool/instances.js";
import { MARK, type Entries } from "./memory.js";
import type { Evidence } from "./revocation-store.js";
import type { Side } from "./side.js";

function* recordsOf({ shape, records }: LoadedList): Generator<Written> {
  for (let at = 0; at < records.length; at += shape.recordBytes) {
    yield { shape, record: records.subarray(at, at + shape.recordBytes) };
  }
}

function readEvidence(stored: Uint8Array | undefined): Evidence {
  const { kind, parts } = JSON.parse(new TextDecoder().decode(stored)) as { kind: string; parts: string[] };
  return { kind, parts: parts.map(fromHex) };
}

/** Version 1 kept each list inside its role's state, and beside that the evidence for each revocation. */
async function moveLists(side: Side): Promise<void> {
  const { memory } = side;
  const evidence = Array.from(memory.group("revoked"), (id) => readEvidence(memory.get(`revoked/${id}`)));
  const checked = await checkEvidence(side, evidence);
  if (!Array.isArray(checked)) {
    throw new AttestlabError("BAD_STATE", `A revocation in the state fails the check "${checked.failedCheck}".`);
  }
  for (const each of checked) side.revocations.keep(each);
  memory.deleteGroup("revoked");

  for (const role of side.roles) {
    const instance = await side.role(role).start();
    if (instance.loaded.length === 0) continue;
    const ofIssuer = instance.loaded.splice(0).filter(({ shape }) => role === "issuer" && shape.name !== "rogues");
    for (const list of ofIssuer) side.lists.put(recordsOf(list));
    memory.set(`role/${role}`, await instance.save());
  }
}

export async function migrate(side: Side, entries: Entries): Promise<void> {
  const { memory } = side;
  // An empty entry marked a completed join, and now means a deleted one.
  for (const name of entries.keys()) if (name.startsWith("done/")) memory.set(name, MARK);
  // Half of an exchange was kept with no word of which verifier it was for.
  for (const group of ["left", "seen"]) memory.deleteGroup(group);
  if (side.target.scheme.operator) await moveLists(side);
  else if (side.roles.includes("issuer")) side.lists.noteAdmission(); // a plug-in's list cannot be seen from here
}
