// Each line of surface/*.txt is a promise. A line that is gone breaks somebody's program or script.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { DEVICES, LINKS, list } from "attestlab";
import { expect, test } from "vitest";
import { createProgram } from "../../dist/node/cli/main.js";
import { selectTargets } from "../../dist/schemes/catalog/targets.js";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { librarySurface } from "./library-surface.ts";
import { RECORDING } from "./stored.ts";

/** Without the names of placeholders, which no script depends on. */
async function commandSurface() {
  const program = await createProgram(new AbortController().signal);
  return [program, ...program.commands].flatMap((command) => {
    const name = command.name();
    const operands = command.registeredArguments.map(
      ({ required, variadic }) => `${required ? "needed" : "optional"}${variadic ? " list" : ""}`,
    );
    const flags = command.options.map(({ short, long, required, optional, mandatory }) => {
      const value = (required && " <value>") || (optional && " [value]") || "";
      return `${name} ${[short, long].filter(Boolean).join(" ")}${value}${mandatory ? ": needed" : ""}`;
    });
    return [name, ...operands.map((kind, at) => `${name} #${at + 1}: ${kind}`), ...flags];
  });
}

function nameSurface() {
  return [
    ...[...list(), ...list("primitive")].map(
      ({ target, family, roles, phases }) => `${target}: ${family}; ${roles.join(" ")}; ${phases.join(" ")}`,
    ),
    ...selectTargets().map(({ scheme, name }) => `${scheme.binding.scheme} means: ${name}`),
    ...LINKS.map(({ name }) => `link ${name}`),
    ...DEVICES.map(({ name }) => `device ${name}`),
  ];
}

const subjectOf = (line) => line.split(": ")[0].replace(/\?|\([_, ]*\)| <value>| \[value\]/g, "");

function compare(promised, now) {
  const [before, after] = [new Set(promised), new Set(now)];
  const added = now.filter((line) => !before.has(line));
  const broken = promised
    .filter((line) => !after.has(line))
    .map((line) => {
      const successors = added.filter((other) => subjectOf(other) === subjectOf(line));
      return successors.length > 0 ? `CHANGED ${line}  →  ${successors.join("; ")}` : `REMOVED ${line}`;
    });
  return { broken, added };
}

test("a removal, a change and an addition are told apart", () => {
  const promised = ["run(_): Result", "Options.seed?: string", "run --all", "list"];
  expect(compare(promised, ["run(_, _): Result", "Options.seed: string", "list", "list --json"])).toEqual({
    broken: [
      "CHANGED run(_): Result  →  run(_, _): Result",
      "CHANGED Options.seed?: string  →  Options.seed: string",
      "REMOVED run --all",
    ],
    added: ["run(_, _): Result", "Options.seed: string", "list --json"],
  });
});

test.each([
  ["library", librarySurface],
  ["commands", commandSurface],
  ["names", nameSurface],
])("nothing that was promised of the %s is removed or changed", async (name, describe) => {
  const path = `tests/promises/surface/${name}.txt`;
  const promised = existsSync(fromRoot(path)) ? readFileSync(fromRoot(path), "utf8").trimEnd().split("\n") : [];
  const { broken, added } = compare(promised, await describe(promised.join("\n")));
  expect(broken, `This breaks users. Restore it, or for a major version delete its line from ${path}`).toEqual([]);
  if (!RECORDING) return expect(added, "This is new. If it is meant to be public, run npm run promises").toEqual([]);
  mkdirSync(dirname(fromRoot(path)), { recursive: true });
  writeFileSync(fromRoot(path), `${[...promised, ...added].sort().join("\n")}\n`);
});
