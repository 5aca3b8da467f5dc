import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import os from "node:os";
import { HOW_TO_KEEP_EXTERNAL } from "./remedies.js";

/** Node reads each file of the package where it lies. A browser may be told of a copy. */
export const locateAsset = (url: URL): URL => url;

export async function readAsset(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  // webpack puts the address that a browser would fetch in the file's place.
  if (url.protocol !== "file:") throw new Error(`a bundler has replaced the file's path. ${HOW_TO_KEEP_EXTERNAL}`);
  try {
    return new Uint8Array(await readFile(url));
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "ENOENT") throw cause;
    throw new Error(`there is no such file. ${HOW_TO_KEEP_EXTERNAL}`, { cause });
  }
}

export interface Platform {
  runtime: string;
  system: string;
  processor: string;
  cores: number | null;
  /** This hash tells machines apart without naming them. */
  machine: string | null;
}

/** Bun and Deno also give a version of Node, which is the one that they imitate. */
function describeRuntime(): string {
  const { bun, deno, node } = process.versions;
  if (bun) return `Bun ${bun}`;
  return deno ? `Deno ${deno}` : `Node ${node}`;
}

export function describePlatform(): Platform {
  const system = `${os.type()} ${os.arch()}`;
  const processor = os.cpus()[0]?.model.trim() ?? "unknown";
  const machine = createHash("sha256").update([os.hostname(), system, processor].join("\0")).digest("hex");
  const cores = os.availableParallelism();
  return { runtime: describeRuntime(), system, processor, cores, machine: machine.slice(0, 8) };
}
