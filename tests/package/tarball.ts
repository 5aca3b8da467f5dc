// What the tarball holds and needs. install.test.ts calls this, to share its installation.
import { createHash } from "node:crypto";
import { lstatSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { publint } from "publint";
import { sum } from "simple-statistics";
import { expect, onTestFinished, test } from "vitest";
import { filesBelow, fromRoot } from "../../scripts/lib/paths.mjs";
import { ENTRIES, MANIFEST } from "../support/entries.ts";
import { start } from "../support/child.ts";
import { succeed } from "../support/installed.ts";

const HEAVY = /^(playwright|puppeteer|selenium|rolldown|esbuild|vite|typescript|react|katex)|-(linux|darwin|win32)-/;

const BLOCK_BYTES = 4096;

const entriesBelow = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const hashOf = (bytes) => createHash("sha256").update(bytes).digest("hex");

export function testTarball(project, tarballPath) {
  const runFile = (name, source) => {
    writeFileSync(join(project, name), source);
    return succeed(process.execPath, [name], project);
  };

  test("publint finds nothing", async () => {
    const tarball = new Uint8Array(readFileSync(tarballPath())).buffer;
    expect((await publint({ pack: { tarball }, strict: true })).messages).toEqual([]);
  });

  test("are-the-types-wrong finds nothing", async () => {
    // One scheme stands for the pattern of them all.
    const flags = ["--profile", "esm-only", "--no-definitely-typed", "--include-entrypoints", "ecc-daa"];
    const attw = fromRoot("node_modules/@arethetypeswrong/cli/dist/index.js");
    expect(await succeed(process.execPath, [attw, tarballPath(), ...flags], project)).toContain("attestlab/ecc-daa");
  });

  test("require gives what import gives, for every entry, and runs a protocol", async () => {
    const printed = await runFile(
      "both.cjs",
      `const names = ${JSON.stringify(ENTRIES.map(({ name }) => name))};
      const required = names.map((name) => require(name));
      Promise.all(names.map((name) => import(name))).then(async (imported) => {
        const same = (at) => Object.entries(imported[at]).every(([key, value]) => required[at][key] === value);
        console.log(names.filter((_, at) => !same(at)), (await require("attestlab").run("stern")).accepted);
      });`,
    );
    expect(printed).toBe("[] true\n");
  });

  test("the raw module ships, and a role takes it compiled; other files are not exported", async () => {
    const printed = await runFile(
      "raw.mjs",
      `import { readFileSync } from "node:fs";
      import { Card } from "attestlab/glp";
      const bytes = readFileSync(new URL(import.meta.resolve("attestlab/wasm/glp.scalar.wasm")));
      const card = await Card.create({ module: new WebAssembly.Module(bytes), onWarning() {} });
      console.log(card.generateKey().name);
      for (const inner of ["dist/workers/run.js", "../core", "wasm/avr-figures.json"]) {
        console.log(await import("attestlab/" + inner).then(() => "open", () => "closed"));
      }`,
    );
    expect(printed).toBe("public-key\nclosed\nclosed\nclosed\n");
  });

  test("it brings no browser driver, bundler or compiler, no native code and no install script", () => {
    const { packages } = JSON.parse(readFileSync(join(project, "package-lock.json"), "utf8"));
    const installed = Object.entries(packages).map(([path, about]) => ({
      ...about,
      name: path.split("node_modules/").at(-1),
    }));
    expect(installed.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys(MANIFEST.dependencies)));
    expect(installed.filter(({ name, hasInstallScript, cpu }) => HEAVY.test(name) || hasInstallScript || cpu)).toEqual(
      [],
    );
  });

  test("it brings at most 20 packages and 30 MB, as du counts them in blocks of 4 KiB", () => {
    const { packages } = JSON.parse(readFileSync(join(project, "package-lock.json"), "utf8"));
    expect(Object.keys(packages).filter(Boolean).length).toBeLessThanOrEqual(20);
    const blocks = entriesBelow(join(project, "node_modules"))
      .map((path) => lstatSync(path))
      .map((entry) => (entry.isDirectory() ? 1 : Math.ceil(entry.size / BLOCK_BYTES)));
    expect((sum(blocks) * BLOCK_BYTES) / 2 ** 20).toBeLessThanOrEqual(30);
  });

  test("it has each module and firmware once, no compressed copy and no spare font", () => {
    const paths = entriesBelow(join(project, "node_modules/attestlab"));
    const binaries = (all) =>
      all.filter((path) => /\.(wasm|bin)$/.test(path)).map((path) => hashOf(readFileSync(path)));
    expect(binaries(paths).sort()).toEqual(binaries(filesBelow("wasm/prebuilt").map((path) => fromRoot(path))).sort());
    expect(paths.filter((path) => /\.(gz|br|woff|ttf)$/.test(path))).toEqual([]);
  });

  const attestlab = (...args) =>
    succeed(process.execPath, ["node_modules/attestlab/dist/node/bin.js", ...args], project);

  test("the commands that need a bundled package work", async () => {
    await attestlab("bench", "schnorr", "--seconds", "0.01", "--out", "light.json");
    expect(await attestlab("report", "light.json", "--format", "svg")).toMatch(
      /<svg[^]*<circle[^]*schnorr|schnorr[^]*<circle/,
    );
    expect(await attestlab("report", "light.json", "--format", "csv")).toMatch(/^.*schnorr\/bn-p256,/m);
    expect(await attestlab("run", "glp", "--device", "avr")).toContain("Accepted");
    expect(await attestlab("run", "schnorr", "--device", "cortex-m0")).toContain("Accepted");
  });

  test("serve sends the files that export-site writes, modules included", async () => {
    await attestlab("export-site", "site");
    const server = start(process.execPath, ["node_modules/attestlab/dist/node/bin.js", "serve", "--port", "0"], {
      cwd: project,
    });
    onTestFinished(() => server.child.kill());
    const url = await server.prints("stdout", /http:\S+(?=\n)/);
    const names = readdirSync(join(project, "site/assets"));
    expect(names.filter((name) => name.endsWith(".wasm"))).toHaveLength(
      filesBelow("wasm/prebuilt").filter((path) => path.endsWith(".wasm")).length,
    );
    for (const name of names) {
      const sent = new Uint8Array(await (await fetch(`${url}assets/${name}`)).arrayBuffer());
      expect(hashOf(sent), name).toBe(hashOf(readFileSync(join(project, "site/assets", name))));
    }
  });

  test("it ships no tests and no sources of the page", () => {
    expect(readdirSync(join(project, "node_modules/attestlab")).sort()).toEqual(
      [
        "CHANGELOG.md",
        "CITATION.cff",
        "LICENSE",
        "README.md",
        "dist",
        "docs",
        "examples",
        "package.json",
        "scripts",
        "wasm",
      ].sort(),
    );
  });

  test("CITATION.cff has the package's version and licence", () => {
    const lines = readFileSync(fromRoot("CITATION.cff"), "utf8").split("\n");
    expect(lines).toEqual(expect.arrayContaining([`version: ${MANIFEST.version}`, `license: ${MANIFEST.license}`]));
  });
}
