// The set 3072 runs the C of 2048 with other lengths. So these tests hold the lengths, and the arithmetic at that size.
import { checkPrimeSync } from "node:crypto";
import { expect, test } from "vitest";
import { FIXTURE_PRIMES } from "../../dist/schemes/rsa-daa/fixture.js";
import { BUILDS, onCore } from "../support/builds.ts";
import { counting, text } from "../support/bytes.ts";
import { codecOf, fieldBits, LENGTHS, rsaDaaModel } from "../support/rsa-daa-model.ts";
import { actor, ISSUER_NAME, respond, sign } from "../support/rsa-daa-parties.ts";

const { encode, decode } = codecOf(3072);
const [message, nonce, shop] = [text("hello"), counting(32), text("shop.example")];

test("e and v are the fewest whole bytes that meet the scheme's conditions", () => {
  const { n, f, e, spread, v, hiding, hash, proof, rho } = LENGTHS[3072];
  const above = (bits) => 8 * Math.floor(bits / 8) + 8;
  expect(e).toBe(above(hiding + hash + Math.max(f + 4, spread + 2)));
  expect(v).toBe(above(n + hiding + hash + Math.max(f + proof + 3, hiding + 2)));
  expect(rho).toBe(2 * f);
});

test("the fixture's primes are what they should be", () => {
  const { p, q, Gamma, rho } = decode("primes", FIXTURE_PRIMES[3072]);
  const primes = [p, q, rho, p / 2n, q / 2n, rho / 2n, Gamma];
  expect(primes.filter((prime) => !checkPrimeSync(prime, { checks: 2 }))).toEqual([]);
  expect([Gamma % rho, Gamma % rho ** 2n === 1n]).toEqual([1n, false]);
});

/** The conformance tests play the key's proof, which takes seconds. This host's state says that it has passed. */
function hostOf(recorded, publicKey) {
  const host = actor(recorded, "host");
  host.trust(publicKey);
  return actor(recorded, "host", host.save().with(1 + publicKey.length, 1));
}

test.each(BUILDS.slice(-2))("$label: a platform joins, signs as the model expects, and is revoked", (build) =>
  onCore("rsa-daa-3072", build, (recorded) => {
    const [issuer, tpm, verifier] = ["issuer", "tpm", "verifier"].map((role) => actor(recorded, role));
    const publicKey = issuer.generateKey(ISSUER_NAME, FIXTURE_PRIMES[3072]).bytes;
    const [host, model] = [hostOf(recorded, publicKey), rsaDaaModel(publicKey, 3072)];
    verifier.trust(publicKey);
    host.attach(tpm.generateKey());
    issuer.admit(tpm.endorsementKey());
    tpm.finishJoin(host.finishJoin(issuer.issue(respond({ tpm, host, issuer }).response)));

    const check = (bytes) => verifier.verifyWithNonce(bytes, nonce, message, shop).failedCheck;
    const signature = sign({ tpm, host }, nonce, message, shop);
    expect([signature.bytes.length, check(signature)]).toEqual([4450, undefined]);
    expect(model.verifies(signature, nonce, message, shop)).toBe(true);

    const values = decode("signature", signature);
    const bits = fieldBits(LENGTHS[3072]).signature;
    const withValue = (name, value) => check(encode("signature", { ...values, [name]: value }));
    for (const name of Object.keys(values).filter((each) => each.startsWith("s"))) {
      expect(withValue(name, 1n << BigInt(bits[name])), name).toBe("range");
    }
    const longest = Object.entries(bits)
      .slice(4)
      .map(([name, length]) => [name, (1n << BigInt(length)) - 1n]);
    expect(check(encode("signature", { ...values, ...Object.fromEntries(longest) }))).toBe("signature-proof");

    expect(verifier.revoke(tpm.leakSecret(), host.leakCredential()).accepted).toBe(true);
    expect(check(signature)).toBe("rogue");
  }),
);
