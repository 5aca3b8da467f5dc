import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import os from "node:os";

/** Where a file of the package is really read from. */
export const locateAsset = (url: URL): URL => url;

export async function readAsset(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await readFile(url));
}

export interface Platform {
  runtime: string;
  system: string;
  processor: string;
  cores: number | null;
  /** Tells machines apart without naming them. */
  machine: string | null;
}

export function describePlatform(): Platform {
  const system = `${os.type()} ${os.arch()}`;
  const processor = os.cpus()[0]?.model.trim() ?? "unknown";
  const machine = createHash("sha256").update([os.hostname(), system, processor].join("\0")).digest("hex");
  const cores = os.availableParallelism();
  return { runtime: `Node ${process.versions.node}`, system, processor, cores, machine: machine.slice(0, 8) };
}
