/** @module-tag full */
// The emulated chips and fit, as a user's own bundle has them.
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { run } from "attestlab";
import sirv from "sirv";
import { build } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { LONG } from "../support/builds.ts";
import { hasEngine, withEngine } from "../support/engines.ts";

const SCRIPT = `
  import { fit, run } from "../../dist/node/index.js";
  Promise.all([
    run("dousti-jalili", { seed: "browser", device: "avr" }),
    fit("bliss", { link: "contactless", device: "avr", budget: "1s", seconds: 0.01 }),
    run("daa-opt", { seed: "browser", device: "cortex-m0" }),
  ]).then(
    ([{ fingerprint, device }, { results }, tpm]) => (globalThis.outcome = { fingerprint, device, tpm: [tpm.fingerprint, tpm.device], parts: results[0].parts }),
    (error) => (globalThis.outcome = { error: error.message }),
  );`;

async function serveBundle() {
  const root = fromRoot("build/devices-page");
  mkdirSync(root, { recursive: true });
  writeFileSync(`${root}/index.html`, `<!doctype html><script type="module">${SCRIPT}</script>`);
  await build({ root, configFile: false, logLevel: "error", worker: { format: "es" } });
  const server = createServer(sirv(`${root}/dist`));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}/`;
}

test.runIf(LONG && (await hasEngine("chromium")))(
  "in Chromium the card and the TPM send the same bytes in the same cycles",
  async () => {
    const url = await serveBundle();
    const outcome = await withEngine("chromium", async ({ open, until }) => {
      await open(url);
      return until(() => globalThis.outcome);
    });
    const { fingerprint, device } = await run("dousti-jalili", { seed: "browser", device: "avr" });
    expect(outcome).toMatchObject({ fingerprint, device });
    const tpm = await run("daa-opt", { seed: "browser", device: "cortex-m0" });
    expect(outcome.tpm).toEqual([tpm.fingerprint, tpm.device]);
    expect(outcome.parts.map(({ origin }) => origin)).toEqual(["emulated", "modelled", "measured"]);
  },
);
