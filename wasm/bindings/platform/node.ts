import { readFile } from "node:fs/promises";
import os from "node:os";

export async function readAsset(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await readFile(url));
}

export function describePlatform(): { runtime: string; system: string; processor: string } {
  return {
    runtime: `Node ${process.versions.node}`,
    system: `${os.type()} ${os.arch()}`,
    processor: os.cpus()[0]?.model.trim() ?? "unknown",
  };
}
