import type * as node from "./node.js";

const REASON = "a browser cannot run one";

export const buildNative: typeof node.buildNative = () => Promise.resolve({ reason: REASON });

export const startNative: typeof node.startNative = () => {
  throw new Error(`There is no native build: ${REASON}.`);
};
