// The core's roles behind `load` and the service. A verifier is kept for each recent key, since preparing a key costs
// more than a verification.
import { cut, joinAll, toHex, viewBytes, type Bytes } from "../../common/bytes.js";
import { hasCode, refuseArgument } from "../../common/errors.js";
import { targetName } from "../../wasm/bindings/binding.js";
import type { Core } from "../../wasm/bindings/core.js";
import { LocalRole } from "../../wasm/bindings/local-role.js";
import type { Rejected } from "../../wasm/bindings/outcome.js";
import { randomnessFor } from "../../wasm/bindings/seed.js";
import { RecordList, RoleLists } from "../../wasm/bindings/record-list.js";
import { SETTINGS } from "../shared/settings.js";
import { startForOneCall, startLibrary, type SignerLoadOptions } from "../shared/library.js";
import type { EntryList, Trust } from "./library-types.js";
import { binding, LENGTHS, type Curve } from "./sets.js";

const MOST_KEPT_VERIFIERS = 16;
const KEYS_IN_ONE_CALL = 4096;
const DIGEST_BYTES = 32;

/** Overlong bytes from a peer are cut so that they fit the call. They are still a rejection, and no error. */
export const viewEncoded = (bytes: Bytes, name: string): Uint8Array => viewBytes(bytes, name).subarray(0, 4096);

export function entriesOf(list: EntryList | undefined, length: number, name: string): Uint8Array[] {
  if (list === undefined) return [];
  const isArray = Array.isArray(list) && typeof list[0] !== "number";
  const whole = isArray ? undefined : viewBytes(list as Bytes, name);
  if (whole?.length === 0) return [];
  const entries = whole
    ? cut(whole, length)
    : (list as Bytes[]).map((entry) => viewBytes(entry, `An entry of ${name}`));
  if (entries.some((entry) => entry.length !== length))
    refuseArgument(`Each entry of ${name} must have ${length} bytes.`);
  return entries;
}

export class Engine {
  readonly set: Curve;
  readonly target: string;
  readonly #core: Core;
  /** The most recently used comes last. */
  readonly #verifiers = new Map<string, LocalRole>();

  private constructor(set: Curve, core: Core) {
    this.set = set;
    this.target = targetName(binding.scheme, { set, options: [] });
    this.#core = core;
  }

  static async start(named: Curve | undefined, options: SignerLoadOptions): Promise<Engine> {
    const { choice, core } = await startLibrary(binding, named, options);
    return new Engine(choice.set as Curve, core);
  }

  /** The issuer lives for one call. */
  withIssuer<T>(secretKey: Bytes | undefined, work: (issuer: LocalRole) => T): T {
    const issuer = startForOneCall(this.#core, "bare-issuer", "");
    try {
      if (secretKey !== undefined) issuer.load(viewEncoded(secretKey, "The secret key"));
      return work(issuer);
    } catch (error) {
      if (hasCode(error, "BAD_STATE")) refuseArgument(`That is no issuer's secret key of ${this.target}.`);
      throw error;
    } finally {
      issuer.stop();
    }
  }

  /** Gives a verifier that trusts the key and lists the revoked keys, until the next call. */
  verifierFor({ issuerKey, revokedKeys }: Trust, form: "xaptum" | "fido" | "surrey" = "xaptum"): LocalRole | Rejected {
    const rogues = this.#readKeys(revokedKeys);
    const key = viewEncoded(issuerKey, "The issuer's key");
    const name = `${form} ${toHex(key)}`;
    let verifier = this.#verifiers.get(name);
    if (!verifier) {
      verifier = new LocalRole(this.#core, {
        role: "bare-verifier",
        params: `${form}=1`,
        ...randomnessFor("verifier"),
      });
      const trusted = verifier.step("trust", key);
      if (!trusted.accepted) return (verifier.stop(), trusted);
    }
    this.#verifiers.delete(name);
    this.#verifiers.set(name, verifier);
    for (const [oldest, unused] of [...this.#verifiers].slice(0, -MOST_KEPT_VERIFIERS)) {
      this.#verifiers.delete(oldest);
      unused.stop();
    }
    return this.#listing(verifier, rogues);
  }

  /** Names each revoked key's pseudonym in reports under a basename, by SHA3-256 of its compressed form, in hex. */
  revokedInReports(verifier: LocalRole, revokedKeys: EntryList | undefined, basename: Uint8Array): Set<string> {
    const keys = this.#readKeys(revokedKeys);
    const digests = new Set<string>();
    for (let start = 0; start < keys.length; start += KEYS_IN_ONE_CALL) {
      const listed = this.#listing(verifier, keys.slice(start, start + KEYS_IN_ONE_CALL));
      for (const digest of cut(listed.bytes("reportPseudonyms", basename), DIGEST_BYTES)) digests.add(toHex(digest));
    }
    return digests;
  }

  #readKeys(revokedKeys: EntryList | undefined): Uint8Array[] {
    const keys = entriesOf(revokedKeys, LENGTHS[this.set].scalar, "revokedKeys");
    SETTINGS.revoked.parse(keys.length);
    return keys;
  }

  #listing(verifier: LocalRole, keys: Uint8Array[]): LocalRole {
    const { scalar } = LENGTHS[this.set];
    verifier.slot.lists = new RoleLists();
    verifier.slot.lists.all.set("rogues", new RecordList({ keyBytes: scalar, recordBytes: scalar }, joinAll(keys)));
    return verifier;
  }
}
