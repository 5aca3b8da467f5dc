// A new project with the package installed, as a user would have it.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { ROOT } from "../../scripts/lib/paths.mjs";
import { start } from "./child.ts";

// The settings that npm hands to this process would point its children back at the checkout.
export const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(config_local_prefix|package|lifecycle)/.test(name)),
);

export async function succeed(program, args, cwd) {
  const ended = await start(program, args, { cwd, env }).ended;
  expect(ended, ended.stderr + ended.stdout).toMatchObject({ status: 0 });
  return ended.stdout;
}

export async function packTarball(folder) {
  const printed = await succeed("npm", ["pack", "--json", "--ignore-scripts", "--pack-destination", folder], ROOT);
  return join(folder, JSON.parse(printed)[0].filename);
}

export async function installInto(folder, source, ...flags) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  await succeed("npm", ["install", "--prefer-offline", "--no-audit", ...flags, source], folder);
}
