// attestlab/play: the main entry's `play` and `Party`, with the state files that only Node can have.
export * from "../schemes/shared/exports.js";
export * from "../parties/index.js";
export { openStateFile, type StateFileOptions } from "./state/state-file.js";
