// The package as a user gets it. The slow ways, which install every development tool, are for test:long.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { filesBelow, fromRoot, ROOT } from "../../scripts/lib/paths.mjs";
import { LONG } from "../support/builds.ts";
import { runScript, scratchFolder, start } from "../support/child.ts";
import { echoPlugin, MY_SCHNORR } from "../support/plugins.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

// The settings that npm hands to this process would point its children back at the checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(config_local_prefix|package|lifecycle)/.test(name)),
);

async function succeed(program, args, cwd) {
  const ended = await start(program, args, { cwd, env }).ended;
  expect(ended, ended.stderr).toMatchObject({ status: 0 });
  return ended.stdout;
}

/** Every JavaScript block of the manual. A line that ends in a comment starting with "→" says what it prints. */
const examples = ["README.md", ...filesBelow("docs").filter((path) => path.endsWith(".md"))].flatMap((path) =>
  [...readFileSync(fromRoot(path), "utf8").matchAll(/^```js\r?\n([^]*?)^```/gm)].map(([, source], at) => ({
    label: `${path}, example ${at + 1}`,
    source,
    printed: [...source.matchAll(/\/\/ → (.*)/g)].map(([, line]) => `${line}\n`).join(""),
  })),
);

async function packedTarball() {
  const printed = await succeed(
    "npm",
    ["pack", "--json", "--ignore-scripts", "--pack-destination", scratch.path],
    ROOT,
  );
  return join(scratch.path, JSON.parse(printed)[0].filename);
}

const sources = [
  { origin: "a tarball", find: packedTarball },
  ...(LONG ? [{ origin: "git", find: async () => `git+${pathToFileURL(ROOT).href}` }] : []),
];

describe.each(sources)("installed from $origin", ({ origin, find }) => {
  const cwd = join(scratch.path, origin);

  beforeAll(async () => {
    mkdirSync(cwd);
    writeFileSync(join(cwd, "package.json"), '{ "private": true, "type": "module" }');
    await succeed("npm", ["install", "--prefer-offline", "--no-audit", await find()], cwd);
  });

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

  test("its types resolve, and catch a wrong set", async () => {
    const source = `
      import { run, type Outcome } from "attestlab";
      import { Card } from "attestlab/stern";
      export const hex: string | undefined = (await run("stern")).messages[0]?.hex;
      export const outcome: Outcome = (await Card.create({ set: "paper-768", options: ["qc"] })).commit();
      // @ts-expect-error
      await Card.create({ set: "bn-p256" });`;
    writeFileSync(join(cwd, "typed.ts"), source);
    writeFileSync(join(cwd, "plugin.ts"), MY_SCHNORR);
    const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "typed.ts", "plugin.ts"];
    expect(await succeed(process.execPath, [fromRoot("node_modules/typescript/bin/tsc"), ...flags], cwd)).toBe("");
  });
});

test.runIf(LONG)(
  "a fresh clone with CRLF settings, under a path with spaces and accents, benchmarks and serves",
  async () => {
    const cwd = join(scratch.path, "clone");
    await succeed("git", ["clone", "--quiet", "--config", "core.autocrlf=true", ROOT, cwd], scratch.path);
    expect(await succeed("npm", ["run", "bench"], cwd)).toMatch(/ecc-daa\/bn-cps[^]*stern\/paper-768/);

    const server = start("npm", ["start", "--", "--port", "0"], { cwd, env, detached: true });
    onTestFinished(() => process.kill(-server.child.pid));
    const url = await server.prints("stdout", /http:\S+(?=\n)/);
    expect(await (await fetch(url)).text()).toContain("<title>attestlab</title>");
  },
);
