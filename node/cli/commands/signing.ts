import { statSync } from "node:fs";
import type { Command } from "commander";
import { AttestlabError, refuseArgument } from "../../../common/errors.js";
import { kindsIn, MAX_ARMOUR_BYTES, type Kind } from "../../../parties/signing/armour.js";
import { keygen, sign, verify, type SigningOptions } from "../../../parties/signing/signing.js";
import {
  checkReadable,
  checkWritable,
  isSameFile,
  isWrittenInPlace,
  readAtMost,
  readPieces,
  writeAtomically,
  writeFilesAtomically,
} from "../../files.js";
import { isStandardOutput, outputDescriptorOf, STANDARD_STREAM } from "../../standard-streams.js";
import { checkEnding } from "../endings.js";
import { colours, EXIT, printable, printJson, withProgress } from "../terminal.js";

const OWNER_ONLY = 0o600;
const MIB = 1024 * 1024;

const onWarning = (message: string): void => console.error(`warning: ${message}`);

function signatureBeside(file: string, flag: string): string {
  return file === STANDARD_STREAM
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
  if (all.filter((path) => path === STANDARD_STREAM).length > 1)
    refuseArgument("Only one of the files can be standard input.");
  all.forEach(checkReadable);
  const contents = await Promise.all(Object.values(paths).map((path) => readAtMost(path, MAX_ARMOUR_BYTES, signal)));
  try {
    return await withProgress((report) =>
      work(contents, { signal, onWarning, onProgress: (bytes) => report(`Read ${Math.floor(bytes / MIB)} MiB`) }),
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
  checkWritable(out);
  if (isSameFile(out, file)) refuseArgument(`The signature would replace "${file}", the file to sign.`);
  if (isWrittenInPlace(out)) return;
  const existing = statSync(out, { throwIfNoEntry: false });
  if (!existing || existing.size > MAX_ARMOUR_BYTES) return;
  const key = kindsIn(await readAtMost(out, MAX_ARMOUR_BYTES, signal)).find((kind) => kind !== "signature");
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
  checkWritable(out);
  const { secretKey, publicKey } = await keygen(name, { soundness, rounds, onWarning });
  writeAtomically(out, secretKey + publicKey);
}

async function runKeygen(name: string, flags: KeygenFlags): Promise<void> {
  const { out, force = false, soundness, rounds, json } = flags;
  if (outputDescriptorOf(out) !== undefined) return streamKeys(name, flags);
  if (/(^|[/\\])$/.test(out)) refuseArgument("--out takes a name, such as alice, to which .key and .pub are added.");
  const paths = { secretKey: `${out}.key`, publicKey: `${out}.pub` };
  for (const path of Object.values(paths)) checkWritable(path, { replace: force });
  const { target, secretKey, publicKey } = await keygen(name, { soundness, rounds, onWarning });
  const files = [
    { path: paths.secretKey, text: secretKey, mode: OWNER_ONLY },
    { path: paths.publicKey, text: publicKey },
  ];
  writeFilesAtomically(files, { replace: force });
  if (json) printJson({ target, ...paths });
  else console.log(printable(`Wrote ${paths.secretKey}, which is secret, and ${paths.publicKey}, for ${target}.`));
}

async function runSign(
  file: string,
  flags: { key: string; out?: string; json?: boolean },
  signal: AbortSignal,
): Promise<void> {
  const out = flags.out ?? signatureBeside(file, "--out");
  if (isStandardOutput(out) && flags.json) refuseArgument("--json needs the signature to go to a file.");
  checkReadable(file);
  await checkSignatureDestination(out, file, signal);
  const signature = await withInputs(file, { "secret key": flags.key }, signal, ([key = []], options) =>
    sign(readPieces(file, signal), key, options),
  );
  writeAtomically(out, signature);
  if (isStandardOutput(out)) return;
  if (flags.json) printJson({ signature: out });
  else console.log(printable(`Wrote ${out}.`));
}

async function runVerify(
  file: string,
  flags: { pub: string; sig?: string; json?: boolean },
  signal: AbortSignal,
): Promise<void> {
  const paths = { "public key": flags.pub, signature: flags.sig ?? signatureBeside(file, "--sig") };
  const verdict = await withInputs(file, paths, signal, ([key = [], signature = []], options) =>
    verify(readPieces(file, signal), key, signature, options),
  );
  process.exitCode = verdict.accepted ? EXIT.yes : EXIT.rejected;
  if (flags.json) printJson(verdict);
  else if (verdict.accepted) console.log(`${colours.green("Good signature")} by this ${verdict.target} key.`);
  else console.log(`${colours.red("Bad signature.")} ${printable(verdict.explanation)}`);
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
    .action((file: string, flags: { key: string }) => runSign(file, flags, signal));
  program
    .command("verify")
    .description("check a file's signature")
    .argument("<file>", "- is standard input")
    .requiredOption("--pub <file>", "the signer's public key")
    .option("--sig <file>", "the signature (default: FILE.sig)")
    .option("--json", "print JSON")
    .action((file: string, flags: { pub: string }) => runVerify(file, flags, signal));
}
