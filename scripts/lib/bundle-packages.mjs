// Bundles each package that the library imports and users do not install. Each loads when the package would have.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "rolldown";
import { asciiOutput, toAscii } from "./ascii.mjs";
import { importsOf, redirectImports } from "./imports.mjs";
import { licencePlugins } from "./licences.mjs";
import { fromRoot, libraryFiles, ROOT } from "./paths.mjs";

const FOLDER = fromRoot("dist/bundled");
const ENTRY = "\0entry:";

/** Rewrites the library's code as it ships, and returns the exports that it needs of each bundled specifier. */
function rewriteCode() {
  /** @type {Map<string, Set<string>>} */
  const needed = new Map();
  for (const path of libraryFiles(/\.m?js$/)) {
    const before = readFileSync(fromRoot(path), "utf8");
    const { code, bundled } = redirectImports(before, importsOf(path, before));
    const after = toAscii(path, code);
    if (after !== before) writeFileSync(fromRoot(path), after);
    for (const { specifier, names } of bundled)
      needed.set(specifier, new Set([...(needed.get(specifier) ?? []), ...names]));
  }
  return needed;
}

/** Each entry passes on only what is needed, so the rest is left out. @type {(needed: Map<string, Set<string>>) => import("rolldown").Plugin} */
const entriesFor = (needed) => ({
  name: "needed-exports",
  resolveId: (id) => (id.startsWith(ENTRY) ? id : null),
  load(id) {
    if (!id.startsWith(ENTRY)) return null;
    const specifier = id.slice(ENTRY.length);
    return `export { ${[...(needed.get(specifier) ?? [])].join()} } from "${specifier}";`;
  },
});

export async function bundlePackages() {
  const needed = rewriteCode();
  rmSync(FOLDER, { recursive: true, force: true });
  await build({
    input: Object.fromEntries(
      [...needed].map(([specifier, names]) => [specifier, names.has("*") ? specifier : ENTRY + specifier]),
    ),
    cwd: ROOT,
    // One copy serves Node and browsers, so a package with code for each of them has to stay a dependency.
    platform: "neutral",
    resolve: { mainFields: ["module", "main"] },
    external: /^node:/,
    plugins: [entriesFor(needed), licencePlugins().write, asciiOutput],
    // rp2040js has an eval in a function that nothing here calls.
    checks: { bundlerTimings: false, eval: false },
    output: { dir: FOLDER, format: "esm", minify: true, comments: { annotation: true, legal: false } },
  });
}
