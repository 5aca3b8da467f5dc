import mdx from "@mdx-js/rollup";
import react from "@vitejs/plugin-react";
import remarkGfm from "remark-gfm";
import remarkMath from "remark-math";
import { defineConfig } from "vite";
import { asciiOutput } from "./scripts/lib/ascii.mjs";
import { licencePlugins } from "./scripts/lib/licences.mjs";
import { fromRoot } from "./scripts/lib/paths.mjs";
import { withoutIndents, withoutPrebuilt, withoutSpareFonts } from "./scripts/lib/site-plugins.mjs";

const licences = licencePlugins();

/** On a busy machine, remarks on the build's speed would bury the address that npm start prints. rp2040js has an eval that is never called. */
const checks = { bundlerTimings: false, eval: false };

// Vite builds only the page. The library is built by tsc, file for file.
export default defineConfig({
  root: fromRoot("web"),
  base: "./",
  plugins: [
    { enforce: "pre", ...mdx({ remarkPlugins: [remarkGfm, remarkMath] }) },
    react(),
    withoutSpareFonts,
    withoutPrebuilt,
    withoutIndents,
    licences.write,
    asciiOutput,
  ],
  resolve: {
    // package.json maps these to the built library, but the page is built from the sources.
    alias: {
      "#platform": fromRoot("wasm/bindings/platform/browser.ts"),
      "#native": fromRoot("bench/native/browser.ts"),
      "#roots": fromRoot("schemes/shared/tpm2/roots/browser.ts"),
      "#threads": fromRoot("workers/threads/browser.ts"),
    },
  },
  worker: { format: "es", plugins: () => [licences.collect], rolldownOptions: { checks } },
  build: {
    outDir: fromRoot("dist/site"),
    emptyOutDir: true,
    assetsInlineLimit: 0,
    rolldownOptions: {
      input: [fromRoot("web/index.html"), fromRoot("web/harness/index.html")],
      // Plots ask for this only where there is no document.
      external: ["linkedom/worker"],
      checks,
    },
  },
});
