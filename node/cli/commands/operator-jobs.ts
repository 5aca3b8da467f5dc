// What the operator's commands do.
import { existsSync } from "node:fs";
import { plural } from "../../../common/format.js";
import type { FileKind } from "../../../common/user-file.js";
import * as documents from "../../../parties/operator/documents.js";
import { isKeyId, type Removable } from "../../../parties/operator/removal.js";
import type { Party } from "../../../parties/party.js";
import { describeCheck } from "../../../report/tables/cells.js";
import { membersSheet, shortId } from "../../../report/tables/play.js";
import { readOwner, roundsOf } from "../../../parties/state/side.js";
import { withSettingsToKeep } from "../../../schemes/catalog/settings.js";
import { resolveTarget } from "../../../schemes/catalog/targets.js";
import { formatPcrValues } from "../../../schemes/shared/tpm2/pcr-file.js";
import type { Rejected } from "../../../wasm/bindings/outcome.js";
import { checkReadable, checkWritable, OWNER_ONLY, writeAtomically } from "../../files.js";
import { openStateFile } from "../../state/state-file.js";
import { readUserFile } from "../../user-files.js";
import { openParty } from "../open-party.js";
import { checkDocumentOutput, readRemovable, writeDocument } from "../party-files.js";
import type { PartyFlags } from "../party-flags.js";
import { printResult, type OutputFlags } from "../sheet-output.js";
import { colours, EXIT, printable, printOutcome } from "../terminal.js";
import { bootStateOptions, withTpmFlag } from "../tpm-flags.js";

export interface JobFlags {
  state: string;
  out?: string;
  signer?: boolean;
  json?: boolean;
}

/** Jobs that only read work while a server holds the file. */
async function withParty(
  flags: JobFlags,
  access: "read" | "write",
  signal: AbortSignal,
  work: (party: Party) => unknown,
): Promise<void> {
  checkReadable(flags.state);
  checkDocumentOutput(flags.out);
  const { party, showing } = await openParty(undefined, { state: flags.state, readOnly: access === "read" }, signal);
  try {
    await showing("Checking", async () => await work(party));
  } finally {
    await party.close();
  }
}

function describeRejection(party: Party, what: string, { failedCheck }: Rejected): string {
  process.exitCode = EXIT.rejected;
  const explanation = resolveTarget(party.target).scheme.notes.checks[failedCheck];
  return `${colours.red("Rejected")} ${printable(what)}. ${describeCheck(failedCheck, explanation)}`;
}

export type InitFlags = PartyFlags & JobFlags & { pcrsOut?: string };

function checkInitFlags({ out, tpm, pcrs, expect, pcrsOut }: InitFlags): void {
  checkDocumentOutput(out);
  if (pcrs !== undefined && (tpm ?? expect) === undefined)
    throw new Error("In init, --pcrs goes with --tpm or --expect.");
  if (pcrsOut === undefined) return;
  if (tpm === undefined || pcrs === undefined) throw new Error("--pcrs-out goes with --tpm and --pcrs.");
  checkWritable(pcrsOut);
}

/** A state keeps its first number of rounds. Whoever asks for more must not be left to think that it has them now. */
async function checkKeptRounds(flags: InitFlags): Promise<void> {
  if (!existsSync(flags.state) || (flags.rounds ?? flags.soundness) === undefined) return;
  const store = await openStateFile(flags.state, { readOnly: true });
  const owner = readOwner(await store.read(), store.name);
  await store.close();
  if (owner?.rounds && owner.rounds !== roundsOf(withSettingsToKeep(resolveTarget(owner.target), flags))) {
    throw new Error(
      `"${printable(flags.state)}" was made with ${plural(owner.rounds, "round")}, and keeps them. Ask for others in each play, or make a new state.`,
    );
  }
}

export async function init(target: string, flags: InitFlags, signal: AbortSignal): Promise<void> {
  checkInitFlags(flags);
  await checkKeptRounds(flags);
  const { pcrs, ...kept } = await bootStateOptions(flags, signal);
  await withTpmFlag(flags, [resolveTarget(target)], signal, async ({ standIn }) => {
    const values = pcrs && (await standIn?.readPcrs(pcrs));
    const { party } = await openParty(target, flags, signal, { ...kept, standIn });
    try {
      const lines = [`"${printable(flags.state)}" holds the ${party.roles.join(" and ")} of ${party.target}.`];
      if (standIn) lines.push(`The TPM is ${standIn.label}.`);
      if (kept.roots) lines.push("It takes only TPMs with a certificate from these roots.");
      if (kept.expectedPcrs)
        lines.push(`It takes only quotes of the registers ${Object.keys(kept.expectedPcrs).join(", ")}.`);
      if (flags.out !== undefined) {
        const key = party.exportKey();
        writeDocument(flags.out, key);
        lines.push(`Its ${key.name} is in "${printable(flags.out)}".`);
      }
      if (values && flags.pcrsOut !== undefined) writeAtomically(flags.pcrsOut, formatPcrValues(values));
      if (values) lines.push(formatPcrValues(values).trimEnd());
      const summary = { target: party.target, roles: party.roles, keyId: party.keyId };
      printOutcome(flags, { ...summary, ...(values && { quote: { pcrs, values } }) }, lines.join("\n"));
    } finally {
      await party.close();
    }
  });
}

export async function trust(path: string, flags: JobFlags, signal: AbortSignal): Promise<void> {
  const key = await readUserFile(documents.KEY_FILE, path, signal);
  await withParty(flags, "write", signal, async (party) => {
    const taken = await party.trust(key);
    printOutcome(
      flags,
      taken,
      taken.accepted ? `Pinned ${shortId(taken.id)}.` : describeRejection(party, `"${path}"`, taken),
    );
  });
}

export async function admit(paths: string[], flags: JobFlags, signal: AbortSignal): Promise<void> {
  const keys: documents.PartyKey[] = [];
  for (const path of paths) keys.push(await readUserFile(documents.KEY_FILE, path, signal));
  await withParty(flags, "write", signal, async (party) => {
    const results = await party.admitAll(keys);
    const lines = results.map((taken, at) =>
      taken.accepted ? `Admitted ${shortId(taken.id)}.` : describeRejection(party, `"${paths[at]}"`, taken),
    );
    printOutcome(flags, results, lines.join("\n"));
  });
}

export function members(flags: JobFlags & OutputFlags, signal: AbortSignal): Promise<void> {
  return withParty({ state: flags.state }, "read", signal, async (party) => {
    const all = await party.members();
    await printResult(flags, all, () => membersSheet(all));
  });
}

export async function link(firstPath: string, secondPath: string, flags: JobFlags, signal: AbortSignal): Promise<void> {
  const first = await readUserFile(documents.ATTESTATION_FILE, firstPath, signal);
  const second = await readUserFile(documents.ATTESTATION_FILE, secondPath, signal);
  await withParty(flags, "read", signal, async (party) => {
    const result = await party.link(first, second);
    if (!result.accepted) return printOutcome(flags, result, describeRejection(party, "one of the two", result));
    process.exitCode = result.linked ? EXIT.yes : EXIT.rejected;
    printOutcome(
      flags,
      result,
      result.linked ? "Linked: one platform made both." : "Not linked: two platforms made them.",
    );
  });
}

export function leak(flags: JobFlags & { out: string }, signal: AbortSignal): Promise<void> {
  return withParty(flags, "read", signal, async (party) => {
    writeDocument(flags.out, await party.leak(), OWNER_ONLY);
    printOutcome(flags, { out: flags.out }, `The platform's secret key is in "${printable(flags.out)}".`);
  });
}

export async function revoke(path: string, flags: JobFlags, signal: AbortSignal): Promise<void> {
  const kind: FileKind<documents.AttestationRecord | documents.RevocationList> = flags.signer
    ? documents.ATTESTATION_FILE
    : documents.REVOCATIONS_FILE;
  const given = await readUserFile(kind, path, signal);
  await withParty(flags, "write", signal, async (party) => {
    const result = await ("entries" in given ? party.revoke(given) : party.revokeSigner(given));
    if (!result.accepted) return printOutcome(flags, result, describeRejection(party, `"${path}"`, result));
    const lines = [`Added ${plural(result.added, "revocation")}. The list now has ${result.listed}.`];
    if (result.enforceable === false) {
      lines.push(
        "No verifier can enforce this order, since the attestation had no basename. Only its TPM can obey it.",
      );
    }
    printOutcome(flags, result, lines.join("\n"));
  });
}

export async function remove(given: string[], flags: JobFlags & { force?: true }, signal: AbortSignal): Promise<void> {
  const items: Removable[] = [];
  for (const text of given) items.push(isKeyId(text) && !existsSync(text) ? text : await readRemovable(text, signal));
  await withParty(flags, "write", signal, async (party) => {
    const removed = await party.remove(items, { force: flags.force === true });
    const counts = [plural(removed.pins, "pin"), plural(removed.members, "member")];
    printOutcome(flags, removed, `Removed ${counts.join(", ")} and ${plural(removed.revocations, "revocation")}.`);
  });
}

export function revocations(flags: JobFlags & { out: string }, signal: AbortSignal): Promise<void> {
  return withParty(flags, "read", signal, (party) => {
    const list = party.revocationList();
    writeDocument(flags.out, list);
    const listed = list.entries.length;
    printOutcome(
      flags,
      { out: flags.out, listed },
      `Wrote ${plural(listed, "revocation")} to "${printable(flags.out)}".`,
    );
  });
}
