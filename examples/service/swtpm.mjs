// A stand-in for a chip and its maker: swtpm, with endorsement certificates from an authority in a folder of its own.
import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createConnection } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** Makes a TPM in `folder`, and returns the certificates of its maker. @type {(folder: string, maker: string) => string} */
export function manufacture(folder, maker) {
  for (const each of [folder, maker]) mkdirSync(each, { recursive: true });
  const write = (/** @type {string} */ name, /** @type {string[]} */ lines) =>
    writeFileSync(join(maker, name), lines.map((line) => `${line}\n`).join(""));
  const files = { statedir: "", signingkey: "signkey.pem", issuercert: "issuercert.pem", certserial: "certserial" };
  write(
    "ca.conf",
    Object.entries(files).map(([setting, name]) => `${setting} = ${join(maker, name)}`),
  );
  write("ca.options", []);
  write("setup.conf", [
    "create_certs_tool = /usr/bin/swtpm_localca",
    `create_certs_tool_config = ${join(maker, "ca.conf")}`,
    `create_certs_tool_options = ${join(maker, "ca.options")}`,
  ]);
  const flags = ["--tpm2", "--tpmstate", folder, "--create-ek-cert", "--config", join(maker, "setup.conf")];
  try {
    execFileSync("swtpm_setup", flags, { stdio: "pipe" });
  } catch (cause) {
    throw new Error('swtpm_setup failed. On Debian, "apt-get install swtpm swtpm-tools" provides it.', { cause });
  }
  return ["swtpm-localca-rootca-cert.pem", "issuercert.pem"].map((name) => readFileSync(join(maker, name))).join("");
}

/** Records `software` in a register with TPM2_PCR_Extend, as firmware does. @type {(socket: string, register: number, software: string) => Promise<void>} */
export async function measure(socket, register, software) {
  const digest = createHash("sha256").update(software).digest("hex");
  const handle = register.toString(16).padStart(8, "0");
  const command = `8002 00000041 00000182 ${handle} 00000009 40000009 0000 00 0000 00000001 000b ${digest}`;
  const connection = createConnection(socket);
  connection.write(Buffer.from(command.replaceAll(" ", ""), "hex"));
  const [response] = await once(connection, "data");
  connection.destroy();
  if (response.readUInt32BE(6) !== 0) throw new Error(`The TPM answered with ${response.toString("hex")}.`);
}

/** Powers the TPM on, and boots `software`. @type {(folder: string, software: string) => Promise<{ socket: string, stop: () => Promise<void> }>} */
export async function boot(folder, software) {
  const socket = join(folder, "socket");
  rmSync(socket, { force: true });
  const flags = "socket --tpm2 --tpmstate dir=. --server type=unixio,path=socket --flags not-need-init,startup-clear";
  const child = spawn("swtpm", flags.split(" "), { cwd: folder, stdio: "ignore" });
  const ended = once(child, "exit");
  const stop = async () => void (child.kill("SIGKILL"), await ended);
  do await sleep(20);
  while (!existsSync(socket) && child.exitCode === null);
  await measure(socket, 7, software);
  return { socket, stop };
}
