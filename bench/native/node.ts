import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { ModuleSource } from "../../wasm/bindings/loader.js";
import type { NativeBuild, NativeProgram } from "./recording.js";

/** The build scripts and the C sources ship in the package, beside dist/. */
const COMPILER_SCRIPT = "../../../scripts/core/native.mjs";

type Compile = (module: string, signal?: AbortSignal) => Promise<NativeBuild>;

export async function buildNative(source: ModuleSource, signal: AbortSignal | undefined): Promise<NativeBuild> {
  const { pathname } = "code" in source ? source.code : source;
  const [, name = ""] = /([^/]+)\.scalar\.wasm$/.exec(pathname) ?? [];
  const script = new URL(COMPILER_SCRIPT, import.meta.url).href;
  const { compileForTiming } = (await import(/* @vite-ignore */ script)) as { compileForTiming: Compile };
  return compileForTiming(name, signal);
}

/** The program ends when its input does, which is when this thread ends. */
export const startNative = (program: string): NativeProgram => {
  // The child is detached, so that Ctrl-C reaches only the benchmark, which then keeps what it has.
  const child = spawn(program, { stdio: ["pipe", "pipe", "ignore"], detached: true });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  // Either failure also ends its output, which is reported below.
  child.on("error", () => undefined);
  child.stdin.on("error", () => undefined);
  return async (calls) => {
    const batch = Buffer.concat(calls);
    const length = Buffer.alloc(4);
    length.writeUInt32LE(batch.length);
    child.stdin.write(Buffer.concat([length, batch]));
    const line = await lines.next();
    if (line.done) throw new Error(`the native program ${program} stopped`);
    return line.value.split(";");
  };
};
