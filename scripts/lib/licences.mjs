// Puts the licences of the packages in a bundle beside it.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "./paths.mjs";

const PACKAGE_FOLDER = /^[^\0]*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;

/** @type {(folder: string) => { name: string, version: string, license: string, dependencies?: object }} */
const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** @type {(name: string, from: string) => string} */
function findPackage(name, from) {
  const folder = join(from, "node_modules", name);
  if (existsSync(folder)) return folder;
  if (dirname(from) === from) throw new Error(`The package ${name} is not installed.`);
  return findPackage(name, dirname(from));
}

/** Several packages ship a file that already holds their dependencies. @type {(folders: Set<string>) => string[]} */
function withDependencies(folders) {
  const all = new Set(folders);
  for (const folder of all) {
    for (const name of Object.keys(manifestOf(folder).dependencies ?? {})) all.add(findPackage(name, folder));
  }
  return [...all];
}

/** @type {(folder: string) => string} */
function noticeOf(folder) {
  const { name, version, license } = manifestOf(folder);
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)\b/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), "utf8").trim());
  return [`## ${name} ${version} (${license})`, ...texts].join("\n\n");
}

/**
 * `collect` notes the packages of a build, and `write` also emits licences.md for all that were noted. Vite builds
 * each worker apart, and its own list leaves out the workers and the fonts.
 * @returns {Record<"collect" | "write", import("rolldown").Plugin>}
 */
export function licencePlugins() {
  /** @type {Set<string>} */
  const folders = new Set();

  /** @type {(bundle: import("rolldown").OutputBundle) => void} */
  function note(bundle) {
    for (const file of Object.values(bundle)) {
      for (const path of file.type === "chunk" ? file.moduleIds : file.originalFileNames) {
        // An asset's path is relative to the page's folder.
        const [folder] = PACKAGE_FOLDER.exec(path.replace(/^(\.\.\/)+/, () => ROOT)) ?? [];
        if (folder) folders.add(folder);
      }
    }
  }

  return {
    collect: { name: "collect-licences", generateBundle: (_, bundle) => note(bundle) },
    write: {
      name: "write-licences",
      generateBundle(_, bundle) {
        note(bundle);
        const notices = [...new Set(withDependencies(folders).map(noticeOf))].sort();
        const head = "# Licences\n\nThese are the packages that went into this bundle, with all that they depend on.";
        const source = [head, ...notices].join("\n\n");
        this.emitFile({ type: "asset", fileName: "licences.md", source: `${source}\n` });
      },
    },
  };
}
