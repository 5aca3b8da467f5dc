import { readFileSync } from "node:fs";
import { SCHEMES } from "../../dist/schemes/catalog/list.js";
import { fromRoot } from "../../scripts/lib/paths.mjs";

export const MANIFEST = JSON.parse(readFileSync(fromRoot("package.json"), "utf8"));

const schemes = SCHEMES.map(({ binding }) => binding.scheme).filter((name) => !(`./${name}` in MANIFEST.exports));

/** Every entry that is code, by the name that a user imports, with the path of its types. */
export const ENTRIES = Object.entries(MANIFEST.exports)
  .filter(([, target]) => target?.types)
  .flatMap(([subpath, { types }]) =>
    (subpath.includes("*") ? schemes : [""]).map((scheme) => ({
      name: `attestlab${subpath.slice(1).replace("*", scheme)}`,
      types: types.replace("*", scheme),
    })),
  );
