// Bundles the library's workers for browsers, for "attestlab copy-assets".
import { rmSync } from "node:fs";
import { posix } from "node:path";
import { build } from "rolldown";
import { asciiOutput } from "./ascii.mjs";
import { BUNDLED } from "./imports.mjs";
import { licencePlugins } from "./licences.mjs";
import { fromRoot, libraryFiles } from "./paths.mjs";

const FOLDER = fromRoot("dist/bundled-workers");
const ENTRY = "\0entry:";

/** Each worker finds the modules in its own folder. @type {import("rolldown").Plugin} */
const withAssetBase = {
  name: "with-asset-base",
  resolveId: (id) => (id.startsWith(ENTRY) ? id : null),
  load(id) {
    if (!id.startsWith(ENTRY)) return null;
    return `
      import { setAssetBase } from ${JSON.stringify(fromRoot("dist/wasm/bindings/asset-base.js"))};
      import ${JSON.stringify(fromRoot(id.slice(ENTRY.length)))};
      setAssetBase(new URL(".", import.meta.url));`;
  },
};

/** A package's own files shed more unused code than its bundled copy, and lead to its licence. @type {import("rolldown").Plugin} */
const fromOriginals = {
  name: "from-originals",
  resolveId(id, importer) {
    return id.startsWith(BUNDLED) ? this.resolve(id.slice(BUNDLED.length), importer) : null;
  },
};

export async function bundleWorkers() {
  const scripts = libraryFiles(/-worker\.js$/);
  rmSync(FOLDER, { recursive: true, force: true });
  await build({
    input: Object.fromEntries(scripts.map((path) => [posix.basename(path, ".js"), ENTRY + path])),
    platform: "browser",
    plugins: [withAssetBase, fromOriginals, licencePlugins().write, asciiOutput],
    // rp2040js has an eval in a function that nothing here calls.
    checks: { bundlerTimings: false, eval: false },
    output: { dir: FOLDER, format: "esm", minify: true, comments: false },
  });
}
