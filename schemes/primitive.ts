// Building blocks, as benchmark targets.
import type { ModuleFiles } from "../wasm/bindings/loader.js";
import { GROUPS, HASHES } from "../wasm/bindings/primitives.js";
import type { ActorStep, Phase, Scheme } from "./definition.js";

interface Actors {
  host: Record<"chooseRandom" | "pair" | "multiplyG1" | "absorb" | "digest", ActorStep>;
}

interface Block {
  files: ModuleFiles;
  phases: Phase<Actors>[];
}

const CHUNK_BYTES = 64 * 1024;
const MIB = 1024 * 1024;

function onRandomPoints(files: ModuleFiles, step: "pair" | "multiplyG1"): Block {
  return {
    files,
    phases: [
      { name: "choose", repeats: false, hidden: true, flow: ({ host }) => host.chooseRandom() },
      { name: "run", repeats: true, flow: ({ host }) => host[step]() },
    ],
  };
}

function hashOf(length: number): Block {
  let message: Uint8Array | undefined;
  const flow = async ({ host }: Actors): Promise<void> => {
    message ??= Uint8Array.from({ length }, (_, at) => at);
    for (let at = 0; at < length; at += CHUNK_BYTES) await host.absorb(message.subarray(at, at + CHUNK_BYTES));
    await host.digest();
  };
  return { files: HASHES, phases: [{ name: "run", repeats: true, flow }] };
}

const BLOCKS = {
  "pairing-bn-p256": onRandomPoints(GROUPS["bn-p256"], "pair"),
  "pairing-bn-cps": onRandomPoints(GROUPS["bn-cps"], "pair"),
  "g1-mul-bn-p256": onRandomPoints(GROUPS["bn-p256"], "multiplyG1"),
  "g1-mul-bn-cps": onRandomPoints(GROUPS["bn-cps"], "multiplyG1"),
  "sha3-256-1mib": hashOf(MIB),
};

type BlockName = keyof typeof BLOCKS;

export const primitive: Scheme<BlockName, never> = {
  binding: {
    scheme: "primitive",
    sets: Object.keys(BLOCKS) as [BlockName, ...BlockName[]],
    optionGroups: [],
    strongest: { set: "pairing-bn-p256", options: [] },
    files: ({ set }) => BLOCKS[set].files,
    params: () => ({}),
    warning: () => undefined,
  },
  family: "primitive",
  title: "Building blocks",
  summary: "The operations that the schemes spend their time in.",
  roles: ["host"],
  inputs: [],
  quickestSet: "g1-mul-bn-p256",
  phases: ({ set }) => BLOCKS[set].phases,
  strength: () => null,
  exemptions: [],
  notes: {
    parts: {
      Pairing: "One optimal ate pairing of two random points, with nothing precomputed.",
      "G1 Multiplication": "A random point times a random scalar, encoded.",
      "SHA3-256": "Hashes the input in chunks of 64 KiB.",
    },
    messages: {},
    checks: {},
  },
};
