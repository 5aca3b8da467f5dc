// attestlab/papers
export { comparePapers, publishedPapers } from "../report/papers/index.js";
export type { PapersComparison, PapersOptions, PapersProgress } from "../report/papers/index.js";
