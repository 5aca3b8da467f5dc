// Conformance: the names in C, in the typed roles and in the definition are the same.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { SCHEMES } from "../../dist/schemes/list.js";
import { targetsOf } from "../../dist/schemes/targets.js";
import { Role } from "../../dist/wasm/bindings/role.js";
import { listModules, sourcesOf } from "../../scripts/core/modules.mjs";
import { filesBelow, fromRoot } from "../../scripts/lib/paths.mjs";
import { moduleNameOf, Stage } from "../support/builds.ts";
import { quickestTargets, withBasenames } from "../support/cases.ts";
import { playThriftily } from "../support/resuming.ts";

const MAY_NAME_SCHEMES = ["bench/devices/data/", "bench/papers/", "node/cli/papers.ts", "web/lessons/", "web/data/"];

const FOR_PARTIES_ONLY = ["screen", "pseudonyms", "distrust"];

const read = (path) => readFileSync(fromRoot(path), "utf8");
const sorted = (names) => [...new Set(names)].sort();

function methodsOf(Class) {
  if (Class === Role) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(Class.prototype));
  const methods = own.filter(([name, { value }]) => name !== "constructor" && typeof value === "function");
  return [...methods.map(([name]) => name), ...methodsOf(Object.getPrototypeOf(Class))];
}

describe.each(SCHEMES)("$binding.scheme", (scheme) => {
  const moduleNames = targetsOf(scheme).map(moduleNameOf);
  const modules = listModules().filter(({ name }) => moduleNames.includes(name));
  const code = sorted(modules.flatMap(sourcesOf)).map(read).join("\n");
  const captured = (pattern) => [...code.matchAll(pattern)].map((match) => match[1]);

  test("checks", () => {
    expect(sorted(Object.keys(scheme.notes.checks))).toEqual(sorted(captured(/^ *ZK_CHECK\([^;]*?,\s+"([^"]+)"\);/gm)));
  });

  test("timed parts", () => {
    const parts = [...captured(/\{"\w+", "([^"]+)", \d/g), ...captured(/(?:zk_mark\(|->part = )"([^"]+)"/g)];
    expect(sorted(Object.keys(scheme.notes.parts))).toEqual(sorted(parts));
  });

  test("roles and steps", async () => {
    const exported = Object.values(await import(`attestlab/${scheme.binding.scheme}`));
    const classes = exported.filter((value) => value.prototype instanceof Role);
    expect(sorted(classes.map(({ role }) => role))).toEqual(sorted(scheme.roles));
    const steps = captured(/\{"(\w+)", "[^"]+", \d/g).filter((step) => !FOR_PARTIES_ONLY.includes(step));
    expect(sorted(classes.flatMap(methodsOf))).toEqual(sorted(steps));
  });

  test("messages and fields", async () => {
    const seen = [];
    for (const { target, inputs } of quickestTargets(scheme).flatMap((each) => withBasenames(each))) {
      const { messages } = await playThriftily(await Stage.open(moduleNameOf(target)), target, inputs);
      seen.push(...messages.flatMap(({ name, fields }) => fields.map((field) => `${name} ${field.name}`)));
    }
    const defined = Object.entries(scheme.notes.messages).flatMap(([name, { fields }]) =>
      Object.keys(fields).map((field) => `${name} ${field}`),
    );
    expect(sorted(seen)).toEqual(sorted(defined));
  });

  test("generic code does not name it", () => {
    const name = new RegExp(`\\b${scheme.binding.scheme}\\b`, "i");
    const files = ["workers", "bench", "web", "node"].flatMap(filesBelow);
    const generic = files.filter((path) => !MAY_NAME_SCHEMES.some((folder) => path.startsWith(folder)));
    expect(generic.filter((path) => name.test(read(path)))).toEqual([]);
  });
});
