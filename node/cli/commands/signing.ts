import { statSync } from "node:fs";
import type { Command } from "commander";
import { AttestlabError, refuseArgument } from "../../../common/errors.js";
import { kindsIn, MAX_ARMOUR_BYTES, type Kind } from "../../../parties/signing/armour.js";
import { keygen, sign, verify, type SigningOptions } from "../../../parties/signing/signing.js";
import * as files from "../../files.js";
import { checkEnding } from "../sheet-output.js";
import { colours, EXIT, printable, printOutcome, warn, withProgress } from "../terminal.js";

const MIB = 1024 * 1024;

function signatureBeside(file: string, flag: string): string {
  return file === files.STANDARD_STREAM
    ? refuseArgument(`With standard input, name the signature with ${flag}.`)
    : `${file}.sig`;
}

/** Reads the key and signature files, and runs `work` with progress. The library's errors gain the files' names. */
async function withInputs<T>(
  file: string,
  paths: Partial<Record<Kind, string>>,
  signal: AbortSignal,
  work: (contents: Uint8Array[], options: SigningOptions) => Promise<T>,
): Promise<T> {
  const all = [file, ...Object.values(paths)];
  if (all.filter((path) => path === files.STANDARD_STREAM).length > 1)
    refuseArgument("Only one of the files can be standard input.");
  all.forEach(files.checkReadable);
  const contents = await Promise.all(
    Object.values(paths).map((path) => files.readAtMost(path, MAX_ARMOUR_BYTES, signal)),
  );
  try {
    return await withProgress((report) =>
      work(contents, { signal, onWarning: warn, onProgress: (bytes) => report(`Read ${Math.floor(bytes / MIB)} MiB`) }),
    );
  } catch (error) {
    for (const [kind, path] of Object.entries(paths)) {
      if (error instanceof AttestlabError)
        error.message = error.message.replace(`read the ${kind}:`, () => `read the ${kind} "${path}":`);
    }
    throw error;
  }
}

async function checkSignatureDestination(out: string, file: string, signal: AbortSignal): Promise<void> {
  checkEnding(out, ["a signature as text"]);
  files.checkWritable(out);
  if (files.isSameFile(out, file)) refuseArgument(`The signature would replace "${file}", the file to sign.`);
  if (files.isWrittenInPlace(out)) return;
  const existing = statSync(out, { throwIfNoEntry: false });
  if (!existing || existing.size > MAX_ARMOUR_BYTES) return;
  const key = kindsIn(await files.readAtMost(out, MAX_ARMOUR_BYTES, signal)).find((kind) => kind !== "signature");
  if (key) refuseArgument(`The signature would replace "${out}", which holds a ${key}.`);
}

interface KeygenFlags {
  out: string;
  force?: boolean;
  soundness?: string;
  rounds?: string;
  json?: boolean;
}

/** A reader takes the block that it needs, so the one text serves as either key. */
async function streamKeys(name: string, { out, soundness, rounds, json }: KeygenFlags): Promise<void> {
  if (json) refuseArgument("--json needs the keys to go to files.");
  files.checkWritable(out);
  const { secretKey, publicKey } = await keygen(name, { soundness, rounds, onWarning: warn });
  files.writeAtomically(out, secretKey + publicKey);
}

async function runKeygen(name: string, flags: KeygenFlags): Promise<void> {
  const { out, force = false, soundness, rounds } = flags;
  if (files.outputDescriptorOf(out) !== undefined) return streamKeys(name, flags);
  if (/(^|[/\\])$/.test(out)) refuseArgument("--out takes a name, such as alice, to which .key and .pub are added.");
  const paths = { secretKey: `${out}.key`, publicKey: `${out}.pub` };
  for (const path of Object.values(paths)) files.checkWritable(path, { replace: force });
  const { target, secretKey, publicKey } = await keygen(name, { soundness, rounds, onWarning: warn });
  const pair = [
    { path: paths.secretKey, text: secretKey, mode: files.OWNER_ONLY },
    { path: paths.publicKey, text: publicKey },
  ];
  files.writeFilesAtomically(pair, { replace: force });
  const text = `Wrote ${paths.secretKey}, which is secret, and ${paths.publicKey}, for ${target}.`;
  printOutcome(flags, { target, ...paths }, printable(text));
}

type SignFlags = { key: string; out?: string; json?: boolean };

async function runSign(file: string, flags: SignFlags, signal: AbortSignal): Promise<void> {
  const out = flags.out ?? signatureBeside(file, "--out");
  if (files.isStandardOutput(out) && flags.json) refuseArgument("--json needs the signature to go to a file.");
  files.checkReadable(file);
  await checkSignatureDestination(out, file, signal);
  const signature = await withInputs(file, { "secret key": flags.key }, signal, ([key = []], options) =>
    sign(files.readPieces(file, signal), key, options),
  );
  files.writeAtomically(out, signature);
  if (!files.isStandardOutput(out)) printOutcome(flags, { signature: out }, printable(`Wrote ${out}.`));
}

type VerifyFlags = { pub: string; sig?: string; json?: boolean };

async function runVerify(file: string, flags: VerifyFlags, signal: AbortSignal): Promise<void> {
  const paths = { "public key": flags.pub, signature: flags.sig ?? signatureBeside(file, "--sig") };
  const verdict = await withInputs(file, paths, signal, ([key = [], signature = []], options) =>
    verify(files.readPieces(file, signal), key, signature, options),
  );
  process.exitCode = verdict.accepted ? EXIT.yes : EXIT.rejected;
  const text = verdict.accepted
    ? `${colours.green("Good signature")} by this ${verdict.target} key.`
    : `${colours.red("Bad signature.")} ${printable(verdict.explanation)}`;
  printOutcome(flags, verdict, text);
}

export function addSigningCommands(program: Command, signal: AbortSignal): void {
  program
    .command("keygen")
    .description("make a key pair for signing files")
    .argument("<target>", 'one of "attestlab list signature"; a scheme\'s name alone means its strongest set')
    .requiredOption("--out <name>", "write NAME.key and NAME.pub; - prints both")
    .option("--force", "replace those files if they exist")
    .option("--soundness <bits>", "take as many rounds as make a forgery cost this: 128 or 2^-128")
    .option("--rounds <n>", "the number of rounds, in place of the set's own")
    .option("--json", "print JSON")
    .action(runKeygen);
  program
    .command("sign")
    .description("sign a file of any size")
    .argument("<file>", "- is standard input")
    .requiredOption("--key <file>", "the secret key")
    .option("--out <file>", "the signature; - is standard output (default: FILE.sig)")
    .option("--json", "print JSON")
    .action((file: string, flags: SignFlags) => runSign(file, flags, signal));
  program
    .command("verify")
    .description("check a file's signature")
    .argument("<file>", "- is standard input")
    .requiredOption("--pub <file>", "the signer's public key")
    .option("--sig <file>", "the signature (default: FILE.sig)")
    .option("--json", "print JSON")
    .action((file: string, flags: VerifyFlags) => runVerify(file, flags, signal));
}
