import { fromRoot } from "../../scripts/lib/paths.mjs";
import { start } from "./child.ts";

/** Runs a line of sh in a folder, where `attestlab` is the built command. */
export function shellIn(cwd: string): (line: string) => Promise<{ status: number; stdout: string; stderr: string }> {
  const env = { ...process.env, NODE: process.execPath, BIN: fromRoot("dist/node/bin.js") };
  return (line) => start("sh", ["-c", `attestlab() { "$NODE" "$BIN" "$@"; }; ${line}`], { cwd, env }).ended;
}
