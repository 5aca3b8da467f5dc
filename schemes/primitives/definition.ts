// Building blocks, as benchmark targets.
import type { Scheme } from "../shared/definition.js";
import { BLOCKS, type Block } from "./blocks.js";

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
  phases: ({ set }) => blockNamed(set).phases,
  strength: () => null,
  firmware: ({ set }) => blockNamed(set).firmware,
  notes: { parts: {}, messages: {}, checks: {} },
};
