// V-LDAA's roles on a recorded core, so that every call can also be replayed natively.
import { createHash } from "node:crypto";
import { expect } from "vitest";
import { SETS } from "../../dist/schemes/v-ldaa/sets.js";
import { BUILDS, LONG, RecordedCore } from "./builds.ts";
import { text } from "./bytes.ts";

export const SET_NAMES = ["toy", "128", "256", "sound"];
export const BASENAME = text("zone 7");
export const MESSAGE = text("ice ahead");

export const refused = (failedCheck) => ({ accepted: false, failedCheck });

export function ok(outcome) {
  expect(outcome.failedCheck).toBeUndefined();
  return outcome;
}

/** Runs a test on a fresh SIMD build if there is one, and then natively. The sanitizers take long over "sound". */
export async function onModule(name, test, { natively = true } = {}) {
  const recorded = await RecordedCore.open(
    name,
    BUILDS.findLast(({ variant }) => variant === "simd"),
  );
  await test(recorded);
  if (natively || LONG) recorded.expectNativeToAgree();
}

/** Each call gives a role with a seed of its own. */
export function caster(recorded, set, label = "") {
  let count = 0;
  return (role, { state, params = "" } = {}) => {
    const seed = createHash("sha256").update(`${label} ${role} ${count++}`).digest();
    return recorded.player({ role, params: `set=${SETS[set].id} ${params}`, seed, state });
  };
}

/** A host and its TPM. */
export class Platform {
  constructor(tpm, host) {
    Object.assign(this, { tpm, host });
  }

  /** Returns the TPM's join request. */
  request(issuer) {
    const { tpm, host } = this;
    const challenge = ok(issuer.step("request", host.step("startJoin")));
    return ok(host.step("forwardResponse", ok(tpm.step("respond", ok(host.step("forwardRequest", challenge))))));
  }

  accept(sealed) {
    this.credential = ok(this.tpm.step("open", ok(this.host.step("forwardCredential", sealed))));
    ok(this.host.step("finishJoin", this.credential));
  }

  /** Returns the certificate, or the refusal. */
  create(basename = BASENAME) {
    const { tpm, host } = this;
    const pseudonym = tpm.step("pseudonym", host.step("startCreate", basename));
    let next = pseudonym.accepted ? host.step("commit", pseudonym) : pseudonym;
    for (this.attempts = 0; next.name === "attest-command"; this.attempts++) {
      next = host.step("respond", ok(tpm.step("attest", next)));
    }
    return next;
  }

  /** The inputs of `verify`, up to the basename. */
  signed(certificate, message = MESSAGE) {
    const signature = ok(this.tpm.step("sign", ok(this.host.step("startSign", message, certificate))));
    return [certificate, ok(this.host.step("finishSign", signature)), message];
  }
}

export class Group {
  constructor(recorded, set, label = "") {
    this.cast = caster(recorded, set, label);
    this.issuer = this.cast("issuer");
    this.publicKey = this.issuer.step("generateKey");
  }

  trusting(role, options) {
    const player = this.cast(role, options);
    ok(player.step("trust", this.publicKey));
    return player;
  }

  outsider(options) {
    const platform = new Platform(this.trusting("tpm", options), this.trusting("host", options));
    platform.endorsementKey = platform.tpm.step("generateKey");
    ok(platform.host.step("attach", platform.endorsementKey));
    return platform;
  }

  admitted(options) {
    const platform = this.outsider(options);
    ok(this.issuer.step("admit", platform.endorsementKey));
    return platform;
  }

  member(options) {
    const platform = this.admitted(options);
    platform.joinRequest = platform.request(this.issuer);
    platform.accept(ok(this.issuer.step("issue", platform.joinRequest)));
    return platform;
  }
}
