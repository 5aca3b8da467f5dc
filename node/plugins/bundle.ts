// Makes one JavaScript module of a plug-in's files, which may be TypeScript, for Node or for a browser.
import { isBuiltin } from "node:module";
import { dirname, isAbsolute, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import type * as Rolldown from "rolldown";
import { messageOf } from "../../common/errors.js";

export type Platform = "node" | "browser";

/** A plug-in gets these from the running package, whether or not it has one installed. */
const ENTRIES: Record<string, URL> = {
  "attestlab/plugin": new URL("../../schemes/shared/script/plugin.js", import.meta.url),
  "attestlab/primitives": new URL("../../schemes/primitives/library/index.js", import.meta.url),
};

const LINKING_ENTRY = "\0attestlab-link";
const STAND_IN = "\0attestlab-entry:";

const isPackage = (id: string): boolean => !/^[.#\0]/.test(id) && !isAbsolute(id);

/** Packages stay where they are, so that they run as they would anywhere, and find their own files. */
const FOR_NODE: Rolldown.Plugin = {
  name: "attestlab-node",
  async resolveId(id, importer, { kind }) {
    if (ENTRIES[id]) return { id: ENTRIES[id].href, external: true };
    if (isBuiltin(id)) return { id: id.replace(/^(node:)?/, "node:"), external: true };
    if (!importer || !isPackage(id) || kind === "require-call") return null;
    const found = await this.resolve(id, importer, { kind, skipSelf: true });
    if (!found || found.external || !/\.[cm]?js$/.test(found.id)) return found;
    return { id: pathToFileURL(found.id).href, external: true };
  },
  // The bundle is loaded from a data URL, so each file's own URL is written into it.
  transform: (code, id) =>
    isAbsolute(id) && code.includes("import.meta.url")
      ? code.replaceAll("import.meta.url", () => JSON.stringify(pathToFileURL(id).href))
      : null,
};

/** Leaves no import or export, so that the whole bundle can be the body of a function. */
function forBrowser(file: string): Rolldown.Plugin {
  return {
    name: "attestlab-browser",
    resolveId(id) {
      if (id === LINKING_ENTRY) return id;
      if (ENTRIES[id]) return STAND_IN + id;
      if (id.startsWith("node:")) throw new Error(`it imports "${id}", which a browser does not have`);
      return null;
    },
    async load(id) {
      if (id === LINKING_ENTRY) return `import * as plugin from ${JSON.stringify(file)}; __attestlab.module = plugin;`;
      const url = id.startsWith(STAND_IN) && ENTRIES[id.slice(STAND_IN.length)];
      if (!url) return null;
      const names = Object.keys((await import(url.href)) as object).join(", ");
      return `export const { ${names} } = await __attestlab.entry(${JSON.stringify(id.split("/").at(-1))});`;
    },
  };
}

/** The counterpart is in schemes/catalog/plugins/load.ts. */
function linkable(code: string): string {
  const head = "export async function linkToAttestlab(entry) {\nconst __attestlab = { entry };\nawait (async () => {";
  return `${head}\n${code}\n})();\nreturn __attestlab.module;\n}\n`;
}

/** Describes the bundler's first problem on one line, with its place. */
function describeFailure(error: unknown, file: string): string {
  const [first] = (error as { errors?: Rolldown.RollupError[] }).errors ?? [];
  const [line = ""] = stripVTControlCharacters(first?.message ?? messageOf(error))
    .trim()
    .split("\n");
  const reason = line.replace(/^(\[\w+\] |Error: )+/, "").replace(/\.$/, "");
  if (!first?.loc) return reason;
  const where = first.id && first.id !== file ? ` of ${relative(dirname(file), first.id)}` : "";
  return `${reason} (line ${first.loc.line}${where})`;
}

export async function bundle(bundler: typeof Rolldown, path: string, platform: Platform): Promise<string> {
  const file = resolve(path);
  try {
    const { output } = await bundler.build({
      input: platform === "node" ? file : LINKING_ENTRY,
      cwd: dirname(file),
      platform,
      plugins: [platform === "node" ? FOR_NODE : forBrowser(file)],
      moduleTypes: { ".wasm": "binary" },
      onLog(_, { code, exporter }) {
        if (code === "UNRESOLVED_IMPORT")
          throw new Error(`it imports "${exporter}", which cannot be found from its folder`);
      },
      write: false,
      output: { format: "esm", codeSplitting: false },
    });
    return platform === "node" ? output[0].code : linkable(output[0].code);
  } catch (cause) {
    throw new Error(describeFailure(cause, file), { cause });
  }
}
