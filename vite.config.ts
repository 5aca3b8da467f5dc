import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import mdx from "@mdx-js/rollup";
import react from "@vitejs/plugin-react";
import remarkGfm from "remark-gfm";
import remarkMath from "remark-math";
import { defineConfig, type Plugin } from "vite";
import { fromRoot } from "./scripts/lib/paths.mjs";

/** `serve` sends these in place of the files, which spares a classroom's Wi-Fi two thirds of its load. */
const gzipCopies: Plugin = {
  name: "gzip-copies",
  writeBundle({ dir }, bundle) {
    for (const name of Object.keys(bundle).filter((file) => /\.(js|css|json|simd[\w-]*\.wasm)$/.test(file))) {
      writeFileSync(`${dir}/${name}.gz`, gzipSync(readFileSync(`${dir}/${name}`)));
    }
  },
};

/** On a busy machine, remarks on the build's speed would bury the address that npm start prints. rp2040js has an eval that is never called. */
const checks = { bundlerTimings: false, eval: false };

// Vite builds only the page. The library is built by tsc, file for file.
export default defineConfig({
  root: fromRoot("web"),
  base: "./",
  plugins: [{ enforce: "pre", ...mdx({ remarkPlugins: [remarkGfm, remarkMath] }) }, react(), gzipCopies],
  resolve: {
    // package.json maps these to the built library, but the page is built from the sources.
    alias: {
      "#platform": fromRoot("wasm/bindings/platform/browser.ts"),
      "#native": fromRoot("bench/native/browser.ts"),
      "#roots": fromRoot("schemes/shared/tpm2/roots/browser.ts"),
      "#threads": fromRoot("workers/threads/browser.ts"),
    },
  },
  worker: { format: "es", rolldownOptions: { checks } },
  build: {
    outDir: fromRoot("dist/site"),
    emptyOutDir: true,
    assetsInlineLimit: 0,
    license: { fileName: "licences.md" },
    rolldownOptions: {
      input: [fromRoot("web/index.html"), fromRoot("web/harness/index.html")],
      checks,
    },
  },
});
