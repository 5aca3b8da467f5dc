import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests/web",
  outputDir: "build/playwright",
  reporter: "list",
  // The library is plain JavaScript already, and Babel would take seconds over it.
  build: { external: ["**/dist/**"] },
  workers: 2,
  // The page's longest tasks are measured last and one at a time, since that needs a quiet machine.
  projects: [
    { name: "page", testIgnore: "endurance.spec.ts" },
    { name: "endurance", testMatch: "endurance.spec.ts", workers: 1 },
  ],
  fullyParallel: true,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  use: {
    launchOptions: {
      executablePath: process.env.ATTESTLAB_CHROMIUM,
      // A made-up name for loopback gives the page an insecure context.
      args: [
        "--disable-background-networking",
        "--no-proxy-server",
        "--host-resolver-rules=MAP classroom.test 127.0.0.1",
      ],
    },
  },
});
