/** @module-tag full */
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { addPlugin, bench, list, report, run, sweep } from "attestlab";
import { conformanceChecks } from "attestlab/conformance";
import { addPluginFile, bundleForBrowsers } from "attestlab/plugin-files";
import { afterAll, describe, expect, test } from "vitest";
import { Subject } from "../../dist/node/conformance/subject.js";
import { resolveTarget, resolveTargetToKeep } from "../../dist/schemes/catalog/targets.js";
import { scratchFolder, startCli } from "../support/child.ts";
import { echoPlugin, MY_SCHNORR, writeInto } from "../support/plugins.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

const write = (name, content) => writeInto(scratch.path, name, content);
const cli = (...args) => startCli(args, { cwd: scratch.path }).ended;
const failureOf = (promise) => promise.then(() => undefined).catch((error) => error);

let count = 0;
const addEcho = (changes) => addPluginFile(write(`echo-${++count}.mjs`, echoPlugin(`echo-${count}`, changes)));

async function brokenRules(name) {
  const broken = [];
  for (const check of conformanceChecks(name)) await check.run().catch(({ message }) => broken.push(message));
  return broken;
}

describe("the manual's plug-in, from a folder with nothing installed", () => {
  const path = write("my-schnorr.ts", MY_SCHNORR);

  test("the reader in C accepts its card, and its reader the card in C", async () => {
    const own = await Subject.open(resolveTarget(await addPluginFile(path)), {});
    const core = await Subject.open(resolveTarget("schnorr"), {});
    for (const sides of [
      { card: own, reader: core },
      { card: core, reader: own },
    ]) {
      const [card, reader] = Object.entries(sides).map(([role, subject]) => subject.start(role).step);
      reader("trust", card("generateKey"));
      expect(reader("finish", card("respond", reader("challenge", card("commit")))).accepted).toBe(true);
    }
  });

  test("keeps every rule of conformance", async () => {
    const { status, stdout } = await cli("conformance", "--plugin", "my-schnorr.ts");
    expect([status, stdout]).toEqual([0, expect.stringContaining("No rule broken")]);
  });

  test("is in a benchmark's rows, which repeat only if the plug-in is given again", async () => {
    const flags = ["--plugin", "./my-schnorr.ts", "--seconds", "0.05"];
    const first = await cli("bench", "my-schnorr", "schnorr", ...flags, "--json", "--out", "first.json");
    const { targets, results } = JSON.parse(first.stdout);
    expect(targets).toMatchObject([
      { implementation: "TypeScript, attestlab/primitives", plugin: "./my-schnorr.ts", strength: { level: "unknown" } },
      { implementation: "C in WebAssembly" },
    ]);
    const uses = results.filter(({ phase, role }) => phase === "identify" && role === "all");
    expect(uses.map(({ sentBytes, meanMs }) => [sentBytes, meanMs > 0])).toEqual([
      [97, true],
      [97, true],
    ]);

    expect(await cli("bench", "--again", "first.json")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("./my-schnorr.ts"),
    });
    const { status, stdout } = await cli("bench", "--again", "first.json", ...flags);
    expect([status, stdout]).toEqual([
      0,
      expect.stringMatching(/my-schnorr\/default .*no estimate.*TypeScript, attestlab/),
    ]);
  });
});

test("a plug-in joins its family, and takes settings and sweeps", async () => {
  const name = await addEcho("");
  expect(list("identification").map(({ target }) => target)).toContain(`${name}/large`);
  expect(list(name).map(({ facts }) => facts)).toEqual([
    { rounds: 2, soundnessBits: 64 },
    { rounds: 1, soundnessBits: 128 },
  ]);
  const [swept] = sweep(name, { bytes: 3 });
  const { messages, facts, steps } = await run(swept, { soundness: "2^-60", seed: "s", inspect: true });
  expect([swept, facts.rounds, messages.map(({ size }) => size)]).toEqual([
    `${name}/small:bytes=3`,
    3,
    Array(6).fill(3),
  ]);
  expect(steps[1].values).toEqual([{ name: "nonce", value: messages[0].hex }]);
  expect(steps.slice(2, 4).map(({ spans }) => spans.map((span) => span.name))).toEqual([
    ["answer"],
    ["Decoding", "Comparison"],
  ]);
  const { results } = await bench(swept, { seconds: 0.02, rounds: 5 });
  expect(results.find(({ phase, role }) => phase === "identify" && role === "all").sentBytes).toBe(30);
});

test("an author's strength holds for the listed sets only", async () => {
  const name = await addEcho(
    'strength: { level: "broken", claimedBits: null, estimatedBits: 0, method: "m", warning: "w" }',
  );
  expect(list([`${name}/small`, `${name}:bytes=5`]).map(({ strength }) => strength.level)).toEqual([
    "broken",
    "unknown",
  ]);
});

test("a plug-in may import its own TypeScript, a CommonJS package, WebAssembly and Node's modules", async () => {
  write("project/node_modules/old/package.json", '{ "name": "old", "main": "main.js" }');
  write("project/node_modules/old/main.js", 'exports.word = require("node:path").basename(__filename);');
  write("project/parts/kind.ts", "export enum Kind { Plain = 7 }");
  write("project/tiny.wasm", Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0));
  write("project/word.txt", "beside");
  const imports = `import { word } from "old"; import { Kind } from "./parts/kind.js"; import bytes from "./tiny.wasm";
    import { readFileSync } from "fs";`;
  const summary =
    'summary: [word, Kind.Plain, WebAssembly.validate(bytes), readFileSync(new URL("word.txt", import.meta.url))].join()';
  const name = await addPluginFile(
    write("project/many.ts", `\uFEFF${imports}${echoPlugin("many", summary)}`.replaceAll("\n", "\r\n")),
  );
  expect(resolveTarget(name).scheme.summary).toBe("main.js,7,true,beside");
  expect((await run(name)).accepted).toBe(true);
  expect((await failureOf(bundleForBrowsers(join(scratch.path, "project/many.ts")))).message).toMatch(
    /many\.ts.*a browser does not have/,
  );
});

test("addPlugin takes a module's URL, once however often it is asked", async () => {
  const url = pathToFileURL(write("by-url.mjs", echoPlugin("by-url")));
  expect(await Promise.all([addPlugin(url), addPlugin(url)])).toEqual(["by-url", "by-url"]);
  expect((await run("by-url")).accepted).toBe(true);
  expect((await failureOf(addPlugin("./by-url.mjs"))).code).toBe("BAD_ARGUMENT");
});

test.each([
  ["throws.mjs", 'throw new Error("no luck");', "no luck"],
  ["syntax.ts", "const a: number = 1;\nconst = ;", "(line 2)"],
  ["lost.ts", 'import "no-such-package"; export default {};', '"no-such-package", which cannot be found'],
  ["lost-file.ts", 'import "./gone.js"; export default {};', "./gone.js"],
  ["empty.mjs", "", "it has no default export"],
  ["number.mjs", "export default 5;", "its default export must be an object"],
  ["notes.txt", "", "must end in .ts"],
  ["bare.mjs", "export default {};", '"name" is missing'],
  ["capital.mjs", echoPlugin("My Scheme"), '"name" must be up to 40 lower-case'],
  ["typo.mjs", echoPlugin("a", "prepar() {}"), '"prepar" is not a known key. Did you mean "prepare"?'],
  ["role.mjs", echoPlugin("a", "roles: { card: {} }"), '"roles.card" must be Function'],
  ["all.mjs", echoPlugin("a", "roles: { all() {} }"), 'another name than "all"'],
  ["once.mjs", echoPlugin("a", "phases: []"), "at least one phase repeats"],
  ["odds.mjs", echoPlugin("a", "oddsOfOneRound: () => 1"), '"oddsOfOneRound" must be <1'],
  ["strength.mjs", echoPlugin("a", "strength: () => ({})"), '"strength.level" is missing'],
  ["stern.mjs", echoPlugin("stern"), 'its name "stern" is that of a built-in scheme'],
  ["daa.mjs", echoPlugin("daa"), 'its name "daa" is that of a family'],
])("%s is refused, with the file and the cause", async (file, source, cause) => {
  const before = list().length;
  const { code, message } = await failureOf(addPluginFile(write(file, source)));
  expect([code, list().length]).toEqual(["PLUGIN_FAILED", before]);
  expect(message).toContain(file);
  expect(message).toContain(cause);
  expect(message).not.toMatch(/\n|data:/);
});

test("two plug-ins of one name, and a missing file, exit with 2 and name the files", async () => {
  for (const file of ["one.mjs", "two.mjs"]) write(file, echoPlugin("twice"));
  const { status, stderr } = await cli("list", "--plugin", "one.mjs", "--plugin", "two.mjs");
  expect([status, stderr]).toEqual([2, expect.stringMatching(/"two.mjs".*"one.mjs"/)]);
  expect((await cli("run", "x", "--plugin", "gone.ts")).stderr).toContain('"gone.ts": there is no such file');
});

const card = (steps) => `roles: { ...echo, card: (tools) => ({ ...echo.card(tools), ${steps} }) }`;
const flow = (body) =>
  `phases: [{ name: "go", repeats: true, async flow({ card, reader }) { await card.start(); ${body} } }]`;

test.each([
  ["a step throws", card('answer() { throw new Error("no luck"); }'), 'step "answer".*no luck'],
  ["a step is async", card("async answer() {}"), "it is async"],
  ["a field is text", card('answer: () => ({ name: "a", fields: { b: "c" } })'), 'the field "b" must be bytes'],
  ["a check gets a promise", card('answer() { tools.check(Promise.resolve(false), "c"); }'), "not true or false"],
  ["prepare throws", 'prepare() { throw new Error("no luck"); }', "prepare: no luck"],
  ["a flow throws", flow("null.x;"), 'the phase "go"'],
  ["a flow names no step", flow("await card.sing();"), 'step "sing".*has no such step'],
  ["a flow lacks an await", flow("await card.answer(reader.ask());"), "Put await before it"],
])("where %s, a run fails and names the file", async (_, changes, cause) => {
  const name = await addEcho(changes);
  const { message } = await failureOf(run(name));
  expect(message).toContain(`${name}.mjs`);
  expect(message).toMatch(new RegExp(cause));
});

test("a benchmark too names the file of a step that throws", async () => {
  const name = await addEcho(card('answer() { throw new Error("no luck"); }'));
  const { code, message } = await failureOf(bench(name, { seconds: 0.02 }));
  expect([code, message]).toEqual(["PLUGIN_FAILED", expect.stringContaining(`${name}.mjs, no luck`)]);
});

test.each([
  "await reader.ask(); reader.finish(new Uint8Array(1));",
  "await reader.ask(); await reader.finish(new Uint8Array(1)).catch(() => {});",
])("a flow cannot lose a rejection: %s", async (body) => {
  const subject = await Subject.open(resolveTarget(await addEcho(flow(body))), {});
  expect((await subject.play()).rejection.failedCheck).toBe("same");
});

describe("the conformance suite finds", () => {
  const reader = (steps) => `roles: { ...echo, reader: (tools) => ({ ...echo.reader(tools), ${steps} }) }`;
  const stateful = (load) => `roles: {
    card: (tools) => { const own = echo.card(tools); return { ...own, save: () => new Uint8Array(2), load: ${load} }; },
    reader: (tools) => ({ ...echo.reader(tools), save: () => new Uint8Array(), load() {} }) }`;
  const asking = (bytes) => `ask: () => ({ name: "n", fields: { n: ${bytes} } }), finish() {}`;

  test.each([
    ["a missing check", reader("finish() {}"), "A flip went unnoticed in: nonce of"],
    ["a missing test of length", reader("finish() {}"), "These were accepted: nonce from reader to card, 3 B"],
    [
      "a crash on bad bytes",
      card('answer: (n) => ({ name: "e", fields: { n: new Uint8Array(n.buffer, 0, 4) } })'),
      "gave an error, not a rejection",
    ],
    ["outside randomness", reader(asking("crypto.getRandomValues(new Uint8Array(8))")), "A second run differs"],
    ["no randomness", reader(asking("new Uint8Array(8)")), "No message depends"],
    ["an unguarded step", card('answer: (n) => ({ name: "e", fields: { n } })'), "Guard them with need: card.answer"],
    ["a false exemption", 'exemptions: [{ reason: "r", applies: (_, at) => at === 0 }]', "These are exempt"],
    ["a field with no sentence", 'notes: { messages: { echo: { about: "a", fields: {} } } }', "These have none"],
    ["a state that is not checked", stateful("own.start"), "loaded a state that was cut short"],
    ["a state that is not restored", stateful("() => {}"), "it has not started"],
    ["an honest run that fails", reader('finish() { tools.check(false, "never"); }'), 'with the check "never"'],
  ])("%s", async (_, changes, complaint) => {
    expect((await brokenRules(`${await addEcho(changes)}/small`)).join("\n")).toContain(complaint);
  });

  test("nothing in the plug-in that those start from", async () => {
    expect(await brokenRules(`${await addEcho("")}/small`)).toEqual([]);
  });
});

test("keys to keep are of a plug-in's strongest set, and a run is of its first", async () => {
  const name = await addEcho(`strength: ({ bytes }) =>
    ({ level: bytes < 16 ? "broken" : "unreviewed", claimedBits: null, estimatedBits: 8 * bytes, method: "", warning: null })`);
  expect([resolveTargetToKeep(name).name, resolveTarget(name).name]).toEqual([`${name}/large`, `${name}/small`]);
});

test("a plug-in's strength is marked as its author's claim", async () => {
  const name = await addEcho(
    'strength: { level: "strong", claimedBits: 128, estimatedBits: 128, method: "", warning: null }',
  );
  const results = await bench(name, { seconds: 0.01 });
  for (const format of ["terminal", "latex", "svg"])
    expect(await report(results, { format })).toContain("claimed strong by its author");
});
