// Makes the declarations that users can reach stand alone, and keeps the others out of the tarball.
import { readFileSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import { importsOf, redirectImports } from "./imports.mjs";
import { fromRoot, libraryFiles, readJson } from "./paths.mjs";
import { trimTypes } from "./trim-types.mjs";

/** The bundled packages that public types are built from, each with its one file of declarations. @type {Record<string, string>} */
const BUNDLED_TYPES = { valibot: "node_modules/valibot/dist/index.d.mts" };

/** @type {(path: string) => string} */
const read = (path) => readFileSync(fromRoot(path), "utf8");

/** Gives the declarations that a path of package.json names, with any `*` in it. @type {(target: string, all: string[]) => string[]} */
function declarationsAt(target, all) {
  const [head = "", tail] = posix
    .normalize(target)
    .replace(/\.(m?)js$/, ".d.$1ts")
    .split("*");
  return all.filter((path) => (tail === undefined ? path === head : path.startsWith(head) && path.endsWith(tail)));
}

/** TypeScript has WebAssembly only in its DOM library. Empty interfaces merge with that, or else stand in for it. @type {(code: string) => string} */
function withoutDom(code) {
  const names = new Set(Array.from(code.matchAll(/\bWebAssembly\.([A-Z]\w+)/g), ([, name]) => name));
  const interfaces = [...names].map((name) => `interface ${name} {}`).join(" ");
  return names.size > 0 ? `${code}declare global { namespace WebAssembly { ${interfaces} } }\n` : code;
}

/** @type {(specifier: string, importers: string[]) => void} */
function copyTypes(specifier, importers) {
  const path = BUNDLED_TYPES[specifier];
  if (!path) throw new Error(`Users reach ${importers[0]}, which imports ${specifier}, but they lack its types.`);
  const typeNames = importers.flatMap((importer) => read(importer).match(/\b[A-Z]\w+/g) ?? []);
  writeFileSync(fromRoot(`dist/bundled/${specifier}.d.ts`), trimTypes(read(path), typeNames));
}

export function finishDeclarations() {
  const { exports, imports } = readJson("package.json");
  const all = libraryFiles(/\.d\.m?ts$/);
  const entries = Object.values(exports).flatMap((entry) => entry?.types ?? []);
  const reached = new Set(entries.flatMap((target) => declarationsAt(target, all)));
  /** @type {Map<string, string[]>} */
  const importers = new Map();

  for (const path of reached) {
    const before = read(path);
    const found = importsOf(path, before);
    const { code, bundled } = redirectImports(before, found);
    writeFileSync(fromRoot(path), withoutDom(code));
    for (const { specifier } of bundled) importers.set(specifier, [...(importers.get(specifier) ?? []), path]);
    const targets = found.flatMap(({ specifier }) =>
      specifier.startsWith(".") ? posix.join(path, "..", specifier) : Object.values(imports[specifier] ?? {}),
    );
    for (const next of targets.flatMap((target) => declarationsAt(target, all))) reached.add(next);
  }
  for (const [specifier, paths] of importers) copyTypes(specifier, paths);

  // The scripts' own type check reads the others, so they stay in a clone.
  const others = all.filter((path) => !reached.has(path));
  writeFileSync(fromRoot("dist/.npmignore"), others.map((path) => `${path.replace(/^dist/, "")}\n`).join(""));
}
