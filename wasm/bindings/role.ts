import { viewBytes, type Bytes } from "../../common/bytes.js";
import { AttestlabError } from "../../common/errors.js";
import { checkOptionNames } from "../../common/spelling.js";
import {
  checkChoice,
  encodeParams,
  isJudge,
  readSettings,
  targetName,
  warningFor,
  type Binding,
  type Choice,
} from "./binding.js";
import { Core, type StepProgress } from "./core.js";
import { chooseModule } from "./loader.js";
import { LocalRole } from "./local-role.js";
import type { Accepted, Outcome, Received } from "./outcome.js";
import { unwrapState, wrapState } from "./saved-state.js";
import { randomnessFor } from "./seed.js";

export interface LoadOptions {
  /** False picks the scalar build. */
  simd?: boolean;
  /** A module that you compiled yourself from `attestlab/wasm/…`. */
  module?: WebAssembly.Module;
  /** This is told of a weak choice, and of new keys that timing may give away. The default is `console.warn`. */
  onWarning?: (message: string) => void;
  /** This is called during long steps. */
  onProgress?: StepProgress;
}

/** The set and its options default to the strongest. */
export type RoleOptions<SetName extends string = string, Option extends string = string> = LoadOptions &
  Partial<Omit<Choice<SetName, Option>, "settings">> & {
    /** Replaces the system's randomness. Whoever knows the seed knows every key, so it is for study only. */
    seed?: string;
    /** A scheme with rounds takes their number, or a cheat's odds that they must reach, such as 32 for 2^-32. */
    rounds?: number;
    soundness?: number | string;
  };

const LOAD_OPTIONS = ["simd", "module", "onWarning", "onProgress"];

export interface RoleParts {
  binding: Binding;
  choice: Choice;
  role: LocalRole;
}

interface RoleClass<R, SetName extends string, Option extends string> {
  new (parts: RoleParts): R;
  binding: Binding<SetName, Option>;
  role: string;
}

async function startRole(
  binding: Binding,
  role: string,
  choice: Choice,
  options: RoleOptions,
  isNew: boolean,
): Promise<RoleParts> {
  const warning = warningFor(binding, choice, isNew && !isJudge(role));
  if (warning) (options.onWarning ?? console.warn)(warning);
  const randomness = randomnessFor(role, options.seed);
  const core = await Core.start(await chooseModule(binding.files(choice), options));
  core.onProgress = options.onProgress;
  return { binding, choice, role: new LocalRole(core, { role, params: encodeParams(binding, choice), ...randomness }) };
}

/** A role is one party, with its own WebAssembly instance. Its steps run at once, in the caller's thread. */
export abstract class Role {
  readonly #parts: RoleParts;

  /** Use `create` or `load`. */
  constructor(parts: RoleParts) {
    this.#parts = parts;
  }

  static async create<R, SetName extends string, Option extends string>(
    this: RoleClass<R, SetName, Option>,
    options: RoleOptions<NoInfer<SetName>, NoInfer<Option>> = {},
  ): Promise<R> {
    const binding: Binding = this.binding;
    const settingNames = (binding.settings ?? []).map(({ name }) => name);
    checkOptionNames(options, ["set", "options", "seed", ...LOAD_OPTIONS, ...settingNames]);
    const named = { set: options.set ?? binding.strongest.set, options: options.options ?? binding.strongest.options };
    const choice = { ...checkChoice(binding, named), settings: readSettings(binding, options) };
    return new this(await startRole(binding, this.role, choice, options, true));
  }

  /** Restores what `save` returned. It takes no seed: one would repeat coins, and so give the key away. */
  static async load<R, SetName extends string, Option extends string>(
    this: RoleClass<R, SetName, Option>,
    saved: Bytes,
    options: LoadOptions = {},
  ): Promise<R> {
    checkOptionNames(options, LOAD_OPTIONS);
    const { owner, state } = unwrapState(viewBytes(saved, "The saved state").slice());
    const [found, wanted] = [`${owner.scheme} ${owner.role}`, `${this.binding.scheme} ${this.role}`];
    if (found !== wanted) {
      throw new AttestlabError("BAD_STATE", `Cannot load the state: it belongs to the ${found}, not the ${wanted}.`);
    }
    const choice = { ...checkChoice(this.binding, owner), settings: readSettings(this.binding, owner.settings ?? {}) };
    const parts = await startRole(this.binding, this.role, choice, options, false);
    parts.role.load(state);
    state.fill(0);
    return new this(parts);
  }

  /** Its full name, such as `scheme/set+option`. */
  get target(): string {
    return targetName(this.#parts.binding.scheme, this.#parts.choice);
  }

  /** Keys, credentials and lists, unencrypted. An exchange that is under way is not saved. */
  save(): Uint8Array {
    const { binding, choice, role } = this.#parts;
    return wrapState({ scheme: binding.scheme, role: role.slot.role, ...choice }, role.save());
  }

  /** Wipes the role's secrets. A second call does nothing. */
  destroy(): void {
    this.#parts.role.stop();
  }

  protected get params(): Record<string, string | number> {
    return this.#parts.binding.params(this.#parts.choice);
  }

  protected call(step: string, ...inputs: Received[]): Outcome {
    return this.#parts.role.step(step, ...inputs);
  }

  /** Takes a step that receives nothing, and so has nothing to reject. */
  protected produce(step: string): Accepted {
    return this.call(step) as Accepted;
  }
}
