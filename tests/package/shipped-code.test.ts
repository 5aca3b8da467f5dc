// What the build makes of the library's code, and what a user's bundler then keeps of it.
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { Script } from "node:vm";
import * as esbuild from "esbuild";
import { afterAll, expect, test } from "vitest";
import { toAscii } from "../../scripts/lib/ascii.mjs";
import { importsOf } from "../../scripts/lib/imports.mjs";
import { filesBelow, fromRoot, libraryFiles, ROOT } from "../../scripts/lib/paths.mjs";
import { ENTRIES, MANIFEST } from "../support/entries.ts";

afterAll(esbuild.stop);

const read = (path) => readFileSync(fromRoot(path), "utf8");

const bundle = (contents, settings) =>
  esbuild.build({
    stdin: { contents, resolveDir: ROOT },
    absWorkingDir: ROOT,
    tsconfigRaw: {},
    bundle: true,
    minify: true,
    write: false,
    ...settings,
  });

test("all code in dist is ASCII", () => {
  const scripts = filesBelow("dist").filter((path) => /\.m?js$/.test(path));
  expect(scripts.length).toBeGreaterThan(500);
  expect(scripts.filter((path) => /\P{ASCII}/u.test(read(path)))).toEqual([]);
});

test("esbuild's bundle is ASCII too, with the dependencies and the patterns that it does not escape", async () => {
  const { outputFiles } = await bundle('export * from "attestlab";', { format: "esm" });
  expect(outputFiles[0].text.match(/.{0,20}\P{ASCII}/gu)).toBeNull();
});

test.each([
  '({ σ: "−1 😀" }).σ',
  "`${1}µs`",
  '"a−b–c".split(/[−–]/)',
  '"😀".replace(/^[😀]$/u, "one")',
  String.raw`["\é", "\\é", /\é/.test("é")]`,
  'String.raw`\\sigma${"σ"}`',
])("%s means the same in ASCII", (code) => {
  const ascii = toAscii("a.js", code);
  expect(ascii).toMatch(/^\p{ASCII}+$/u);
  expect(new Script(ascii).runInThisContext()).toEqual(new Script(code).runInThisContext());
});

test("a tagged template that escapes would change stops the build", () => {
  expect(() => toAscii("a.js", "String.raw`σ`")).toThrow(/a\.js must be ASCII.*tagged template "σ"/);
});

test("the library imports only what users install, and each bundled package exports what is asked of it", async () => {
  const installed = Object.keys({ ...MANIFEST.dependencies, ...MANIFEST.peerDependencies });
  const imports = libraryFiles(/\.m?js$/).flatMap((path) => importsOf(path, read(path)));
  const packages = imports.flatMap(({ specifier }) => /^(?![.#]|node:)(@[^/]+\/)?[^/]+/.exec(specifier)?.[0] ?? []);
  expect(packages.filter((name) => !installed.includes(name))).toEqual([]);

  const bundled = imports.filter(({ specifier }) => specifier.startsWith("#bundled/"));
  expect(bundled.length).toBeGreaterThan(10);
  for (const { specifier, names } of bundled) {
    const original = specifier.replace("#bundled/", "");
    const wanted = names.includes("*") ? Object.keys(await import(original)) : names;
    const exported = Object.keys(await import(fromRoot(`dist/bundled/${original}.js`)));
    expect(exported, specifier).toEqual(expect.arrayContaining(wanted));
  }
});

test.each([
  ["bundled", ["@observablehq/plot", "d3-array", "internmap", "linkedom", "htmlparser2", "avr8js", "valibot"]],
  ["bundled-workers", ["comlink", "js-sha3", "rp2040js"]],
  ["site", ["react", "katex", "rp2040js", "@fontsource-variable/inter"]],
])("dist/%s has the licences of what it holds", (folder, packages) => {
  const licences = read(`dist/${folder}/licences.md`);
  for (const name of packages) {
    expect(licences).toContain(`## ${name} `);
    const file = readdirSync(fromRoot("node_modules", name)).find((file) => file.startsWith("LICENSE"));
    expect(licences.includes(read(`node_modules/${name}/${file}`).trim()), name).toBe(true);
  }
});

/** The files that `load` may name begin with these. */
const MODULES_OF_LOAD = {
  bbs: "bbs-",
  cross: "cross.",
  ecdaa: "ecdaa-",
  ecdsa: "ecdsa-sig-",
  "ecdsa-sig": "ecdsa-sig-",
  epid: "epid-",
  "ml-dsa": "ml-dsa-sig.",
  "ml-dsa-sig": "ml-dsa-sig.",
};

test("a bundle of one scheme's load holds that scheme alone", async () => {
  const withLoad = [];
  for (const { name } of ENTRIES) if ("load" in (await import(name))) withLoad.push(basename(name));
  expect(withLoad.sort()).toEqual(Object.keys(MODULES_OF_LOAD));

  for (const [scheme, prefix] of Object.entries(MODULES_OF_LOAD)) {
    const { outputFiles, metafile } = await bundle(`export { load } from "attestlab/${scheme}";`, {
      format: "esm",
      metafile: true,
    });
    const held = Object.keys(Object.values(metafile.outputs)[0].inputs);
    const folders = new Set(held.flatMap((path) => /^dist\/schemes\/([^/]+)/.exec(path)?.[1] ?? []));
    expect([...folders].filter((folder) => folder !== "shared")).toEqual([scheme.replace("-sig", "")]);
    expect(held.filter((path) => /^dist\/(?!common|wasm|schemes)/.test(path))).toEqual([]);
    const modules = outputFiles[0].text.match(/(?<=prebuilt\/)[\w.-]+/g);
    expect(
      modules.filter((file) => !file.startsWith(prefix)),
      scheme,
    ).toEqual([]);
  }
});
