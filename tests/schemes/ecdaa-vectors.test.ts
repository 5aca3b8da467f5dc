// What xaptum/ecdaa, FIDO's reference program, Surrey's programs and swtpm made.
import { X509Certificate } from "node:crypto";
import { load, Verifier } from "attestlab/ecdaa";
import { describe, expect, test } from "vitest";
import { TPM_CURVES } from "../../dist/schemes/shared/tpm2/flows.js";
import { readRoots } from "../../dist/schemes/shared/tpm2/roots/node.js";
import { ENDORSEMENT_KINDS, sized } from "../../dist/schemes/shared/tpm2/structures.js";
import { wrapFor } from "../../dist/schemes/shared/tpm2/wrapping.js";
import { flipBit, fromHex, hex, join, text } from "../support/bytes.ts";
import { hasOutsideVectors, readOutside } from "../support/outside-vectors.ts";

/** Turns every string of hex into bytes, but for those that are named. */
const read = (path, ...asText) =>
  JSON.parse(readOutside(path), (key, value) =>
    typeof value === "string" && /^([0-9a-f]{2})*$/.test(value) && !asText.includes(key) ? fromHex(value) : value,
  );

describe.runIf(hasOutsideVectors).each([true, false])("with simd %s", async (simd) => {
  const ecdaa = await load("bn-p256", { simd });

  test("Xaptum's keys, joins, signatures and lists", async () => {
    const {
      issuerSecretKey: secretKey,
      issuerPublicKey,
      groupPublicKey,
      members,
      signatures,
    } = read("ecdaa/xaptum.json");
    expect((await Verifier.create({ simd, onWarning() {} })).trust(issuerPublicKey).accepted).toBe(true);
    for (const { joinRequest: request, nonce, credential, credentialProof: proof } of members) {
      const ours = ecdaa.issue({ secretKey, request, nonce });
      for (const issued of [
        { credential, proof },
        { credential: ours.credential, proof: ours.proof },
      ]) {
        expect(ecdaa.checkCredential({ issuerKey: groupPublicKey, request, ...issued })).toEqual({ accepted: true });
      }
    }
    expect(signatures).toHaveLength(16);
    for (const { member, ...signed } of signatures) {
      const given = { issuerKey: groupPublicKey, ...signed };
      const pseudonym = signed.basename ? signed.signature.slice(356) : null;
      expect(ecdaa.verify(given)).toEqual({ accepted: true, pseudonym });
      expect(
        ecdaa.verify({ ...given, issuerKey: issuerPublicKey, revokedKeys: members[1 - member].secretKey }).accepted,
      ).toBe(true);
      expect(ecdaa.verify({ ...given, revokedKeys: join(...members.map((each) => each.secretKey)) }).failedCheck).toBe(
        "rogue",
      );
      expect(ecdaa.verify({ ...given, message: join(signed.message, text("x")) }).failedCheck).toBe("signature-proof");
    }
    const unnamed = signatures
      .filter(({ basename }) => !basename)
      .map(({ signature, message }) => ({ signature, message }));
    const verdicts = ecdaa.verifyBatch({ issuerKey: groupPublicKey, basename: "", signatures: unnamed });
    expect(verdicts).toEqual(unnamed.map(() => ({ accepted: true, pseudonym: null })));
  });

  test("swtpm's signatures that Xaptum accepts", () => {
    const { groupPublicKey: issuerKey, signatures } = read("ecdaa/swtpm.json");
    expect(signatures.map((signed) => ecdaa.verify({ issuerKey, ...signed }).accepted)).toEqual([true, true]);
  });

  test("FIDO's signatures", () => {
    const { trustAnchor, memberSecretKey, signatures } = read("ecdaa/fido-1.1.json", "appId");
    const parts = ["X", "Y", "c", "sx", "sy"].map((name) =>
      Buffer.from(trustAnchor.EcDaaTrustAnchor[name], "base64url"),
    );
    expect(signatures).toHaveLength(2);
    for (const signed of signatures) {
      const given = { issuerKey: join(...parts), ...signed };
      expect(ecdaa.verifyFido(given).accepted).toBe(true);
      expect(ecdaa.verifyFido({ ...given, issuerKey: join(parts[0], parts[1]) }).accepted).toBe(true);
      expect(ecdaa.verifyFido({ ...given, appId: "other" }).failedCheck).toBe("signature-proof");
      expect(ecdaa.verifyFido({ ...given, krd: flipBit(signed.krd, 0) }).failedCheck).toBe("signature-proof");
      expect(ecdaa.verifyFido({ ...given, revokedKeys: memberSecretKey }).failedCheck).toBe("rogue");
    }
  });

  function verdictOn(
    { kind, groupPublicKey: issuerKey, label, basename, pcr23, certifiedPublic, message, ...rest },
    profile,
  ) {
    const report = ecdaa.encodeReport(rest);
    if (kind === "sign") return ecdaa.verifySurreySignature({ issuerKey, basename, message, signature: report });
    const given = { issuerKey, label, basename, profile };
    if (kind === "quote") return ecdaa.verifyQuote({ ...given, quote: report, pcrs: { 23: pcr23 } });
    return ecdaa.verifyCertification({ ...given, certification: report, publicArea: certifiedPublic });
  }

  test("reports in Surrey's profile hold there, and nowhere else", () => {
    const { attestations, groupPublicKey, pcr23, certifiedPublic } = read("tpm-attestation/swtpm.json");
    const ofSwtpm = attestations.map((each) => ({ groupPublicKey, pcr23, certifiedPublic, ...each }));
    const all = [...read("tpm-attestation/surrey.json"), ...ofSwtpm];
    expect(all).toHaveLength(12);
    for (const each of all) {
      expect(verdictOn(each, "surrey").accepted).toBe(true);
      expect(verdictOn({ ...each, s: flipBit(each.s, 100) }, "surrey").failedCheck).toBe("signature-proof");
      if (each.kind !== "sign") expect(verdictOn(each).failedCheck).toBe("guard");
    }
  });

  test("quotes in the guarded profile", () => {
    const quotes = read("tpm-attestation/guarded.json");
    expect(quotes.map((each) => verdictOn(each).accepted)).toEqual([true, true]);
    expect(quotes.map((each) => verdictOn(each, "surrey").accepted)).toEqual([false, false]);
  });
});

describe.runIf(hasOutsideVectors)("swtpm's join", () => {
  test("its certificate leads to its root, and its key has the template", () => {
    const { ekCertificate, ekIssuerCertificate, ekRootCertificate, daaPublic } = read("tpm-attestation/swtpm.json");
    const check = (roots) =>
      readRoots(roots).check(join(sized(ekCertificate), sized(daaPublic)), TPM_CURVES["bn-p256"], "rsa");
    const endorsed = check([ekIssuerCertificate, ekRootCertificate]);
    expect(hex(endorsed.daaKey.subarray(1))).toBe(hex(daaPublic.subarray(-66, -34)));
    expect(check(ekRootCertificate).failedCheck).toBe("endorsement-root");
    expect(() => check(ekIssuerCertificate)).toThrow(/leads to no root/);
  });

  test("its seed gives its blob", () => {
    const { ekCertificate, daaPublic, makeCredential: made } = read("tpm-attestation/swtpm.json");
    const key = { kind: ENDORSEMENT_KINDS[0], publicKey: new X509Certificate(ekCertificate).publicKey };
    const shared = { seed: Buffer.from(made.seed), secret: Buffer.from(made.secret) };
    expect(wrapFor(key, daaPublic, made.value, shared).bytes).toEqual(
      join(sized(made.credentialBlob), sized(made.secret)),
    );
  });
});
