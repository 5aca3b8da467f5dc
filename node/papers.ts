// attestlab/papers
export { comparePapers, publishedPapers } from "../bench/papers/index.js";
export type { PapersComparison, PapersOptions, PapersProgress } from "../bench/papers/index.js";
