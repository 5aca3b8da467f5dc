import { HASHES } from "../../wasm/bindings/hashes.js";
import { fillerChunks } from "../chunks.js";
import type { Block, BlockActors } from "./block.js";

const MIB = 1024 * 1024;

function hashOf(length: number): Block {
  const flow = async ({ host }: BlockActors<"absorb" | "digest">): Promise<void> => {
    for (const chunk of fillerChunks(length)) await host.absorb(chunk);
    await host.digest();
  };
  return { files: HASHES, phases: [{ name: "run", repeats: true, flow }] };
}

export const HASH_BLOCKS: Record<string, Block> = { "sha3-256-1mib": hashOf(MIB) };
