// The commands that work on a party's state file.
import type { Command } from "commander";
import { addPluginFiles, addPluginFlag } from "../custom-flags.js";
import { addPartyFlags } from "../party-flags.js";
import { addOutputFlags, type OutputFlags } from "../sheet-output.js";
import type * as Jobs from "./operator-jobs.js";

type JobFlags = Jobs.JobFlags;
type WritingFlags = JobFlags & { out: string };

const addJsonFlag = (command: Command): Command => command.option("--json", "print JSON");
const jobs = (): Promise<typeof Jobs> => import("./operator-jobs.js");

export function addOperatorCommands(program: Command, signal: AbortSignal): void {
  const job = (name: string, description: string, whose: string, addOutput = addJsonFlag): Command =>
    addOutput(addPluginFlag(program.command(name)))
      .hook("preAction", async (command) => void (await addPluginFiles(command.opts())))
      .description(description)
      .helpGroup("Operator's commands, on the state files of play:")
      .requiredOption("--state <file>", `the state of ${whose}`);

  const ofPcrs = "with --tpm, show these registers; with --expect, keep only their values";
  addPartyFlags(job("init", "make a party's keys, without a run", "the party"), ofPcrs)
    .option("--out <file>", "write the key that others trust or admit")
    .option("--pcrs-out <file>", "with --tpm and --pcrs, write the registers' values, for a verifier's --expect")
    .action(async (target: string, flags: Jobs.InitFlags) => (await jobs()).init(target, flags, signal));
  job("trust", "pin an issuer's or a card's public key", "a platform, a verifier or a reader")
    .argument("<key>", 'a file from "attestlab init --out"')
    .action(async (path: string, flags: JobFlags) => (await jobs()).trust(path, flags, signal));
  job("admit", "let TPMs join, or cards identify themselves", "an issuer or a reader")
    .argument("<keys...>", 'files from "attestlab init --out"')
    .action(async (paths: string[], flags: JobFlags) => (await jobs()).admit(paths, flags, signal));
  job("members", "list who is admitted, and who has joined", "an issuer or a reader", addOutputFlags).action(
    async (flags: JobFlags & OutputFlags) => (await jobs()).members(flags, signal),
  );
  job("link", "say whether one platform made two attestations", "any party that knows the issuer's key")
    .argument("<first>", 'a file from "attestlab play --attestation"')
    .argument("<second>", "another")
    .action(async (first: string, second: string, flags: JobFlags) =>
      (await jobs()).link(first, second, flags, signal),
    );
  job("leak", "give out a platform's secret key, as if it were broken open", "the platform")
    .requiredOption("--out <file>", "where to write it, as a revocation list")
    .action(async (flags: WritingFlags) => (await jobs()).leak(flags, signal));
  job("revoke", "refuse the platforms on a revocation list from now on", "an issuer or a verifier")
    .argument("<file>", 'from "attestlab leak" or "attestlab revocations"')
    .option("--signer", "the file is an attestation: as the issuer, order its signer revoked, if the scheme can")
    .action(async (path: string, flags: JobFlags) => (await jobs()).revoke(path, flags, signal));
  job("remove", "take back pinned keys, admitted keys or revocations", "any party")
    .argument("<items...>", 'files that "trust", "admit" or "revoke" took, or ids of keys as the commands print them')
    .option("--force", "remove a pin even if a credential or a revocation list is lost with it")
    .action(async (items: string[], flags: JobFlags) => (await jobs()).remove(items, flags, signal));
  job("revocations", "write a party's revocation list, to pass it on", "an issuer or a verifier")
    .requiredOption("--out <file>", "where to write it")
    .action(async (flags: WritingFlags) => (await jobs()).revocations(flags, signal));
}
