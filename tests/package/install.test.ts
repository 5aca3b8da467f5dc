/** @module-tag full */
// The package as a user gets it. The slow ways, which install every development tool, are for test:long.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { filesBelow, fromRoot, ROOT } from "../../scripts/lib/paths.mjs";
import { LONG } from "../support/builds.ts";
import { runScript, scratchFolder, start } from "../support/child.ts";
import { ENTRIES } from "../support/entries.ts";
import { env, installInto, packTarball, succeed } from "../support/installed.ts";
import { echoPlugin, MY_SCHNORR } from "../support/plugins.ts";
import { describeBundlers } from "./bundlers.ts";
import { testTarball } from "./tarball.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

/** Every JavaScript block of the manual. A line that ends in a comment starting with "→" says what it prints. */
const examples = ["README.md", ...filesBelow("docs").filter((path) => path.endsWith(".md"))].flatMap((path) =>
  [...readFileSync(fromRoot(path), "utf8").matchAll(/^```js\r?\n([^]*?)^```/gm)].map(([, source], at) => ({
    label: `${path}, example ${at + 1}`,
    source,
    printed: [...source.matchAll(/\/\/ → (.*)/g)].map(([, line]) => `${line}\n`).join(""),
  })),
);

const pluginWith = (keys, use) => `
  definePlugin({
    name: "a", family: "identification", implementation: "", ${keys}
    roles: { card: ({ params, random }) => ({ step: () => void random(params.rounds) }) },
    phases: [{ name: "p", repeats: true, async flow({ card }, { params }) { for (let at = 0; at < ${use}; at++) await card.step(); } }],
  });`;

const TYPED_ROUNDS = `import { definePlugin } from "attestlab/plugin";
  ${pluginWith("oddsOfOneRound: 0.5,", "params.rounds")}
  ${pluginWith("sets: { a: { n: 1 } }, oddsOfOneRound: ({ n }) => 2 ** -n,", "params.rounds * params.n")}
  // @ts-expect-error Without odds, nothing sets the rounds.
  ${pluginWith("sets: { a: { n: 1 } },", "1").replaceAll("\n", " ")}`;

const TSC = fromRoot("node_modules/typescript/bin/tsc");

const sources = [
  { origin: "a tarball", find: () => packTarball(scratch.path) },
  ...(LONG ? [{ origin: "git", find: async () => `git+${pathToFileURL(ROOT).href}` }] : []),
];

describe.each(sources)("installed from $origin", ({ origin, find }) => {
  const cwd = join(scratch.path, origin);
  let source;

  beforeAll(async () => {
    source = await find();
    // From git, npm first installs the development tools, some of which ask for a later Node.
    await installInto(cwd, source, `--engine-strict=${origin !== "git"}`);
  });

  if (origin === "a tarball") {
    testTarball(cwd, () => source);
    describeBundlers(cwd);
  }

  test("npx attestlab run ecc-daa", async () => {
    expect(await succeed("npx", ["--no", "attestlab", "run", "ecc-daa"], cwd)).toContain("Accepted");
  });

  test("the README has an example", () => expect(examples[0].label).toMatch(/^README/));

  test.each(examples)("$label prints what it says, and ends", async ({ source, printed }) => {
    expect(await runScript(source, { cwd })).toMatchObject({ status: 0, stdout: printed, stderr: "" });
  });

  test("with no bundler, a JavaScript plug-in runs, and TypeScript says what to install", async () => {
    writeFileSync(join(cwd, "echo.mjs"), `import "attestlab/primitives";${echoPlugin("echo")}`);
    writeFileSync(join(cwd, "my-schnorr.ts"), MY_SCHNORR);
    const attestlab = ["--no", "attestlab", "run", "echo", "--plugin"];
    expect(await succeed("npx", [...attestlab, "echo.mjs"], cwd)).toContain("Accepted");
    const { status, stderr } = await start("npx", [...attestlab, "my-schnorr.ts"], { cwd, env }).ended;
    expect([status, stderr]).toEqual([2, expect.stringMatching(/my-schnorr\.ts.*npm install rolldown/)]);
  });

  test("every entry's types resolve with nothing else installed, and catch a wrong set", async () => {
    const source = `
      import { run, type Outcome } from "attestlab";
      import { Card } from "attestlab/stern";
      export const hex: string | undefined = (await run("stern")).messages[0]?.hex;
      export const outcome: Outcome = (await Card.create({ set: "paper-768", options: ["qc"] })).commit();
      ${ENTRIES.map(({ name }) => `import "${name}";`).join("")}
      // @ts-expect-error
      await Card.create({ set: "bn-p256" });`;
    writeFileSync(join(cwd, "typed.ts"), source);
    writeFileSync(join(cwd, "plugin.ts"), MY_SCHNORR);
    writeFileSync(join(cwd, "rounds.ts"), TYPED_ROUNDS);
    const flags = [
      "--noEmit",
      "--skipDefaultLibCheck",
      "--strict",
      "--module",
      "nodenext",
      "--target",
      "es2022",
      "typed.ts",
      "plugin.ts",
      "rounds.ts",
    ];
    expect(await succeed(process.execPath, [TSC, ...flags], cwd)).toBe("");
  });

  test("every entry's types hold without the DOM library, and those built from a bundled package are exact", async () => {
    const source = `
      import { bench } from "attestlab";
      import { Card } from "attestlab/stern";
      ${ENTRIES.map(({ name }) => `import "${name}";`).join("")}
      const { results } = await bench("stern");
      export const phase: string | undefined = results[0]?.phase;
      // @ts-expect-error
      export const count: number | undefined = results[0]?.phase;
      // @ts-expect-error
      document.title = (await Card.create()).target;`;
    writeFileSync(join(cwd, "server.ts"), source);
    const flags = "--noEmit --skipDefaultLibCheck --strict --module nodenext --lib es2022 --types node".split(" ");
    const roots = ["--typeRoots", fromRoot("node_modules/@types")];
    expect(await succeed(process.execPath, [TSC, ...flags, ...roots, "server.ts"], cwd)).toBe("");
  });
});

test.runIf(LONG)(
  "a fresh clone with CRLF settings, under a path with spaces and accents, benchmarks and serves",
  async () => {
    const cwd = join(scratch.path, "clone");
    await succeed("git", ["clone", "--quiet", "--config", "core.autocrlf=true", ROOT, cwd], scratch.path);
    expect(await succeed("npm", ["run", "bench"], cwd)).toMatch(/ecc-daa\/[^]*stern\/modern-1280/);

    const server = start("npm", ["start", "--", "--port", "0"], { cwd, env, detached: true });
    onTestFinished(() => process.kill(-server.child.pid));
    const url = await server.prints("stdout", /http:\S+(?=\n)/);
    expect(await (await fetch(url)).text()).toContain("<title>attestlab</title>");
  },
);
