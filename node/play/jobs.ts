// What the operator's commands do.
import { plural } from "../../bench/format.js";
import { resolveTarget } from "../../schemes/targets.js";
import type { Rejected } from "../../wasm/bindings/outcome.js";
import type { PartyKey } from "../../workers/play/documents.js";
import { Party } from "../../workers/play/party.js";
import type { JobFlags } from "../cli/operator.js";
import type { PartyFlags } from "../cli/play.js";
import { colours, EXIT, printable, printJson } from "../cli/terminal.js";
import { checkReadable } from "../files.js";
import { openStateFile } from "../state/state-file.js";
import { readUserFile } from "../user-files.js";
import { openParty } from "./command.js";
import { describeCheck, shortId } from "./describe.js";
import { ATTESTATION_FILE, checkOutputBesideState, KEY_FILE, REVOCATIONS_FILE, writeDocument } from "./documents.js";

/** Jobs that only read work while a server holds the file. */
async function withParty(flags: JobFlags, access: "read" | "write", work: (party: Party) => unknown): Promise<void> {
  checkReadable(flags.state);
  checkOutputBesideState(flags.out, flags.state);
  const state = await openStateFile(flags.state, { readOnly: access === "read" });
  const party = await Party.open(undefined, { state, onWarning: () => undefined });
  try {
    await work(party);
  } finally {
    await party.close();
  }
}

function print(flags: JobFlags, json: unknown, text: string): void {
  if (flags.json) printJson(json);
  else console.log(text);
}

function describeRejection(party: Party, what: string, { failedCheck }: Rejected): string {
  process.exitCode = EXIT.rejected;
  const explanation = resolveTarget(party.target).scheme.notes.checks[failedCheck];
  return `${colours.red("Rejected")} ${printable(what)}. ${describeCheck(failedCheck, explanation)}`;
}

export async function init(target: string, flags: PartyFlags & JobFlags): Promise<void> {
  checkOutputBesideState(flags.out, flags.state);
  const party = await openParty(target, flags);
  try {
    const lines = [`"${printable(flags.state)}" holds the ${party.roles.join(" and ")} of ${party.target}.`];
    if (flags.out !== undefined) {
      const key = party.exportKey();
      writeDocument(flags.out, key);
      lines.push(`Its ${key.name} is in "${printable(flags.out)}".`);
    }
    print(flags, { target: party.target, roles: party.roles, keyId: party.keyId }, lines.join("\n"));
  } finally {
    await party.close();
  }
}

export async function trust(path: string, flags: JobFlags, signal: AbortSignal): Promise<void> {
  const key = await readUserFile(KEY_FILE, path, signal);
  await withParty(flags, "write", async (party) => {
    const taken = await party.trust(key);
    print(flags, taken, taken.accepted ? `Pinned ${shortId(taken.id)}.` : describeRejection(party, `"${path}"`, taken));
  });
}

export async function admit(paths: string[], flags: JobFlags, signal: AbortSignal): Promise<void> {
  const keys: PartyKey[] = [];
  for (const path of paths) keys.push(await readUserFile(KEY_FILE, path, signal));
  await withParty(flags, "write", async (party) => {
    const results = await party.admitAll(keys);
    const lines = results.map((taken, at) =>
      taken.accepted ? `Admitted ${shortId(taken.id)}.` : describeRejection(party, `"${paths[at]}"`, taken),
    );
    print(flags, results, lines.join("\n"));
  });
}

export function members(flags: JobFlags): Promise<void> {
  return withParty(flags, "read", async (party) => {
    const all = await party.members();
    if (flags.json) return printJson(all);
    for (const { id, joined } of all) console.log(`${id}  ${joined ? "joined" : "admitted"}`);
    console.log(`${plural(all.length, "member")}, ${all.filter(({ joined }) => joined).length} joined.`);
  });
}

export async function link(paths: [string, string], flags: JobFlags, signal: AbortSignal): Promise<void> {
  const first = await readUserFile(ATTESTATION_FILE, paths[0], signal);
  const second = await readUserFile(ATTESTATION_FILE, paths[1], signal);
  await withParty(flags, "read", async (party) => {
    const result = await party.link(first, second);
    if (!result.accepted) return print(flags, result, describeRejection(party, "one of the two", result));
    process.exitCode = result.linked ? EXIT.yes : EXIT.rejected;
    print(flags, result, result.linked ? "Linked: one platform made both." : "Not linked: two platforms made them.");
  });
}

export function leak(flags: JobFlags & { out: string }): Promise<void> {
  return withParty(flags, "read", async (party) => {
    writeDocument(flags.out, await party.leak(), { secret: true });
    print(flags, { out: flags.out }, `The platform's secret key is in "${printable(flags.out)}".`);
  });
}

export async function revoke(path: string, flags: JobFlags, signal: AbortSignal): Promise<void> {
  const given = await (flags.signer
    ? readUserFile(ATTESTATION_FILE, path, signal)
    : readUserFile(REVOCATIONS_FILE, path, signal));
  await withParty(flags, "write", async (party) => {
    const result = await ("entries" in given ? party.revoke(given) : party.revokeSigner(given));
    if (!result.accepted) return print(flags, result, describeRejection(party, `"${path}"`, result));
    print(flags, result, `Added ${plural(result.added, "revocation")}. The list now has ${result.listed}.`);
  });
}

export function revocations(flags: JobFlags & { out: string }): Promise<void> {
  return withParty(flags, "read", (party) => {
    const list = party.revocationList();
    writeDocument(flags.out, list);
    const listed = list.entries.length;
    print(flags, { out: flags.out, listed }, `Wrote ${plural(listed, "revocation")} to "${printable(flags.out)}".`);
  });
}
