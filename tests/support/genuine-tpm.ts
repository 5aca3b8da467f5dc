// swtpm with endorsement certificates, the TPM's own tools, and a certificate authority of the tests' own.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { boot, manufacture, measure } from "../../examples/service/swtpm.mjs";
import { findProgram } from "../../scripts/lib/process.mjs";

export const HAS_TPM_TOOLS = ["swtpm_setup", "tpm2_makecredential", "openssl", "socat"].every((name) =>
  findProgram(name),
);

export const GOOD_BOOT = "the signed kernel";

/** A socket's path must be short, and swtpm_setup cannot take one with a space. */
export function startWorkshop() {
  const folder = mkdtempSync(join(tmpdir(), "attestlab-"));
  const path = (...parts) => join(folder, ...parts);
  const run = (program, ...args) => execFileSync(program, args, { cwd: folder, stdio: "pipe" });
  const running = new Set();

  /** Without a maker the TPM has no certificate. */
  async function makeTpm(name, maker) {
    mkdirSync(path(name));
    const roots = maker && manufacture(path(name), path(maker));
    let booted = await boot(path(name), GOOD_BOOT);
    const tpm = {
      roots,
      socket: booted.socket,
      measure: (software) => measure(booted.socket, 7, software),
      async reboot() {
        await booted.stop();
        booted = await boot(path(name), GOOD_BOOT);
      },
      tool: (tool, ...args) => run(`tpm2_${tool}`, "-T", `cmd:socat - UNIX-CONNECT:${booted.socket}`, ...args),
      loaded: () => ["handles-transient", "handles-loaded-session"].map((kind) => tpm.tool("getcap", kind)).join(""),
      stop: () => booted.stop(),
    };
    running.add(tpm);
    return tpm;
  }

  /** Signs the public key in `keyFile`, or a new key of that name, and returns the certificate in PEM. */
  function certify(name, { by = undefined, keyFile = undefined, extensions = [], days = 30 }) {
    if (!keyFile) run("openssl", "ecparam", "-name", "prime256v1", "-genkey", "-noout", "-out", `${name}.key`);
    if (!keyFile) run("openssl", "pkey", "-in", `${name}.key`, "-pubout", "-out", `${name}.pub`);
    writeFileSync(path("extensions"), extensions.join("\n"));
    const signer = by ? ["-CA", `${by}.crt`, "-CAkey", `${by}.key`] : ["-key", `${name}.key`];
    const flags = ["-subj", `/CN=${name}`, "-force_pubkey", keyFile ?? `${name}.pub`, "-days", `${days}`];
    run("openssl", "x509", "-new", ...signer, ...flags, "-extfile", "extensions", "-out", `${name}.crt`);
    return readFileSync(path(`${name}.crt`), "utf8");
  }

  async function close() {
    for (const tpm of running) await tpm.stop();
    rmSync(folder, { recursive: true });
  }
  return { folder, path, run, makeTpm, certify, close };
}

export const AUTHORITY = ["basicConstraints=critical,CA:TRUE", "keyUsage=keyCertSign"];
export const FOR_ENDORSEMENT = ["basicConstraints=critical,CA:FALSE", "extendedKeyUsage=2.23.133.8.1"];
