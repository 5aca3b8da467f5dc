import { spawn } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { availableParallelism, setPriority } from "node:os";
import { delimiter, join } from "node:path";
import { ROOT } from "./paths.mjs";

const LOWEST_PRIORITY = 19;

/**
 * With `idle`, the program gets only the processor time that others leave.
 * @typedef {import("node:child_process").SpawnOptions & { idle?: boolean }} RunOptions
 */

/**
 * Runs a program in the project's root, with no shell. Its output goes to standard error, which keeps
 * standard output for results.
 * @param {string} program
 * @param {string[]} args
 * @param {RunOptions} [options]
 * @returns {Promise<void>}
 */
export function runProgram(program, args, { idle, ...options } = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { cwd: ROOT, stdio: ["ignore", 2, 2], ...options });
    child.on("error", reject);
    if (idle && child.pid) setPriority(child.pid, LOWEST_PRIORITY);
    child.on("close", (status, signal) => {
      if (status === 0) resolve();
      else reject(new Error(`${[program, ...args].slice(0, 3).join(" ")} failed (${signal ?? `status ${status}`})`));
    });
  });
}

/**
 * Runs a script from node_modules by its path, since the launchers in .bin need a shell on Windows.
 * @type {(script: string, args: string[], options?: RunOptions) => Promise<void>}
 */
export const runTool = (script, args, options) =>
  runProgram(process.execPath, [join(ROOT, "node_modules", script), ...args], options);

/** Gives the first of these programs that is on PATH. @type {(...names: string[]) => string | undefined} */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const endings = process.platform === "win32" ? [".exe"] : [""];
  const candidates = names.flatMap((name) =>
    folders.flatMap((folder) => endings.map((end) => join(folder, name + end))),
  );
  return candidates.find(isExecutable);
}

/** @type {(path: string) => boolean} */
function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * Works through the items with one at a time for each processor.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Promise<void>} work
 * @param {number} [atOnce]
 */
export async function inParallel(items, work, atOnce = availableParallelism()) {
  // A lane that throws closes the generator, so no other lane starts a further job.
  const queue = (function* () {
    yield* items;
  })();
  const lanes = Array.from({ length: atOnce }, async () => {
    for (const item of queue) await work(item);
  });
  await Promise.all(lanes);
}
