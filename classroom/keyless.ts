// Starts the classroom's roles, which have a public key and no secret.
import { AttestlabError, refuseArgument } from "../common/errors.js";
import * as opt from "../common/options.js";
import { KEY_OPTIONS } from "../schemes/catalog/settings.js";
import { resolveTarget, withSettings } from "../schemes/catalog/targets.js";
import { CODE_IDENTIFICATIONS, CODE_SIGNATURES } from "../schemes/codes/definition.js";
import { filesFor, type Code } from "../schemes/codes/roles.js";
import type { CodeOption } from "../schemes/codes/sets.js";
import { encodeParams, type Choice } from "../wasm/bindings/binding.js";
import type { ModuleFiles } from "../wasm/bindings/loader.js";
import { LocalRole } from "../wasm/bindings/local-role.js";
import type { Received } from "../wasm/bindings/outcome.js";
import { seedFor } from "../wasm/bindings/seed.js";
import { CLASSROOM_MODULES } from "./keyless-modules.js";

const CLASSROOM_OPTIONS = { ...KEY_OPTIONS, seed: opt.text };

export type ClassroomOptions = opt.OptionsOf<typeof CLASSROOM_OPTIONS>;

/** A code-based target, and the means to start its roles. */
export class Classroom {
  readonly code: Code;
  readonly #params: string;
  readonly #files: Record<"honest" | "keyless", ModuleFiles>;
  readonly #seed: string | undefined;

  constructor(name: string, purpose: Code["purpose"], options: ClassroomOptions, moreOptions = {}) {
    opt.check({ ...CLASSROOM_OPTIONS, ...moreOptions }, options);
    const target = withSettings(resolveTarget(name), options);
    const schemes = purpose === "sign" ? CODE_SIGNATURES : CODE_IDENTIFICATIONS;
    const binding = schemes.find((scheme) => scheme === target.scheme)?.binding;
    const modules = CLASSROOM_MODULES[binding?.base ?? ""];
    if (!binding || !modules) {
      const known = schemes.map((scheme) => scheme.binding.scheme).join(", ");
      refuseArgument(`This tool works on ${known}, and not on ${target.name}.`);
    }
    const choice = target.choice as Choice<string, CodeOption>;
    this.code = binding.code(choice);
    if (this.code.isParallel) {
      refuseArgument(`This tool plays round by round, and ${target.name} does not. Leave out +parallel.`);
    }
    this.#params = encodeParams(binding, choice);
    this.#files = { honest: binding.files(choice), keyless: filesFor(this.code, modules) };
    this.#seed = options.seed;
  }

  /** The number of values of the challenge b, and of commitments in a round. */
  get slots(): number {
    return this.code.m === 1 ? 3 : 2;
  }

  async start(kind: "honest" | "keyless", role: string, publicKey: Received, coins?: Uint8Array): Promise<LocalRole> {
    const setup = { role, params: this.#params, seed: seedFor(`${kind} ${role}`, this.#seed), coins };
    const started = await LocalRole.start(this.#files[kind], setup);
    started.bytes("trust", publicKey);
    return started;
  }
}

const YIELD_EVERY_MS = 30;

/** A long loop awaits the returned function, which now and then reports progress and lets other tasks run. */
export function yielder(signal: AbortSignal | undefined, report: () => void): () => Promise<void> {
  let last = performance.now();
  return async () => {
    if (performance.now() - last >= YIELD_EVERY_MS) {
      report();
      await new Promise((resolve) => setTimeout(resolve));
      last = performance.now();
    }
    if (signal?.aborted) throw new AttestlabError("CANCELLED", "The attack was cancelled.", { cause: signal.reason });
  };
}
