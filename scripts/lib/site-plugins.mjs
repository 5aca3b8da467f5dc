// What Vite leaves out of the built page.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { filesBelow, fromRoot } from "./paths.mjs";
import { digestOf } from "./stamp.mjs";

/**
 * The library already ships every module and firmware. prebuilt.json says which of them stands for each of the page's
 * names, which keep their hashes for the sake of caches. node/site-files.ts reads it.
 * @type {import("rolldown").Plugin}
 */
export const withoutPrebuilt = {
  name: "without-prebuilt",
  generateBundle: {
    order: "post",
    handler(_, bundle) {
      const prebuilt = new Map(
        filesBelow("wasm/prebuilt").map((path) => [digestOf([readFileSync(fromRoot(path))]), basename(path)]),
      );
      /** @type {Record<string, string>} */
      const standIns = {};
      for (const file of Object.values(bundle)) {
        const name = file.type === "asset" && prebuilt.get(digestOf([Buffer.from(file.source)]));
        if (!name) continue;
        standIns[file.fileName] = name;
        delete bundle[file.fileName];
      }
      this.emitFile({ type: "asset", fileName: "prebuilt.json", source: JSON.stringify(standIns) });
    },
  },
};

/** KaTeX offers each font in three formats, and every browser with module workers takes WOFF2. @type {import("vite").Plugin} */
export const withoutSpareFonts = {
  name: "without-spare-fonts",
  enforce: "pre",
  transform: {
    filter: { id: /katex.*\.css$/ },
    handler: (css) => css.replace(/,url\([^)]+\) format\("(woff|truetype)"\)/g, ""),
  },
};

/** The page's own data is indented for the sake of git alone. @type {import("rolldown").Plugin} */
export const withoutIndents = {
  name: "without-indents",
  generateBundle: {
    order: "post",
    handler(_, bundle) {
      for (const file of Object.values(bundle)) {
        if (file.type !== "asset" || !file.fileName.endsWith(".json")) continue;
        file.source = JSON.stringify(JSON.parse(Buffer.from(file.source).toString()));
      }
    },
  },
};
