import { HASHES, OLDER_HASHES } from "../../wasm/bindings/hashes.js";
import { fillerChunks } from "../chunks.js";
import type { Phase } from "../definition.js";
import type { Block, BlockActors } from "./block.js";

const MIB = 1024 * 1024;

function hashOf(length: number): Block {
  const flow = async ({ host }: BlockActors<"absorb" | "digest">): Promise<void> => {
    for (const chunk of fillerChunks(length)) await host.absorb(chunk);
    await host.digest();
  };
  return { files: HASHES, phases: [{ name: "run", repeats: true, flow }] };
}

function older(step: "hash" | "generate", inputLength: number): Block {
  const input = (): Uint8Array | undefined => [...fillerChunks(inputLength)][0];
  const phases: Phase<BlockActors<"prepare" | typeof step>>[] = [
    { name: "prepare", repeats: false, hidden: true, flow: ({ host }) => host.prepare() },
    { name: "run", repeats: true, flow: ({ host }) => host[step](input()) },
  ];
  return { files: OLDER_HASHES, phases };
}

export const HASH_BLOCKS: Record<string, Block> = {
  "sha3-256-1mib": hashOf(MIB),
  "fsb-160-64kib": older("hash", 64 * 1024),
  "fischer-stern-1kib": older("generate", 16),
};
