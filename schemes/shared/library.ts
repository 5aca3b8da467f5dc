// What the `load` of every scheme shares.
import { viewBytesOrText, type BytesOrText } from "../../common/bytes.js";
import { AttestlabError } from "../../common/errors.js";
import { checkOptionNames } from "../../common/spelling.js";
import { checkChoice, targetName, type Binding, type Choice } from "../../wasm/bindings/binding.js";
import { Core } from "../../wasm/bindings/core.js";
import { freshSeed } from "../../wasm/bindings/fresh-seed.js";
import { chooseModule } from "../../wasm/bindings/loader.js";
import { LocalRole } from "../../wasm/bindings/local-role.js";
import type { Rejected } from "../../wasm/bindings/outcome.js";
import type { LoadOptions } from "../../wasm/bindings/role.js";

export interface KeyPair {
  publicKey: Uint8Array;
  secretKey: Uint8Array;
}

export type Verdict = { accepted: true } | Rejected;

export type SignerLoadOptions = Pick<LoadOptions, "simd" | "module">;

export const MOST_MESSAGE_BYTES = 1024 * 1024;
const NONCE_BYTES = 32;

export function viewMessage(message: BytesOrText, name: string, spareBytes = 0): Uint8Array {
  const bytes = viewBytesOrText(message, name);
  if (bytes.length <= MOST_MESSAGE_BYTES + spareBytes) return bytes;
  throw new AttestlabError("LIMIT", `${name} has ${bytes.length} bytes, and the limit is 1 MiB.`);
}

/** A run signs a nonce and then a message of up to 1 MiB, so the limit leaves room for the nonce. */
export const viewSigned = (message: BytesOrText, name: string): Uint8Array => viewMessage(message, name, NONCE_BYTES);

/** Starts the module behind a scheme's `load`. */
export async function startLibrary(
  binding: Binding,
  set: string | undefined,
  options: SignerLoadOptions,
): Promise<{ core: Core; choice: Choice; target: string }> {
  checkOptionNames(options, ["simd", "module"]);
  const choice = checkChoice(binding, { set: set ?? binding.sets[0], options: [] });
  const module = await chooseModule(binding.files(choice), options);
  return { core: await Core.start(module), choice, target: targetName(binding.scheme, choice) };
}

/** Such a role needs no fresh randomness in its steps, since its seed is fresh. */
export function startForOneCall(core: Core, role: string, params: string): LocalRole {
  const seed = freshSeed(role);
  const started = new LocalRole(core, { role, params, seed });
  seed.fill(0);
  return started;
}
