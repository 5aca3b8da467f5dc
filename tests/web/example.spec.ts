// The example in which a page attests to a Node server.
import { expect, test } from "@playwright/test";
import { build } from "vite";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { scratchFolder, start } from "../support/child.ts";

test("a page joins and attests over a WebSocket", { tag: "@full" }, async ({ page }) => {
  const built = scratchFolder();
  await build({ root: fromRoot("examples/browser"), logLevel: "error", build: { outDir: built.path } });
  const server = start(process.execPath, [fromRoot("examples/browser/server.mjs"), "0", built.path]);
  try {
    await page.goto(await server.prints("stdout", /http:\S+(?=\n)/));
    await expect(page.getByRole("status")).toHaveText("Joined.");
    const heard = server.prints("stdout", /Accepted: sign, verify\./);
    await page.getByRole("button", { name: "Attest" }).click();
    await expect(page.getByRole("status")).toHaveText("The server accepted the attestation.");
    await heard;
  } finally {
    server.child.kill();
    built.remove();
  }
});
