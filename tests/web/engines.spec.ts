// The main path in the stock Firefox and WebKit, whose drivers can only run scripts.
import { run } from "attestlab";
import { hasEngine, press, withEngine } from "../support/engines.ts";
import { expect, test } from "../support/page.ts";

function watchProblems() {
  window.problems = [];
  console.error = (...words) => window.problems.push(words.join(" "));
  addEventListener("error", ({ message }) => window.problems.push(message));
  addEventListener("unhandledrejection", ({ reason }) => window.problems.push(String(reason)));
  addEventListener("securitypolicyviolation", ({ blockedURI }) => window.problems.push(`blocked ${blockedURI}`));
}

for (const engine of ["firefox", "webkit"]) {
  test(`${engine} runs, opens, breaks and times a scheme`, { tag: "@full" }, async ({ site }) => {
    test.skip(!(await hasEngine(engine)), `${engine} is not installed`);
    test.slow();
    const { fingerprint } = await run("ecc-daa", { seed: engine });
    await withEngine(engine, async ({ open, evaluate, until }) => {
      const go = (address) => evaluate((hash) => void (location.hash = hash), `#/${address}`);
      const shows = (words) => until((wanted) => document.querySelector("main")?.textContent.includes(wanted), words);
      await open(`${site}#/flows?targets=`);
      await evaluate(watchProblems);

      await go(`flows?targets=ecc-daa,stern&seed=${engine}`);
      await shows(fingerprint);
      await until(press, "signature 326 B");
      await until(() => document.querySelector(".equation .katex") !== null);
      await go("break/tamper?mode=replay");
      await shows("The verifier refuses at once, by the check nonce");
      await go("compare?targets=schnorr&seconds=0.1");
      await until(press, "Time 1 target");
      await shows("measured here");
      await until(() => document.querySelectorAll(".chart svg").length === 2);
      await go("fit?targets=bliss");
      await shows("modelled,");

      expect(await evaluate(() => window.problems)).toEqual([]);
      const fetched = await evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
      expect(fetched.filter((url) => !url.startsWith(site))).toEqual([]);
    });
  });
}
