// npm run build:recording: a join by certificate, a quote and a forged quote from swtpm, for the page to draw and judge.
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { toHex } from "../../dist/common/bytes.js";
import { withRealTpm } from "../../dist/node/tpm/real-tpm.js";
import { Host, Issuer } from "../../dist/schemes/ecdaa/roles.js";
import { run } from "../../dist/workers/run.js";
import { fromRoot } from "../lib/paths.mjs";
import { forgeQuote } from "./forgery.mjs";

/** @import { RealTpm } from "../../dist/node/tpm/real-tpm.js" */

const TARGET = "ecdaa/bn-p256";
const SEED = "recorded";
const BASENAME = "verifier.example";

/** @type {(tpm: RealTpm, roots: string, expectedPcrs: Record<number, string>) => Promise<object>} */
async function recordRun(tpm, roots, expectedPcrs) {
  const { accepted, steps, messages } = await run(TARGET, { seed: SEED, standIn: tpm, roots, expectedPcrs });
  if (!accepted) throw new Error("The run was rejected.");
  // A step's output is the first message of its role that a later step received, unless a later step of its own made that.
  const replies = steps.map(({ role, spans }, at) => {
    const isOwn = (/** @type {(typeof messages)[number]} */ { from, receivedBy }) =>
      from === role && receivedBy > at && steps.slice(at + 1, receivedBy).every((step) => step.role !== role);
    const { name = "", hex = "", fields = [] } = messages.find(isOwn) ?? {};
    return { role, parts: spans.map((span) => span.name), name, hex, fields };
  });
  return { seed: SEED, expectedPcrs, replies: replies.filter(({ role }) => role !== "verifier") };
}

/** @type {(real: RealTpm, claimed: Record<number, string>) => Promise<object>} */
async function recordForgery(real, claimed) {
  const [issuer, host] = [await Issuer.create({ onWarning() {} }), await Host.create({ onWarning() {} })];
  const [tpm, issuerKey] = [real.typedRole(TARGET), issuer.generateKey()];
  host.trust(issuerKey);
  host.attach(await tpm.generateKey());
  issuer.admit(await tpm.publicKey());
  let next = host.forwardRequest(issuer.request(host.startJoin()));
  while (next.accepted && next.name === "commit-command") {
    const hashed = await tpm.hash(host.forwardCommitment(await tpm.commit(next)));
    next = host.forwardResponse(await tpm.sign(host.forwardDigest(hashed)));
  }
  host.finishJoin(issuer.issue(next));

  const given = { host, tpm, nonce: randomBytes(32), basename: BASENAME, claimed };
  const forged = await forgeQuote({ ...given, isGuarded: false });
  const refusal = await forgeQuote({ ...given, isGuarded: true }).catch((/** @type {Error} */ error) => error.message);
  if (!forged.accepted || typeof refusal !== "string")
    throw new Error("The TPM did not answer the forger as expected.");
  const held = await real.readPcrs(Object.keys(claimed).map(Number));
  const [key, nonce, quote] = [issuerKey.bytes, given.nonce, forged.quote].map((bytes) => toHex(bytes));
  return { issuerKey: key, nonce, basename: BASENAME, claimed, held, quote, refusal };
}

export async function writeRecording() {
  const { boot, manufacture, measure } = await import(
    new URL("../../examples/service/swtpm.mjs", import.meta.url).href
  );
  const folder = mkdtempSync(join(tmpdir(), "attestlab-recording-"));
  const roots = manufacture(join(folder, "tpm"), join(folder, "maker"));
  const { socket, stop } = await boot(join(folder, "tpm"), "the signed kernel");
  try {
    const recording = await withRealTpm(socket, async (tpm) => {
      const good = await tpm.readPcrs([0, 7]);
      const honest = await recordRun(tpm, roots, good);
      await measure(socket, 7, "a rootkit");
      return { target: TARGET, label: `swtpm, as ${tpm.label}`, run: honest, forgery: await recordForgery(tpm, good) };
    });
    writeFileSync(fromRoot("web/data/swtpm.json"), `${JSON.stringify(recording)}\n`);
  } finally {
    await stop();
    rmSync(folder, { recursive: true });
  }
}
