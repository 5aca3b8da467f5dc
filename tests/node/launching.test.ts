// Starting a browser, and asking a server for one, when that does not go smoothly.
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { launchFirst } from "../../dist/node/browsers/choices.js";
import { findBrowser } from "../../dist/node/browsers/installed.js";
import { launchWithPlaywright } from "../../dist/node/browsers/playwright.js";
import { openSession } from "../../dist/node/browsers/webdriver.js";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { LONG } from "../support/builds.ts";
import { scratchFolder, startCli } from "../support/child.ts";

let scratch;
const at = (...names) => join(scratch.path, ...names);
const install = (name, script) => fs.writeFileSync(at(name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
beforeEach(() => (scratch = scratchFolder()).remove);

function browsers(engine, more = {}) {
  const own = { PATH: scratch.path, HOME: scratch.path, PLAYWRIGHT_BROWSERS_PATH: scratch.path, ...more };
  return startCli(["browsers", "schnorr", "--seconds", "0.01", "--browser", engine, "--json"], { env: own });
}

describe.runIf(process.platform === "linux")("a local browser", () => {
  test("that will not start gives its own reason, and the next is tried", async () => {
    install("firefox", `echo "Running Firefox as root in a regular user's session is not supported." >&2; exit 1`);
    install("firefox-esr", "echo 'libxul.so: cannot open shared object file' >&2; exit 1");
    const { status, stderr } = await browsers("firefox").ended;
    expect(status).toBe(2);
    expect(stderr).toMatch(/^warning: .*firefox did not start: .*HOME.* Trying .*firefox-esr\.$/m);
    expect(stderr).toMatch(/^error: .*firefox-esr did not start: .*libxul.so: cannot open shared object file\.$/m);
  });

  test("that the user named is not replaced by another", async () => {
    for (const name of ["mine", "firefox"]) install(name, `echo ${name} is broken >&2; exit 1`);
    const { stderr } = await browsers("firefox", { ATTESTLAB_FIREFOX: at("mine") }).ended;
    expect(stderr.match(/\w+ is broken/g)).toEqual(["mine is broken"]);
  });

  test("that hangs is given up for the interruption, and not for its timeout", async () => {
    install("firefox", `while [ -d "${scratch.path}" ]; do sleep 0.1; done`);
    const interruption = new AbortController();
    const launching = launchWithPlaywright(
      { engine: "firefox", title: "Firefox", path: at("firefox") },
      { signal: interruption.signal },
    );
    interruption.abort(new Error("Enough."));
    await expect(launching).rejects.toThrow("did not start: Enough.");
  });

  test("that is starting at Ctrl-C is not followed by the next", async () => {
    install("firefox", `kill -INT $PPID; exec /bin/sleep 600`);
    install("firefox-esr", `: > "$HOME/next"`);
    expect(await browsers("firefox").ended).toMatchObject({ status: 130, stderr: expect.not.stringMatching(/start:/) });
    expect(fs.existsSync(at("next"))).toBe(false);
  });

  test.each(["link", "script"])(
    "that is a snap behind a %s gets a profile that it can see, until it ends",
    async (kind) => {
      fs.mkdirSync(at("snap/bin"), { recursive: true });
      install(
        "snap/snap",
        'while [ "$1" != --profile ]; do shift; done; [ -f "$2/user.js" ] && echo "$2" > "$HOME/seen"; exit 1',
      );
      fs.symlinkSync(at("snap/snap"), at(kind === "link" ? "firefox" : "snap/bin/firefox"));
      if (kind === "script") install("firefox", 'exec "$HOME/snap/bin/firefox" "$@"');
      await browsers("firefox").ended;
      expect(fs.readFileSync(at("seen"), "utf8")).toContain(at("snap/firefox/common/attestlab-"));
      expect(fs.readdirSync(at("snap/firefox/common"))).toEqual([]);
    },
  );

  test.for([["microsoft-edge", "Edge"], ...(LONG ? [["google-chrome", "Chrome"]] : [])])(
    "called %s is recorded as %s",
    { tags: ["full"] },
    async ([name, title], { skip }) => {
      const chromium = await findBrowser("chromium");
      skip(!chromium.found);
      install(name, `PATH="${process.env.PATH}" exec "${chromium.where}" "$@"`);
      const { stdout, stderr } = await browsers("chromium").ended;
      expect(JSON.parse(stdout).runs[0].environment.runtime, stderr).toMatch(new RegExp(`^${title} \\d+`));
    },
  );
});

test("only the last choice is waited for in full", async () => {
  const hangs = vi.fn(() => Promise.reject(new Error("It hung.")));
  const starts = vi.fn(() => Promise.resolve("browser"));
  expect(await launchFirst([hangs, starts].map((launch) => ({ where: "here", launch })))).toBe("browser");
  expect([hangs, starts].map(({ mock }) => mock.calls[0][0].timeoutMs)).toEqual([20_000, undefined]);
});

test("the workflow gives root its own home wherever the tests start Firefox", () => {
  const steps = fs
    .readFileSync(fromRoot(".github/workflows/ci.yml"), "utf8")
    .match(/- run: npm (run )?test.*(\n {8}.*)*/g);
  expect(steps).toEqual([expect.stringContaining("HOME: /root"), expect.stringContaining("HOME: /root")]);
});

describe("a Grid that queues the request", () => {
  async function startGrid() {
    const server = createServer();
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close().closeAllConnections());
    const next = async () => {
      const [{ method, url }, response] = await once(server, "request");
      return { method, url, answer: (status, value) => response.writeHead(status).end(JSON.stringify({ value })) };
    };
    return { url: `http://127.0.0.1:${server.address().port}`, next };
  }

  async function waitInQueue(minutes) {
    const grid = await startGrid();
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    const failure = openSession(grid, [{}]).catch((error) => error.message);
    const request = await grid.next();
    vi.advanceTimersByTime(minutes * 60_000);
    return { request, failure };
  }

  test("is left on Ctrl-C", async () => {
    const grid = await startGrid();
    const { child, ended } = startCli(["browsers", "schnorr", "--webdriver", grid.url]);
    await grid.next();
    child.kill("SIGINT");
    expect(await ended).toMatchObject({ status: 130, stderr: expect.not.stringContaining("error") });
  });

  test("still hands over a session that opens just after an interruption, so that it can be closed", async () => {
    const [grid, interruption] = [await startGrid(), new AbortController()];
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    const opening = openSession(grid, [{}], { signal: interruption.signal });
    const request = await grid.next();
    interruption.abort();
    request.answer(200, { sessionId: "late" });
    const closing = (await opening).close();
    const { answer, ...command } = await grid.next();
    answer(200, null);
    await closing;
    expect(command).toEqual({ method: "DELETE", url: "/session/late" });
  });

  test("is heard when it gives up after its own five minutes", async () => {
    const { request, failure } = await waitInQueue(5.5);
    request.answer(500, { error: "session not created", message: "New session request timed out\nHost info: x" });
    expect(await failure).toMatch(/answered: New session request timed out\.$/);
  });

  test("is not waited for without end", async () => {
    expect(await (await waitInQueue(30)).failure).toContain("it gave no answer in 1800 s");
  });
});
