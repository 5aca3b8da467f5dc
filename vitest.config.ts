import { defineConfig } from "vitest/config";

// The tests run the built library, because Node cannot start a worker from TypeScript.
export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    globalSetup: "tests/support/global-setup.ts",
    server: { deps: { external: [/\/dist\//] } },
    tags: [
      { name: "full", description: "It needs more than Node and Chromium, or is slow. npm run test:full has it." },
    ],
    // Tests read tables as one row on each line, unless they ask for a narrow terminal.
    env: { COLUMNS: "1000" },
    testTimeout: 180_000,
    hookTimeout: 300_000,
    maxWorkers: 2,
    maxConcurrency: 2,
  },
});
