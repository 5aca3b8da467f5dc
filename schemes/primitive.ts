// Building blocks, as benchmark targets.
import type { Block } from "./blocks/block.js";
import { GROUP_BLOCKS } from "./blocks/groups.js";
import { HASH_BLOCKS } from "./blocks/hashes.js";
import { INTEGER_BLOCKS } from "./blocks/integers.js";
import { RING_BLOCKS } from "./blocks/rings.js";
import type { Scheme } from "./definition.js";

const BLOCKS: Record<string, Block> = { ...GROUP_BLOCKS, ...HASH_BLOCKS, ...INTEGER_BLOCKS, ...RING_BLOCKS };

const [first = "", ...others] = Object.keys(BLOCKS);

function blockNamed(name: string): Block {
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
  quickestSet: first,
  phases: ({ set }) => blockNamed(set).phases,
  strength: () => null,
  exemptions: [],
  notes: { parts: {}, messages: {}, checks: {} },
};
