import { createServer } from "node:http";
import { join } from "node:path";
import { run } from "attestlab";
import sirv from "sirv";
import { cli, scratchFolder } from "../support/child.ts";
import { button, card, expect, PHONE, reach, test, TOUR } from "../support/page.ts";
import { TRAPS } from "../support/tiny-wasm.ts";

const STRICT_POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; font-src 'self'; img-src 'self'; " +
  "connect-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'";

const fingerprintOf = async (target) => (await run(target, { seed: "attestlab" })).fingerprint;

test("an exported site works on a phone, over plain HTTP, under a sub-path and a strict policy", async ({
  page,
  visit,
}) => {
  test.slow();
  const folder = scratchFolder();
  expect(await cli("export-site", join(folder.path, "course", "week 3"))).toMatchObject({ status: 0 });
  const setHeaders = (response) => response.setHeader("Content-Security-Policy", STRICT_POLICY);
  const server = createServer(sirv(folder.path, { setHeaders }));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  try {
    await page.setViewportSize(PHONE);
    const root = `http://classroom.test:${server.address().port}/course/week%203/`;
    for (const stop of TOUR) {
      await reach(page, visit, stop, root);
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), stop[0]).toBe(360);
    }
    expect(await page.evaluate(() => [isSecureContext, crossOriginIsolated])).toEqual([false, false]);
  } finally {
    server.close().closeAllConnections();
    folder.remove();
  }
});

test("serve works under a name on the network, and new seeds differ with Math.random stuck", async ({
  page,
  visit,
  site,
}) => {
  await page.addInitScript(() => (Math.random = () => 0.5));
  await visit("flows?targets=schnorr", site.replace("127.0.0.1", "classroom.test"));
  const addresses = new Set();
  for (let presses = 0; presses < 2; presses++) {
    await button(page, /^New seed/).click();
    addresses.add(page.url());
  }
  expect(addresses.size).toBe(2);
  await expect(page.getByTestId("method")).toContainText("clock tick 100 µs");
});

test("the first diagram needs at most 400 KB as it is sent", async ({ page, visit }) => {
  const requests = [];
  page.context().on("request", (request) => requests.push(request.url().split("#")[0]));
  await visit("");
  await expect(page.getByTestId("fingerprint")).toHaveCount(2);
  // The benchmark starts only after the diagrams are drawn. Each file is fetched once, and then comes from the cache.
  const benchmark = requests.findIndex((url) => url.includes("/bench-"));
  const urls = new Set(benchmark < 0 ? requests : requests.slice(0, benchmark));
  const sizes = [...urls].map(async (url) =>
    Number((await fetch(url, { method: "HEAD" })).headers.get("content-length")),
  );
  const total = (await Promise.all(sizes)).reduce((sum, size) => sum + size);
  console.log(`The first diagrams took ${total} bytes in ${urls.size} files.`);
  expect([...urls].filter((url) => /\.wasm$|role-worker/.test(url))).toHaveLength(3);
  expect(total).toBeLessThan(400_000);
});

test("a mangled address gives a plain message or a working page", { tag: "@full" }, async ({ page, visit }) => {
  for (const [address, words] of [
    ["nowhere?targets=schnorr", "names no view “nowhere”"],
    ["flows?targets=strn,schnorr", /no target "strn".*Did you mean.*Accepted/],
    ["flows?targets=%E0%A4%A,<b>&seed=%", /no target "<b>".*Add up to four/],
    ["flows?targets=stern/toy&rounds=-1&step=1e9&on=x&tab=constructor", /rounds must be.*Accepted/],
    ["flows?targets=primitive/modexp-2048", "building block with no messages"],
    [`flows?targets=${"schnorr,".repeat(5000)}`, /names 5000 targets.*Accepted/],
    ["break/cheat?target=schnorr", "does not work on schnorr"],
    ["break/__proto__?target=schnorr&mode=x&message=99&field=0&change=toString", /no part “__proto__”.*refuses/],
    ["break/platforms?do=join-0,sign-1-shop,join-9", /^(?!.*A signature).*this shows “join-0”.*Platform A joins/],
    ["compare?sort=-&family=x&scope=y&seconds=NaN", "Size against time"],
    ["papers/none", "no paper “none”"],
    ["fit?targets=schnorr&budget=-1&rate=x&link=y&device=z&clock=0", /budget, 500 ms.*schnorr.*modelled/],
  ]) {
    await visit(address);
    await expect(page.getByRole("main")).toContainText(words);
  }
});

test(
  "a browser without SIMD or storage gets the same bytes from the scalar build",
  { tag: "@full" },
  async ({ page, visit }) => {
    await page.addInitScript(() => {
      WebAssembly.validate = () => false;
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    });
    await visit("flows?targets=glp");
    await expect(page.getByTestId("fingerprint")).toHaveText(await fingerprintOf("glp"));
    await expect(page.getByTestId("method")).toContainText("scalar build");
    await visit("compare?targets=glp&seconds=0.1");
    await button(page, "Time 1 target").click();
    await expect(page.getByText("no room to keep it")).toBeVisible();
  },
);

test("a browser without WebAssembly is told so", async ({ page, visit }) => {
  await page.addInitScript(() => delete window.WebAssembly);
  await visit("flows?targets=glp");
  await expect(page.getByRole("alert")).toContainText("WebAssembly is switched off");
});

test.describe("a file that does not arrive", { tag: "@full" }, () => {
  test.use({ expected: /Failed to load resource|Failed to fetch dynamically imported/ });

  for (const [fault, pattern, handler, cause] of [
    ["no worker script", "**/role-worker-*.js", (route) => route.abort(), "its script did not load"],
    ["a page for a module", "**/stern.*.wasm", (route) => route.fulfill({ body: "<html>" }), "it is not WebAssembly"],
  ]) {
    test(`${fault}: the message names the role, and the next run works`, async ({ page, visit }) => {
      await page.route(pattern, handler);
      await visit("flows?targets=stern");
      await expect(page.getByRole("alert")).toContainText(new RegExp(`The card failed.*${cause}`));
      await page.unroute(pattern);
      await button(page, "Run again").click();
      await expect(page.getByTestId("fingerprint")).toHaveText(await fingerprintOf("stern"));
    });
  }

  test("a view that does not load leaves the others working", async ({ page, visit }) => {
    await page.route("**/Papers-*.js", (route) => route.abort());
    await visit("papers");
    await expect(page.getByRole("alert")).toContainText("could not be shown");
    await page.getByRole("link", { name: "Break it" }).click();
    await expect(page.getByText("The verifier refuses")).toBeVisible();
  });
});

test("a role that traps is named, and the other target is still timed", { tag: "@full" }, async ({ page, visit }) => {
  await page.route("**/stern.*.wasm", (route) => route.fulfill({ body: Buffer.from(TRAPS) }));
  await visit("flows?targets=stern,schnorr");
  await expect(card(page, "stern/paper-768").getByRole("alert")).toContainText('The card failed in step "generateKey"');
  await expect(page.getByTestId("method")).toBeVisible();
});
