// Conformance: the names in C, in the typed roles and in the definition are the same.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Subject } from "../../dist/node/conformance/subject.js";
import { SCHEMES } from "../../dist/schemes/catalog/list.js";
import { targetsOf } from "../../dist/schemes/catalog/targets.js";
import { Role } from "../../dist/wasm/bindings/role.js";
import { listModules, sourcesOf } from "../../scripts/core/modules.mjs";
import { filesBelow, fromRoot, SOURCE_FOLDERS } from "../../scripts/lib/paths.mjs";
import { moduleNameOf } from "../support/builds.ts";
import { quickestTargets, withBasenames } from "../support/cases.ts";

const MAY_NAME_SCHEMES = [
  "report/plots/legend.ts", // one of its shapes is a cross
  "sizing/devices/",
  "report/papers/",
  "node/cli/commands/papers.ts",
  "web/lessons/",
  "web/data/",
];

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
      const { messages } = await (await Subject.open(target, inputs)).honest();
      seen.push(...messages.flatMap(({ name, fields }) => fields.map((field) => `${name} ${field.name}`)));
    }
    const defined = Object.entries(scheme.notes.messages).flatMap(([name, { fields }]) =>
      Object.keys(fields).map((field) => `${name} ${field}`),
    );
    expect(sorted(seen)).toEqual(sorted(defined));
  });

  test("generic code does not name it", () => {
    // Code names a scheme with a string or a path, so a name that is also a word, such as "cross", is free in prose.
    const name = new RegExp(`["'\`/]${scheme.binding.scheme}["'\`/+:]`);
    const files = SOURCE_FOLDERS.filter((folder) => !["schemes", "classroom"].includes(folder)).flatMap(filesBelow);
    const generic = files.filter((path) => !MAY_NAME_SCHEMES.some((folder) => path.startsWith(folder)));
    expect(generic.filter((path) => name.test(read(path)))).toEqual([]);
  });
});
