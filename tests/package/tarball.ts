// What the tarball holds and needs. install.test.ts calls this, to share its installation.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { publint } from "publint";
import { expect, test } from "vitest";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { ENTRIES, MANIFEST } from "../support/entries.ts";
import { succeed } from "../support/installed.ts";

const HEAVY = /^(playwright|puppeteer|selenium|rolldown|esbuild|vite|typescript|react|katex)|-(linux|darwin|win32)-/;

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
