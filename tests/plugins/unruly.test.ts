/** @module-tag full */
// A plug-in's code shares the command's process, and must not decide what the command prints or how it ends.
import { afterAll, describe, expect, test } from "vitest";
import { scratchFolder, startCli } from "../support/child.ts";
import { echoPlugin, writeInto } from "../support/plugins.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

let count = 0;

/** `top` is code that runs when the file is loaded. */
function startWith(args, { top = "", changes = "" }) {
  const file = writeInto(scratch.path, `unruly-${++count}.mjs`, top + echoPlugin("echo", changes));
  return startCli([...args, "--plugin", file], { cwd: scratch.path });
}

const inFlow = (code) => ({
  changes: `phases: [{ name: "identify", repeats: true, async flow({ card, reader }) {
    await card.start();
    ${code};
    await reader.finish(await card.answer(await reader.ask()));
  } }]`,
});
const inStep = (code) => ({
  changes: `roles: { ...echo, card(tools) {
    const card = echo.card(tools);
    return Object.freeze({ ...card, start() { ${code}; card.start(); } });
  } }`,
});

const NEVER = "await new Promise(() => {})";
const RUN = ["run", "echo", "--json"];
const BENCH = ["bench", "echo", "--seconds", "0.05", "--json"];
const CONFORMANCE = ["conformance", "echo/small", "--json"];

describe("a promise that never settles", () => {
  test.each([
    [RUN, inFlow(NEVER), 'failed in the phase "identify"'],
    [BENCH, inFlow(NEVER), 'failed in the phase "identify"'],
    [RUN, { changes: `async prepare() { ${NEVER}; }` }, "failed in prepare"],
    [["list"], { top: `${NEVER};` }, "Cannot load the plug-in"],
  ])("fails %j, which names the place (%#)", async (args, plugin, place) => {
    const { status, stderr } = await startWith(args, plugin).ended;
    expect([status, stderr]).toEqual([2, expect.stringContaining(place)]);
    expect(stderr).toMatch(/unruly-\d+\.mjs.*waits for a promise that never settles/);
  });

  test("breaks the rules of conformance on every set", async () => {
    const { status, stdout } = await startWith(["conformance", "--json"], inFlow(NEVER)).ended;
    const findings = JSON.parse(stdout);
    expect([status, new Set(findings.map(({ target }) => target)).size]).toEqual([1, 2]);
    // The plug-in keeps no state, so two rules end before they play.
    for (const finding of findings.filter(({ reason }) => reason !== "not every role has save and load")) {
      expect(finding).toMatchObject({ status: "broken", reason: expect.stringContaining("never settles") });
    }
  });

  test.each([[RUN], [BENCH]])("is not one that a timer will settle, in %j", async (args) => {
    expect((await startWith(args, inFlow("await new Promise((go) => setTimeout(go, 1))")).ended).status).toBe(0);
  });
});

test.each([
  ["process.exit(0)", "process.exit was called"],
  [`setTimeout(() => { throw new Error("stray"); }); ${NEVER}`, 'nothing caught the error "stray"'],
])("after %s the status is no verdict", async (code, cause) => {
  const { status, stderr } = await startWith(RUN, inFlow(code)).ended;
  expect([status, stderr]).toEqual([2, expect.stringContaining(`before its work was done: ${cause}`)]);
});

describe("what a plug-in prints", () => {
  const say = 'console.log("chatter"); process.stdout.write("chatter\\n")';
  const talkative = {
    top: `${say}; setTimeout(() => { ${say} }); process.on("exit", () => { ${say} });`,
    changes: [
      inFlow(say).changes,
      inStep(say).changes,
      `prepare() { ${say} }`,
      `facts() { ${say}; return {}; }`,
    ].join(),
  };

  test.each([
    [RUN],
    [BENCH],
    [CONFORMANCE],
    [["list", "echo", "--json"]],
    [["frames", "echo", "--link", "contact", "--json"]],
  ])("goes to standard error in %j", async (args) => {
    const { stdout, stderr } = await startWith(args, talkative).ended;
    expect(JSON.stringify(JSON.parse(stdout))).toContain("echo/small");
    expect(stderr).toContain("chatter");
  });
});

describe("a plug-in's timer", () => {
  const ticking = { top: "setInterval(() => {}, 1000);" };

  test("does not keep a command alive", async () => {
    const { status, stdout } = await startWith(RUN, ticking).ended;
    expect([status, JSON.parse(stdout).accepted]).toEqual([0, true]);
  });

  test("does not cost a slow reader any output", async () => {
    // The reader starts only after ten ticks, by when the command has long been ready to exit.
    const top = `let ticks = 0;
      setInterval(() => process.stdout.writableLength > 0 && ++ticks === 10 && console.error("read now"), 100);`;
    const { child, prints, ended } = startWith([...RUN, "--rounds", "4000"], { top });
    child.stdout.pause();
    await prints("stderr", /read now/);
    child.stdout.resume();
    const { status, stdout } = await ended;
    expect([status, JSON.parse(stdout).messages.length]).toEqual([0, 8000]);
  });

  test("does not keep serve alive after Ctrl-C", async () => {
    const { child, prints, ended } = startWith(["serve", "--port", "0"], ticking);
    await prints("stdout", /Ctrl-C stops it/);
    child.kill("SIGINT");
    expect((await ended).status).toBe(0);
  });
});

describe("Ctrl-C", () => {
  const ready = 'console.error("stuck")';

  test.each([
    [CONFORMANCE, inStep(`${ready}; for (;;);`)],
    [
      CONFORMANCE,
      inFlow(`setInterval(() => {}, 1000); ${ready}; await new Promise((go) => process.once("SIGINT", go)); for (;;);`),
    ],
    [RUN, inFlow(`${ready}; for (;;) await null`)],
    [RUN, inFlow(`${ready}; await new Promise(() => setInterval(() => {}, 1000))`)],
    [["list"], { top: `${ready}; for (;;);` }],
  ])("ends %j while a plug-in holds it (%#)", async (args, plugin) => {
    const { child, prints, ended } = startWith(args, plugin);
    await prints("stderr", /stuck/);
    child.kill("SIGINT");
    expect(await ended).toMatchObject({ status: 130, stdout: "", stderr: "stuck\nInterrupted.\n" });
  });
});

test("what a role prints while it is saved stays out of a party's JSON", async () => {
  const changes = `roles: { ...echo, card: (tools) =>
    ({ ...echo.card(tools), save: () => (console.log("chatter"), new Uint8Array(1)), load() {} }) }`;
  const args = ["init", "echo", "--as", "card", "--state", "card", "--json"];
  const { stdout, stderr } = await startWith(args, { changes }).ended;
  expect([JSON.parse(stdout).target, stderr]).toEqual(["echo/small", expect.stringContaining("chatter")]);
});
