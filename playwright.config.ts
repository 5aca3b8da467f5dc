import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests/web",
  outputDir: "build/playwright",
  reporter: "list",
  // The long run measures the page's longest tasks, which needs a quiet machine.
  workers: process.env.ATTESTLAB_LONG === "1" ? 1 : 2,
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
