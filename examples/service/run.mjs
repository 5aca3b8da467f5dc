// Starts an issuer, two verifiers and a device on swtpm, and shows who gets in. With --restart, every server is killed
// and the TPM loses power before each request.
import { execFile, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs, promisify } from "node:util";
import { load } from "attestlab/ecdaa";
import { withRealTpm } from "attestlab/real-tpm";
import { openDatabase } from "./database.mjs";
import { boot, manufacture } from "./swtpm.mjs";

const { restart } = parseArgs({ options: { restart: { type: "boolean" } } }).values;
const folder = mkdtempSync(join(tmpdir(), "attestlab-service-"));
const script = (/** @type {string} */ name) => fileURLToPath(new URL(name, import.meta.url));
const write = (/** @type {string} */ name, /** @type {string | Uint8Array} */ content) =>
  writeFileSync(join(folder, name), content, { mode: 0o600 });

/** @type {(name: string) => Promise<{ url: string, stop: () => Promise<void> }>} */
async function startServer(name) {
  const child = spawn(process.execPath, [script(name)], { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "exit");
  const [url] = await Promise.race([once(child.stdout, "data"), ended]);
  return { url: String(url).trim(), stop: async () => void (child.kill("SIGKILL"), await ended) };
}

const running = { tpm: undefined, servers: [], chip: "", software: "" };

/** @type {(chip: string, software: string) => Promise<void>} */
async function bootDevice(chip, software) {
  await running.tpm?.stop();
  Object.assign(running, { chip, software, tpm: await boot(join(folder, chip), software) });
}

async function startServers() {
  await Promise.all(running.servers.map(({ stop }) => stop()));
  running.servers = await Promise.all(["issuer.mjs", "verifier.mjs", "verifier.mjs"].map(startServer));
}

const [ISSUER, FIRST_VERIFIER, SECOND_VERIFIER] = [0, 1, 2];

/** Has the device make one request, and returns the verdict if there is one. @type {(step: string, server: number) => Promise<any>} */
async function request(step, server) {
  if (restart) await Promise.all([startServers(), bootDevice(running.chip, running.software)]);
  const flags = [script("device.mjs"), step, running.tpm.socket, running.servers[server].url];
  const { stdout } = await promisify(execFile)(process.execPath, flags, { cwd: folder });
  return stdout === "" ? undefined : JSON.parse(stdout);
}

const joinIssuer = async () => (await request("start-join", ISSUER)) ?? (await request("finish-join", ISSUER));
const attest = async () => (await request("ask", FIRST_VERIFIER)) ?? (await request("attest", SECOND_VERIFIER));

/** @type {(title: string, verdict: any) => any} */
function show(title, verdict) {
  const accepted = verdict?.pseudonym ? `accepted as ${verdict.pseudonym.slice(2, 18)}` : "accepted";
  console.log(title.padEnd(44) + (verdict?.failedCheck ? `refused: ${verdict.failedCheck}` : accepted));
  return verdict;
}

try {
  console.log("The curve is bn-p256, which chips have. It has about 100 bits today, short of 128.\n");
  write("roots.pem", manufacture(join(folder, "genuine"), join(folder, "maker")));
  manufacture(join(folder, "counterfeit"), join(folder, "stranger"));
  const { publicKey, secretKey } = (await load()).generateKey();
  write("issuer.pub", publicKey);
  write("issuer.key", secretKey);
  write("sealing.key", randomBytes(32));
  await bootDevice("genuine", "the signed kernel");
  const values = await withRealTpm(running.tpm.socket, (tpm) => tpm.readPcrs([0, 7]));
  write(
    "good-boot.txt",
    Object.entries(values)
      .map(([register, value]) => `${register}: ${value}\n`)
      .join(""),
  );
  const database = openDatabase(join(folder, "service.db"));
  await startServers();

  await bootDevice("counterfeit", "the signed kernel");
  show("A TPM from another maker joins", await joinIssuer());
  await bootDevice("genuine", "the signed kernel");
  show("A genuine TPM joins", await joinIssuer());
  const { pseudonym } = show("It proves its boot state", await attest());
  show("It answers that challenge again, elsewhere", await request("attest", FIRST_VERIFIER));
  await bootDevice("genuine", "a rootkit");
  show("It boots something else", await attest());
  await bootDevice("genuine", "the signed kernel");
  show("It boots the signed kernel again", await attest());
  database.revoke(pseudonym);
  show("The service revokes its pseudonym", await attest());
} finally {
  await Promise.all([running.tpm, ...running.servers].map((each) => each?.stop()));
  rmSync(folder, { recursive: true, force: true });
}
