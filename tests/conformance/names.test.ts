// Conformance: the names in C, in the typed roles and in the definition are the same.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Subject } from "../../dist/node/conformance/subject.js";
import { SCHEMES } from "../../dist/schemes/catalog/list.js";
import { targetsOf } from "../../dist/schemes/catalog/targets.js";
import { ENDORSEMENT_NOTES } from "../../dist/schemes/shared/tpm2/notes.js";
import { Role } from "../../dist/wasm/bindings/role.js";
import { listModules, sourcesOf } from "../../scripts/core/modules.mjs";
import { filesBelow, fromRoot, SOURCE_FOLDERS } from "../../scripts/lib/paths.mjs";
import { moduleNameOf, RecordedCore } from "../support/builds.ts";
import { quickestTargets, withBasenames } from "../support/cases.ts";
import { playOn, QUOTE_OF_ZEROS } from "../support/play.ts";

const MAY_NAME_SCHEMES = [
  "report/plots/legend.ts", // one of its shapes is a cross
  "sizing/devices/",
  "report/papers/",
  "node/cli/commands/papers.ts",
  "web/lessons/",
  "web/data/",
];

const FOR_PARTIES_ONLY = ["screen", "pseudonyms", "distrust", "requestEndorsed", "reportPseudonyms"];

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
  const sources = sorted(modules.flatMap(sourcesOf));
  const captured = (pattern, paths = sources) =>
    [...paths.map(read).join("\n").matchAll(pattern)].map((match) => match[1]);
  // A join by certificate has no part in the C, and tests/node/attestation.test.ts holds its names.
  const ownNames = (kind) =>
    Object.keys(scheme.notes[kind]).filter((name) => scheme.notes[kind][name] !== ENDORSEMENT_NOTES[kind][name]);

  test("checks", () => {
    expect(sorted(ownNames("checks"))).toEqual(sorted(captured(/^ *ZK_CHECK\([^;]*?,\s+"([^"]+)"\);/gm)));
  });

  test("timed parts", () => {
    const parts = [...captured(/\{"\w+", "([^"]+)", \d/g), ...captured(/(?:zk_mark\(|->part = )"([^"]+)"/g)];
    expect(sorted(ownNames("parts"))).toEqual(sorted(parts));
  });

  test("roles and steps", async () => {
    const exported = Object.values(await import(`attestlab/${scheme.binding.scheme}`));
    const classes = exported.filter((value) => value.prototype instanceof Role);
    expect(sorted(classes.map(({ role }) => role))).toEqual(sorted(scheme.roles));
    const ofRoles = sources.filter((path) => !path.endsWith("/library.c")); // that file's roles serve `load`
    const steps = captured(/\{"(\w+)", "[^"]+", \d/g, ofRoles).filter((step) => !FOR_PARTIES_ONLY.includes(step));
    expect(sorted(classes.flatMap(methodsOf))).toEqual(sorted(steps));
  });

  test("messages and fields", async () => {
    const runs = [];
    for (const { target, inputs } of quickestTargets(scheme).flatMap((each) => withBasenames(each))) {
      runs.push(await (await Subject.open(target, inputs)).honest());
      if (!scheme.provesBootState) continue;
      runs.push(await playOn(await RecordedCore.open(moduleNameOf(target)), target, { quote: QUOTE_OF_ZEROS }));
    }
    const messages = runs.flatMap((run) => run.messages);
    const seen = messages.flatMap(({ name, fields }) => fields.map((field) => `${name} ${field.name}`));
    const defined = ownNames("messages").flatMap((name) =>
      Object.keys(scheme.notes.messages[name].fields).map((field) => `${name} ${field}`),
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
