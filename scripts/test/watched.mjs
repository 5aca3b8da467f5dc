// Runs some of the tests under something that watches their roles, and gathers what it notes.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { deserialize } from "node:v8";
import { fromRoot } from "../lib/paths.mjs";

/**
 * The watcher leaves its notes in the folder ATTESTLAB_NOTES. The tests take the committed modules only.
 * @param {string[]} files
 * @param {import("vitest/node").TestUserConfig} config
 * @returns {Promise<{ passed: boolean, notes: any[] }>}
 */
export async function runWatched(files, config) {
  const { startVitest } = await import("vitest/node");
  mkdirSync(fromRoot("build"), { recursive: true });
  const folder = mkdtempSync(fromRoot("build", "notes-"));
  try {
    Object.assign(process.env, { ATTESTLAB_MODULES: "", ATTESTLAB_NOTES: folder });
    const vitest = await startVitest(
      "test",
      files,
      { root: fromRoot(), watch: false, silent: true, reporters: ["dot"] },
      { test: config },
    );
    const ran = vitest.state.getTestModules();
    const passed = ran.length > 0 && ran.every((file) => file.ok()) && vitest.state.getUnhandledErrors().length === 0;
    return { passed, notes: readdirSync(folder).map((name) => deserialize(readFileSync(join(folder, name)))) };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
