import { locateAsset, readAsset } from "#platform";
import { joinBytes, kindOf } from "../../common/bytes.js";
import { AttestlabError, messageOf, refuseArgument, refuseValue } from "../../common/errors.js";
import { HOW_TO_SERVE_ASSETS } from "./asset-base.js";

export type Build = "simd" | "scalar";

/** A module, or one with a large table that only some of its parameter sets need. */
export type ModuleSource = URL | { code: URL; table: URL };

/** A module has two builds. Bindings write each as a literal `new URL`, so that bundlers find them. */
export type ModuleFiles = Record<Build, ModuleSource>;

const WASM_MAGIC = [0x00, 0x61, 0x73, 0x6d];

/** A module that declares one function type, which returns a v128. */
const SIMD_PROBE = Uint8Array.of(...WASM_MAGIC, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b);

const TABLE_SECTION = "attestlab.table";
const HASH_SECTION = "attestlab.sources";
const NAME_SECTION = "attestlab.name";

const compiled = new Map<string, Promise<WebAssembly.Module>>();

/** The SIMD build, unless the engine lacks SIMD or the caller turns it off. */
export function chooseBuild(simd = true): Build {
  if (typeof simd !== "boolean") refuseValue("simd", "true or false", simd);
  if (typeof WebAssembly === "undefined") {
    throw new AttestlabError("LOAD_FAILED", "WebAssembly is switched off or missing here.");
  }
  return simd && WebAssembly.validate(SIMD_PROBE) ? "simd" : "scalar";
}

/** V8 reserves gigabytes of addresses around each instance, unless it is told to check each access in code. */
const ADDRESS_SPACE_REMEDY = 'If "ulimit -v" is set, lift it, or give Node NODE_OPTIONS=--disable-wasm-trap-handler';

/** Gives an engine's reason for not compiling or starting a module, with the remedy where one is known. */
export function explainFailure(error: unknown): string {
  const message = messageOf(error);
  if ("process" in globalThis && /out of memory/i.test(message))
    return `there is no room for its memory. ${ADDRESS_SPACE_REMEDY}`;
  const blocked = /content security policy|CSP|unsafe-eval/i.test(message);
  return blocked ? "the page's content security policy needs script-src 'wasm-unsafe-eval'" : message;
}

export function cannotStart(cause: unknown): never {
  throw new AttestlabError("LOAD_FAILED", `Cannot start the WebAssembly module: ${explainFailure(cause)}.`, { cause });
}

/** Fetches one of the package's files for `read`. A failure of either is LOAD_FAILED, and names the file. */
export async function loadAsset<T>(url: URL, read: (bytes: Uint8Array) => T | Promise<T>): Promise<T> {
  try {
    return await read(await readAsset(url));
  } catch (cause) {
    const message = `Cannot load ${locateAsset(url).href}: ${explainFailure(cause)}.`;
    throw new AttestlabError("LOAD_FAILED", message, { cause });
  }
}

function customSection(name: string, content: Uint8Array): Uint8Array {
  const body = joinBytes(Uint8Array.of(name.length), new TextEncoder().encode(name), content);
  // LEB128, in its padded form of four bytes.
  const length = [0, 7, 14, 21].map((shift) => ((body.length >> shift) & 0x7f) | (shift < 21 ? 0x80 : 0));
  return joinBytes(Uint8Array.of(0, ...length), body);
}

export function tableOf(module: WebAssembly.Module): Uint8Array | undefined {
  const [section] = WebAssembly.Module.customSections(module, TABLE_SECTION);
  return section && new Uint8Array(section);
}

function textOfSection(module: WebAssembly.Module, name: string): string | undefined {
  const [section] = WebAssembly.Module.customSections(module, name);
  return section && new TextDecoder().decode(section);
}

/** The hash covers the sources and flags that the module was built from. */
export const sourceHashOf = (module: WebAssembly.Module): string | undefined => textOfSection(module, HASH_SECTION);

const partsOf = (source: ModuleSource): { code: URL; table?: URL } => ("code" in source ? source : { code: source });

export interface CompiledModule {
  module: WebAssembly.Module;
  codeBytes: number;
  compileMs: number;
}

export const isWasm = (bytes: Uint8Array): boolean => WASM_MAGIC.every((byte, at) => bytes[at] === byte);

type Rewrite = (bytes: Uint8Array) => Uint8Array;

async function compile(source: ModuleSource, sections: Uint8Array[] = [], rewrite?: Rewrite): Promise<CompiledModule> {
  const { code, table } = partsOf(source);
  // A table rides in a custom section, so that it goes wherever the compiled module is sent.
  if (table) sections.push(await loadAsset(table, (bytes) => customSection(TABLE_SECTION, bytes)));
  return loadAsset(code, async (bytes) => {
    if (!isWasm(bytes)) throw new Error(`it is not WebAssembly. ${HOW_TO_SERVE_ASSETS}`);
    const start = performance.now();
    const module = await WebAssembly.compile(joinBytes(rewrite?.(bytes) ?? bytes, ...sections));
    return { module, codeBytes: bytes.length, compileMs: performance.now() - start };
  });
}

/** Engines reuse the machine code of a module with the same bytes, so a cold start needs bytes of its own. */
export function compileCold(source: ModuleSource): Promise<CompiledModule> {
  return compile(source, [customSection("attestlab.cold", crypto.getRandomValues(new Uint8Array(16)))]);
}

export async function compileRewritten(source: ModuleSource, rewrite: Rewrite): Promise<WebAssembly.Module> {
  return (await compile(source, [], rewrite)).module;
}

/** Compiles a module once. A failure is not remembered, so the next call tries again. */
export function loadModule(source: ModuleSource): Promise<WebAssembly.Module> {
  const { code, table } = partsOf(source);
  const key = `${code.href} ${table?.href ?? ""}`;
  let loading = compiled.get(key);
  if (!loading) {
    loading = compile(source).then(({ module }) => module);
    compiled.set(key, loading);
    loading.catch(() => compiled.delete(key));
  }
  return loading;
}

/** Gives the module that a caller compiled, or else the build that `simd` allows. */
export async function chooseModule(
  files: ModuleFiles,
  { module, simd }: { module?: WebAssembly.Module; simd?: boolean },
): Promise<WebAssembly.Module> {
  const build = chooseBuild(simd);
  if (module === undefined) return loadModule(files[build]);
  const kind = kindOf(module);
  if (kind !== "WebAssembly.Module") {
    refuseArgument(`module must be what WebAssembly.compile resolves to, but got ${kind.toLowerCase()}.`);
  }
  const name = textOfSection(module, NAME_SECTION);
  if (name === undefined) refuseArgument('module is not one of attestlab\'s. Compile it from "attestlab/wasm/".');
  // Another curve's module has the same steps, and would run under this set's name. Bundlers keep the start of a name.
  const [, wanted = name] = /([\w-]+)\.simd[^/]*$/.exec(partsOf(files.simd).code.pathname) ?? [];
  if (name !== wanted)
    refuseArgument(`module is ${name}, and this set needs "attestlab/wasm/${wanted}.${build}.wasm".`);
  return module;
}
