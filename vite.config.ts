import { fileURLToPath } from "node:url";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

const fromRoot = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

// Vite builds only the page. The library is built by tsc, file for file.
export default defineConfig({
  root: fromRoot("web"),
  base: "./",
  plugins: [react()],
  resolve: {
    // package.json maps these to the built library, but the page is built from the sources.
    alias: {
      "#platform": fromRoot("wasm/bindings/platform/browser.ts"),
      "#threads": fromRoot("workers/threads/browser.ts"),
    },
  },
  worker: { format: "es" },
  build: { outDir: fromRoot("dist/site"), emptyOutDir: true, assetsInlineLimit: 0 },
});
