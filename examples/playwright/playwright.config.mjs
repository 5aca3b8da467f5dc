import { defineConfig } from "@playwright/test";

// Playwright's own browsers are used, unless these variables name installed ones.
const { ATTESTLAB_CHROMIUM: chromium, ATTESTLAB_FIREFOX: firefox } = process.env;

export default defineConfig({
  // Benchmarks that ran at once would slow each other.
  workers: 1,
  timeout: 180_000,
  reporter: [["list"], ["./table-reporter.mjs"]],
  projects: [
    { name: "chromium", use: { browserName: "chromium", launchOptions: { executablePath: chromium } } },
    {
      name: "firefox",
      use: { browserName: "firefox", channel: firefox && "moz-firefox", launchOptions: { executablePath: firefox } },
    },
    { name: "webkit", use: { browserName: "webkit" } },
  ],
});
