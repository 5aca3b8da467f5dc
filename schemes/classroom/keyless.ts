// Starts the classroom's roles, which have a public key and no secret.
import { encodeParams, type Choice } from "../../wasm/bindings/binding.js";
import { filesFor, type Code } from "../../wasm/bindings/codes/binding.js";
import { CLASSROOM_MODULES } from "../../wasm/bindings/codes/classroom-modules.js";
import type { MatrixOption } from "../../wasm/bindings/codes/sets.js";
import { Core } from "../../wasm/bindings/core.js";
import { AttestlabError } from "../../wasm/bindings/errors.js";
import { chooseBuild, loadModule, type ModuleFiles } from "../../wasm/bindings/loader.js";
import type { Outcome } from "../../wasm/bindings/outcome.js";
import { viewReceived, type Received } from "../../wasm/bindings/role.js";
import { seedFor } from "../../wasm/bindings/seed.js";
import { checkOptionNames } from "../../wasm/bindings/spelling.js";
import { CODE_IDENTIFICATIONS, CODE_SIGNATURES } from "../codes/definitions.js";
import { withSettings, type GivenSettings } from "../settings.js";
import { resolveTarget } from "../targets.js";

export interface ClassroomOptions extends Pick<GivenSettings, "rounds" | "soundness"> {
  seed?: string | undefined;
}

export interface Party {
  core: Core;
  step: (name: string, ...inputs: Received[]) => Outcome;
  /** For a step that has no reason to fail unless the caller's input was wrong. */
  bytes: (name: string, ...inputs: Received[]) => Uint8Array;
}

/** A code-based target, and the means to start its roles. */
export class Classroom {
  readonly code: Code;
  readonly #params: string;
  readonly #files: Record<"honest" | "keyless", ModuleFiles>;
  readonly #seed: string | undefined;

  constructor(name: string, purpose: Code["purpose"], options: ClassroomOptions, moreOptions: string[] = []) {
    checkOptionNames(options, ["seed", "rounds", "soundness", ...moreOptions]);
    const target = withSettings(resolveTarget(name), options);
    const schemes = purpose === "sign" ? CODE_SIGNATURES : CODE_IDENTIFICATIONS;
    const binding = schemes.find((scheme) => scheme === target.scheme)?.binding;
    const modules = CLASSROOM_MODULES[binding?.scheme.replace(/-sig$/, "") ?? ""];
    if (!binding || !modules) {
      const known = schemes.map((scheme) => scheme.binding.scheme).join(", ");
      throw new AttestlabError("BAD_ARGUMENT", `This tool works on ${known}, and not on ${target.name}.`);
    }
    const choice = target.choice as Choice<string, MatrixOption>;
    this.code = binding.code(choice);
    this.#params = encodeParams(binding, choice);
    this.#files = { honest: binding.files(choice), keyless: filesFor(this.code, modules) };
    this.#seed = options.seed;
  }

  /** The number of values of the challenge b, and of commitments in a round. */
  get slots(): number {
    return this.code.m === 1 ? 3 : 2;
  }

  async start(kind: "honest" | "keyless", role: string, publicKey: Received, coins?: Uint8Array): Promise<Party> {
    const core = await Core.start(await loadModule(this.#files[kind][chooseBuild()]));
    const slot = core.create({ role, params: this.#params, seed: seedFor(`${kind} ${role}`, this.#seed), coins });
    const step: Party["step"] = (name, ...inputs) => core.step(slot, name, inputs.map(viewReceived)).outcome;
    const bytes: Party["bytes"] = (name, ...inputs) => {
      const outcome = step(name, ...inputs);
      if (outcome.accepted) return outcome.bytes;
      throw new AttestlabError("BAD_ARGUMENT", `The input of "${name}" failed the check "${outcome.failedCheck}".`);
    };
    bytes("trust", publicKey);
    return { core, step, bytes };
  }
}

const BREATHE_EVERY_MS = 30;

/** For a long loop: the function that it returns now and then reports, and lets other tasks run. */
export function breather(signal: AbortSignal | undefined, report: () => void): () => Promise<void> {
  let last = performance.now();
  return async () => {
    if (performance.now() - last >= BREATHE_EVERY_MS) {
      report();
      await new Promise((resolve) => setTimeout(resolve));
      last = performance.now();
    }
    if (signal?.aborted) throw new AttestlabError("CANCELLED", "The attack was cancelled.", { cause: signal.reason });
  };
}
