import { readAsset } from "#platform";
import { AttestlabError, messageOf } from "./errors.js";

export type Build = "simd" | "scalar";

/** The two builds of a module. Bindings write each as a literal `new URL`, so that bundlers find them. */
export type ModuleFiles = Record<Build, URL>;

const WASM_MAGIC = [0x00, 0x61, 0x73, 0x6d];

/** A module that declares one function type, which returns a v128. */
const SIMD_PROBE = Uint8Array.of(...WASM_MAGIC, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b);

const compiled = new Map<string, Promise<WebAssembly.Module>>();

/** The SIMD build, unless the engine lacks SIMD or the caller turns it off. */
export function chooseBuild(simd = true): Build {
  if (typeof WebAssembly === "undefined") {
    throw new AttestlabError("LOAD_FAILED", "WebAssembly is switched off or missing here.");
  }
  return simd && WebAssembly.validate(SIMD_PROBE) ? "simd" : "scalar";
}

function explainFailure(error: unknown): string {
  const message = messageOf(error);
  const blocked = /content security policy|CSP|unsafe-eval/i.test(message);
  return blocked ? "the page's content security policy needs script-src 'wasm-unsafe-eval'" : message;
}

async function compile(url: URL): Promise<WebAssembly.Module> {
  try {
    const bytes = await readAsset(url);
    if (!WASM_MAGIC.every((byte, at) => bytes[at] === byte)) {
      throw new Error(
        "it is not WebAssembly. Serve the package's .wasm files; in Vite, add attestlab to optimizeDeps.exclude",
      );
    }
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    throw new AttestlabError("LOAD_FAILED", `Cannot load ${url.href}: ${explainFailure(cause)}.`, { cause });
  }
}

/** Compiles a module once. A failure is not remembered, so the next call tries again. */
export function loadModule(url: URL): Promise<WebAssembly.Module> {
  let module = compiled.get(url.href);
  if (!module) {
    module = compile(url);
    compiled.set(url.href, module);
    module.catch(() => compiled.delete(url.href));
  }
  return module;
}
