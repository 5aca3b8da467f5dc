import { expect, test } from "@playwright/test";
import { serialiseResults } from "attestlab";
import { benchPage } from "attestlab/playwright";

test("identification at 128 bits", async ({ page }, testInfo) => {
  const results = await benchPage(page, ["ecdsa", "ml-dsa", "stern"], { strength: 128, seconds: 0.5 });
  expect(results.targets).toHaveLength(3);
  await testInfo.attach("attestlab", { body: serialiseResults(results), contentType: "application/json" });
});
