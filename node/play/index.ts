// attestlab/play: the main entry's `play` and `Party`, with the state files that only Node can have.
export * from "../../wasm/bindings/common-exports.js";
export * from "../../workers/play/index.js";
export { openStateFile, type StateFileOptions } from "../state/state-file.js";
