// The building blocks that can be timed by themselves, as benchmark targets.
import type { ModuleFiles } from "../../wasm/bindings/loader.js";
import { fillerChunks } from "../shared/card-flows.js";
import type { Having, Phase, Scheme } from "../shared/definition.js";
import { GROUPS, HASHES, INTEGERS, OLDER_HASHES, RINGS, RSA_3072 } from "./modules.js";

/** A building block's module has the one role "host". */
type BlockActors<Step extends string> = Having<{ host: Step }>;

interface BuildingBlock {
  files: ModuleFiles;
  params?: Record<string, string | number>;
  phases: Phase[];
}

/** Times one step, after an untimed one that draws its operands. */
function timedStep<Step extends string>(
  prepare: Step,
  step: Step,
  input?: () => Uint8Array | undefined,
): Phase<BlockActors<Step>>[] {
  return [
    { name: "prepare", repeats: false, hidden: true, flow: ({ host }) => host[prepare]() },
    { name: "run", repeats: true, flow: ({ host }) => host[step](input?.()) },
  ];
}

/**
 * Each curve times a whole pairing with nothing precomputed, a random point times a random scalar, and the
 * check of an ECC-DAA credential in two ways. Both checks have the lines of the issuer's key ready.
 */
const GROUP_BLOCKS: Record<string, BuildingBlock> = Object.fromEntries(
  Object.entries(GROUPS).flatMap(([curve, files]): [string, BuildingBlock][] => [
    [`pairing-${curve}`, { files, phases: timedStep("chooseRandom", "pair") }],
    [`g1-mul-${curve}`, { files, phases: timedStep("chooseRandom", "multiplyG1") }],
    [`credential-batched-${curve}`, { files, phases: timedStep("chooseCredential", "checkBatched") }],
    [`credential-separate-${curve}`, { files, phases: timedStep("chooseCredential", "checkSeparately") }],
  ]),
);

const MIB = 1024 * 1024;

function hashOf(length: number): BuildingBlock {
  const flow = async ({ host }: BlockActors<"absorb" | "digest">): Promise<void> => {
    for (const chunk of fillerChunks(length)) await host.absorb(chunk);
    await host.digest();
  };
  return { files: HASHES, phases: [{ name: "run", repeats: true, flow }] };
}

function olderHash(step: "hash" | "generate", inputLength: number): BuildingBlock {
  return { files: OLDER_HASHES, phases: timedStep("prepare", step, () => [...fillerChunks(inputLength)][0]) };
}

const HASH_BLOCKS: Record<string, BuildingBlock> = {
  "sha3-256-1mib": hashOf(MIB),
  "fsb-160-64kib": olderHash("hash", 64 * 1024),
  "fischer-stern-1kib": olderHash("generate", 16),
};

/** The search for two primes takes far longer than a decryption, so one key serves throughout. */
const DECRYPTION = timedStep("generateKey", "decrypt").map((phase) => ({ ...phase, timedOnce: !phase.repeats }));

const INTEGER_BLOCKS: Record<string, BuildingBlock> = {
  /** This times one power with a random modulus, base and exponent of 2048 bits each, and nothing precomputed. */
  "modexp-2048": { files: INTEGERS, phases: timedStep("chooseRandom", "power") },
  /** This decrypts one block, modulo each prime, with no padding and no blinding. */
  "rsa-3072-decrypt": { files: RSA_3072, phases: DECRYPTION },
};

/** A ring is named by its degree and the bits of its modulus. `label` picks the set of LP-LWE. */
const PAPER = { n: 256, bits: 13, sigma: "4.51", label: "dj-paper" };

function ringBlock(step: string, params: Partial<typeof PAPER> = {}): BuildingBlock {
  return { files: RINGS, params: { ...PAPER, ...params }, phases: timedStep("prepare", step) };
}

/** These time one forward transform, one Gaussian polynomial, one commitment, and LP-LWE on the paper's set. */
export const RING_BLOCKS: Record<string, BuildingBlock> = {
  "ntt-128": ringBlock("transform", { n: 128, bits: 9 }),
  "ntt-256": ringBlock("transform"),
  "ntt-512": ringBlock("transform", { n: 512, bits: 14 }),
  "ntt-512-wide": ringBlock("transform", { n: 512, bits: 23 }),
  "gaussian-256": ringBlock("sample"),
  "gaussian-512": ringBlock("sample", { n: 512, bits: 14, sigma: "215" }),
  "lattice-commitment": ringBlock("commit"),
  "lp-lwe-keygen": ringBlock("generateKey"),
  "lp-lwe-encrypt": ringBlock("encrypt"),
  "lp-lwe-decrypt": ringBlock("decrypt"),
};

const BLOCKS: Record<string, BuildingBlock> = { ...GROUP_BLOCKS, ...HASH_BLOCKS, ...INTEGER_BLOCKS, ...RING_BLOCKS };
const [first = "", ...others] = Object.keys(BLOCKS);

function blockNamed(name: string): BuildingBlock {
  const block = BLOCKS[name];
  if (!block) throw new Error(`There is no building block "${name}".`);
  return block;
}

export const primitive: Scheme = {
  binding: {
    scheme: "primitive",
    sets: [first, ...others],
    optionGroups: [],
    strongest: { set: first, options: [] },
    files: ({ set }) => blockNamed(set).files,
    params: ({ set }) => blockNamed(set).params ?? {},
    warning: () => undefined,
  },
  family: "primitive",
  title: "Building blocks",
  summary: "The operations that the schemes spend their time in.",
  roles: ["host"],
  inputs: [],
  phases: ({ set }) => blockNamed(set).phases,
  strength: () => null,
  images: ({ set }) => (set in RING_BLOCKS ? { avr: "rings" } : {}),
  notes: { parts: {}, messages: {}, checks: {} },
};
