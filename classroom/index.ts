// Attacks and proofs to try in class. They run the real code, in the caller's thread.
export { cheatingCard, impersonate, type CheatingCard, type ImpersonateOptions, type Impersonation } from "./cheat.js";
export { extract, type RewoundCard } from "./extract.js";
export { forge, type ForgeOptions, type Forgery } from "./forge.js";
export type { ClassroomOptions } from "./keyless.js";
export { checkTranscript, simulate, type ReaderStrategy, type Simulation } from "./simulate.js";
export * from "./v-ldaa-forgeries.js";
