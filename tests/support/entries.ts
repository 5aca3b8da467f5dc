import { readFileSync } from "node:fs";
import { SCHEMES } from "../../dist/schemes/catalog/list.js";
import { fromRoot } from "../../scripts/lib/paths.mjs";

export const MANIFEST = JSON.parse(readFileSync(fromRoot("package.json"), "utf8"));

/** Every entry that is code, by the name that a user imports, with the path of its types. The schemes come last. */
const schemes = SCHEMES.map(({ binding }) => `./${binding.scheme}`).sort();
const others = Object.keys(MANIFEST.exports).filter(
  (subpath) => MANIFEST.exports[subpath]?.types && ![...schemes, "./*"].includes(subpath),
);

export const ENTRIES = [...others, ...schemes].map((subpath) => ({
  name: `attestlab${subpath.slice(1)}`,
  types: (MANIFEST.exports[subpath] ?? MANIFEST.exports["./*"]).types.replace("*", subpath.slice(2)),
}));
