import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fromRoot, ROOT } from "../../scripts/lib/paths.mjs";

const PATIENCE_MS = 170_000;

/** A child process. If it does not end by itself it is killed, and `ended` shows that as a signal. */
export function start(program, args, options = {}) {
  // Node parses every extra certificate before it runs a line, and only npm needs them.
  const env = { ...(options.env ?? process.env), ...(program !== "npm" && { NODE_EXTRA_CA_CERTS: undefined }) };
  const child = spawn(program, args, { cwd: ROOT, timeout: PATIENCE_MS, killSignal: "SIGKILL", ...options, env });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (data) => (output[name] += data));
  const ended = new Promise((resolve) => child.on("close", (status, signal) => resolve({ status, signal, ...output })));

  function prints(name, pattern) {
    return new Promise((resolve, reject) => {
      child[name].on("data", () => pattern.test(output[name]) && resolve(pattern.exec(output[name])[0]));
      ended.then(() => reject(new Error(`It ended first: ${output.stderr}`)));
    });
  }
  return { child, ended, prints };
}

export const startCli = (args, options) => start(process.execPath, [fromRoot("dist/node/bin.js"), ...args], options);
export const cli = (...args) => startCli(args).ended;
export const runScript = (source, options) =>
  start(process.execPath, ["--input-type=module", "-e", source], options).ended;

export function scratchFolder() {
  const path = mkdtempSync(join(tmpdir(), "attestlab é ü "));
  return { path, remove: () => rmSync(path, { recursive: true, force: true }) };
}
