// BBS against another program, and its refusals.
import * as peer from "@digitalbazaar/bbs-signatures";
import { hash_to_field } from "@noble/curves/abstract/hash-to-curve.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { Host, Issuer, load, Verifier } from "attestlab/bbs";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { functionsOn } from "../../dist/schemes/bbs/library.js";
import { BAD_G1, BAD_G2, BAD_SCALARS, G1, ORDER } from "../support/bls-model.ts";
import { COMMITTED_SIMD, LONG, onCore } from "../support/builds.ts";
import { bigEndian, counting, fieldOf, flipBit, join, text, toNumber, withField } from "../support/bytes.ts";
import { caught } from "../support/play.ts";

const SET = "bls12-381-sha-256";
const ACCEPTED = { accepted: true };
const refusedBy = (failedCheck) => ({ accepted: false, failedCheck });
const withBytesAt = (bytes, at, part) => join(bytes.subarray(0, at), part, bytes.subarray(at + part.length));
const withLibrary = (work) => () =>
  onCore("bbs-bls12-381", COMMITTED_SIMD, (recorded) =>
    work(functionsOn(recorded.player({ role: "library" }).step, SET)),
  );

test.each([SET, "bls12-381-shake-256"])(
  "%s: on random inputs, each program verifies the other's proofs",
  async (set) => {
    const [ours, ciphersuite] = [await load(set), set.toUpperCase()];
    const some = fc.uint8Array({ maxLength: 70 });
    const inputs = fc.tuple(fc.array(fc.tuple(some, fc.boolean()), { maxLength: 5 }), some, some);
    for (const [marked, header, presentationHeader] of fc.sample(inputs, { seed: 23, numRuns: LONG ? 20 : 3 })) {
      const messages = marked.map(([message]) => message);
      const indexes = marked.flatMap(([, isDisclosed], at) => (isDisclosed ? [at] : []));
      const disclosedMessages = indexes.map((at) => messages[at]);
      const { secretKey, publicKey } = ours.generateKey();
      const signature = ours.sign({ secretKey, publicKey, header, messages });
      expect(await peer.sign({ secretKey, publicKey, header, messages, ciphersuite })).toEqual(signature);

      const own = { publicKey, header, presentationHeader, disclosedIndexes: indexes };
      const theirs = { publicKey, header, presentationHeader, disclosedMessageIndexes: indexes, ciphersuite };
      const proof = ours.prove({ ...own, signature, messages });
      expect(await peer.verifyProof({ ...theirs, proof, disclosedMessages })).toBe(true);
      const theirProof = await peer.deriveProof({ ...theirs, signature, messages });
      expect(ours.verifyProof({ ...own, proof: theirProof, disclosedMessages })).toEqual(ACCEPTED);
    }
  },
);

function signedBy(bbs) {
  const { secretKey, publicKey } = bbs.generateKey({ keyMaterial: counting(32) });
  const messages = ["a", "b", "c"];
  const held = { publicKey, messages, signature: bbs.sign({ secretKey, publicKey, messages }) };
  const proof = bbs.prove({ ...held, disclosedIndexes: [0, 2] });
  return { secretKey, held, shown: { publicKey, proof, disclosedIndexes: [0, 2], disclosedMessages: ["a", "c"] } };
}

function withPseudonym({ generateKey, pseudonyms }) {
  const keys = generateKey();
  const [{ publicKey }, messages, committedMessages] = [keys, ["a", "b"], ["own"]];
  const { commitment, proverBlind, proverNyms } = pseudonyms.commit({ committedMessages });
  const { signature, entropy } = pseudonyms.sign({ ...keys, commitment, messages });
  const held = { publicKey, signature, messages, committedMessages, proverBlind };
  const { nymSecrets } = pseudonyms.verify({ ...held, proverNyms, entropy });
  const disclosing = { context: "shop", disclosedIndexes: [1], disclosedCommittedIndexes: [0] };
  const prove = (more) => pseudonyms.prove({ ...held, nymSecrets, ...disclosing, ...more });
  const told = { signerMessageCount: 2, disclosedMessages: ["b"], disclosedCommittedMessages: ["own"] };
  return { keys, commitment, prove, shown: { publicKey, ...disclosing, ...told, ...prove() } };
}

/** Tries each bad encoding in each field of a string of points and then scalars. */
function expectEachFieldChecked(bytes, points, judge) {
  for (let at = 0; at < bytes.length; at += at < 48 * points ? 48 : 32) {
    for (const [check, bad] of at < 48 * points ? BAD_G1 : BAD_SCALARS) {
      expect(judge(withBytesAt(bytes, at, bad)), `at ${at}`).toEqual(refusedBy(check));
    }
  }
  for (const wrong of [bytes.slice(0, -1), join(bytes, Uint8Array.of(0))])
    expect(judge(wrong)).toEqual(refusedBy("length"));
}

describe("load", () => {
  test(
    "every field refuses points outside its group, the identity and non-canonical encodings",
    withLibrary((bbs) => {
      const { held, shown } = signedBy(bbs);
      expect([bbs.verify(held), bbs.verifyProof(shown)]).toEqual([ACCEPTED, ACCEPTED]);
      expectEachFieldChecked(held.signature, 1, (signature) => bbs.verify({ ...held, signature }));
      expectEachFieldChecked(shown.proof, 3, (proof) => bbs.verifyProof({ ...shown, proof }));
      for (const [check, publicKey] of BAD_G2) {
        expect(bbs.verify({ ...held, publicKey })).toEqual(refusedBy(check));
        expect(bbs.verifyProof({ ...shown, publicKey })).toEqual(refusedBy(check));
        expect(() => bbs.prove({ ...held, publicKey })).toThrow(`"${check}"`);
      }
      const { keys, commitment, shown: named } = withPseudonym(bbs);
      expectEachFieldChecked(commitment, 1, (bad) => bbs.pseudonyms.sign({ ...keys, commitment: bad }));
      expectEachFieldChecked(named.pseudonym, 1, (pseudonym) => bbs.pseudonyms.verifyProof({ ...named, pseudonym }));
    }),
  );

  test(
    "repeated, unordered and out-of-range indexes are refused",
    withLibrary((bbs) => {
      const { held, shown } = signedBy(bbs);
      for (const disclosedIndexes of [
        [0, 0],
        [2, 0],
        [0, 3],
        [-1, 2],
        [0, 1.5],
        [0, "2"],
        [0, 2 ** 32 + 2],
        [0, NaN],
      ]) {
        expect(bbs.verifyProof({ ...shown, disclosedIndexes })).toEqual(refusedBy("indexes"));
        expect(() => bbs.prove({ ...held, disclosedIndexes })).toThrow('"indexes"');
      }
      expect(bbs.verifyProof({ ...shown, disclosedMessages: ["a"] })).toEqual(refusedBy("indexes"));

      // These would point at the blind, and at the pseudonym's secret.
      const { shown: named, prove } = withPseudonym(bbs);
      for (const reaching of [{ disclosedIndexes: [2] }, { disclosedCommittedIndexes: [1] }]) {
        expect(bbs.pseudonyms.verifyProof({ ...named, ...reaching })).toEqual(refusedBy("indexes"));
        expect(() => prove(reaching)).toThrow('"indexes"');
      }
    }),
  );

  test(
    "a proof of a forged signature, or for other inputs, is refused",
    withLibrary((bbs) => {
      const { held, shown } = signedBy(bbs);
      const forged = { ...held, messages: ["a", "x", "c"] };
      expect(bbs.verify(forged)).toEqual(refusedBy("credential"));
      const proof = bbs.prove({ ...forged, disclosedIndexes: [0, 2] });
      expect(bbs.verifyProof({ ...shown, proof })).toEqual(refusedBy("credential"));
      for (const other of [{ header: "h" }, { presentationHeader: "h" }, { disclosedMessages: ["a", "b"] }]) {
        expect(bbs.verifyProof({ ...shown, ...other })).toEqual(refusedBy("signature-proof"));
      }
    }),
  );

  test(
    "a pseudonym is one for each context, and is bound to its proof",
    withLibrary((bbs) => {
      const { keys, commitment, shown, prove } = withPseudonym(bbs);
      const { verifyProof, sign } = bbs.pseudonyms;
      const elsewhere = prove({ context: "bank" }).pseudonym;
      expect([verifyProof(shown), prove().pseudonym]).toEqual([ACCEPTED, shown.pseudonym]);
      expect(elsewhere).not.toEqual(shown.pseudonym);
      for (const other of [{ pseudonym: elsewhere }, { context: "bank" }]) {
        expect(verifyProof({ ...shown, ...other })).toEqual(refusedBy("signature-proof"));
      }
      expect(verifyProof({ ...shown, nymCount: 3 })).toEqual(refusedBy("length"));
      expect(sign({ ...keys, commitment, nymCount: 3 })).toEqual(refusedBy("length"));
      expect(sign({ ...keys, commitment: flipBit(commitment, 8 * commitment.length - 8) })).toEqual(
        refusedBy("commitment-proof"),
      );
    }),
  );

  test(
    "a blind signature needs no commitment",
    withLibrary(({ generateKey, blind }) => {
      const { secretKey, publicKey } = generateKey();
      const held = {
        publicKey,
        messages: ["a"],
        signature: blind.sign({ secretKey, publicKey, messages: ["a"] }).signature,
      };
      expect(blind.verify(held)).toEqual(ACCEPTED);
      expect(blind.verifyProof({ publicKey, proof: blind.prove(held), signerMessageCount: 1 })).toEqual(ACCEPTED);
    }),
  );

  test(
    "mistakes of the caller are named",
    withLibrary((bbs) => {
      const { secretKey, held } = signedBy(bbs);
      const { publicKey } = held;
      for (const keys of [
        { secretKey, publicKey: bbs.generateKey().publicKey },
        { secretKey: new Uint8Array(32), publicKey },
        { secretKey: bigEndian(toNumber(secretKey) + ORDER, 32), publicKey },
      ]) {
        for (const { sign } of [bbs, bbs.blind]) expect(() => sign(keys)).toThrow("the public key its own");
      }
      expect(() => bbs.prove({ ...held, disclosedIndices: [0] })).toThrow("disclosedIndexes");
      expect(() => bbs.sign({ secretKey, publicKey, messages: "abc" })).toThrow("an array");
      expect(() => bbs.prove({ ...held, signature: held.signature.slice(1) })).toThrow("signature must have 80 bytes");
      expect(() => bbs.pseudonyms.sign({ secretKey, publicKey })).toThrow("commitment");
      expect(() => bbs.pseudonyms.prove({ ...held, context: "", nymSecrets: [counting(32)] })).toThrow("proverBlind");
      expect(() => bbs.generateKey({ keyMaterial: counting(31) })).toThrow("at least 32 bytes");
      expect(() => bbs.blind.verifyProof({ publicKey, proof: counting(304) })).toThrow("signerMessageCount");
    }),
  );

  test.each([SET, "bls12-381-shake-256"])("%s: no call leaves a secret in the module's memory", async (set) => {
    const instantiate = vi.spyOn(WebAssembly, "instantiate");
    const bbs = await load(set);
    const { memory } = (await instantiate.mock.results.at(-1).value).exports;
    instantiate.mockRestore();
    const isLeft = (secret) => [secret, secret.toReversed()].some((form) => Buffer.from(memory.buffer).includes(form));
    const keys = bbs.generateKey();
    expect(isLeft(keys.secretKey)).toBe(false);
    const { proverBlind, proverNyms } = bbs.pseudonyms.commit();
    expect([proverBlind, ...proverNyms].some(isLeft)).toBe(false);
    const signature = bbs.sign(keys);
    bbs.prove({ publicKey: keys.publicKey, signature });
    expect([keys.secretKey, signature.subarray(48), text("BBS_BLS12381G1_")].map(isLeft)).toEqual([false, false, true]);
  });

  test("2,048 messages of 1 MiB together work, and more are refused", async () => {
    const bbs = await load();
    const { secretKey, publicKey } = bbs.generateKey();
    const tooMany = new Array(2049).fill("");
    const { held, shown } = signedBy(bbs);
    expect(caught(() => bbs.sign({ secretKey, publicKey, messages: tooMany })).code).toBe("LIMIT");
    expect(caught(() => bbs.sign({ secretKey, publicKey, messages: ["a", new Uint8Array(2 ** 20)] })).code).toBe(
      "LIMIT",
    );
    expect(bbs.verify({ ...held, messages: tooMany })).toEqual(refusedBy("message-count"));
    expect(bbs.verifyProof({ ...shown, proof: new Uint8Array(272 + 32 * 2047) })).toEqual(refusedBy("message-count"));
    expect(bbs.verifyProof({ ...shown, proof: new Uint8Array(2 ** 25) })).toEqual(refusedBy("message-count"));

    const [messages, header] = [tooMany.slice(1).map((_, at) => counting(512, at)), new Uint8Array(2 ** 20)];
    const signature = bbs.sign({ secretKey, publicKey, header, messages });
    const common = { publicKey, header, presentationHeader: header, disclosedIndexes: [2047] };
    const proof = bbs.prove({ ...common, signature, messages });
    expect(bbs.verifyProof({ ...common, proof, disclosedMessages: messages.slice(-1) })).toEqual(ACCEPTED);
  });
});

describe("as attestation", () => {
  let [issuer, verifier, publicKey] = [];

  async function startGroup() {
    [issuer, verifier] = [await Issuer.create({ seed: "issuer" }), await Verifier.create()];
    publicKey = issuer.generateKey();
    verifier.trust(publicKey);
  }

  async function hostOf(seed) {
    await startGroup();
    const host = await Host.create({ seed });
    host.trust(publicKey);
    host.generateKey();
    return host;
  }
  const respond = (host) => host.respond(issuer.request(host.startJoin()));

  test("a run's signature is the drafts' proof and pseudonym, on the nonce and the message", async () => {
    const [host, { pseudonyms }] = [await hostOf("alice"), await load()];
    issuer.admit(host.publicKey());
    expect(host.finishJoin(issuer.issue(respond(host))).accepted).toBe(true);
    for (const basename of ["shop", undefined]) {
      const nonce = verifier.challenge();
      const signature = host.sign(nonce, "m", basename);
      const [proof, pseudonym] = [signature.bytes.subarray(0, 336), fieldOf(signature, "pseudonym")];
      const [presentationHeader, context] = [join(nonce.bytes, text("m")), basename ?? fieldOf(signature, "context")];
      const shown = {
        publicKey: publicKey.bytes,
        proof,
        pseudonym,
        presentationHeader,
        context,
        signerMessageCount: 0,
      };
      expect(pseudonyms.verifyProof(shown)).toEqual(ACCEPTED);
      expect(verifier.verify(signature, "m", basename).bytes).toEqual(pseudonym);
    }
  });

  test("a random context cannot be named as a basename later", async () => {
    const host = await hostOf("carol");
    issuer.admit(host.publicKey());
    host.finishJoin(issuer.issue(respond(host)));
    const anonymous = host.sign(verifier.challenge(), "m");
    const context = fieldOf(anonymous, "context");
    expect(verifier.verify(anonymous.bytes.subarray(0, 384), "m", context)).toEqual(refusedBy("context"));
    expect(host.sign(verifier.challenge(), "m", context)).toEqual(refusedBy("context"));
  });

  test("a host joins only if it is admitted, on a fresh nonce, and gets the same credential again", async () => {
    const host = await hostOf("bob");
    expect(issuer.request(host.startJoin())).toEqual(refusedBy("admitted"));
    issuer.admit(host.publicKey());
    const response = respond(host);
    const credential = issuer.issue(response);
    expect(issuer.issue(response)).toEqual(refusedBy("pending-nonce"));
    issuer.request(host.startJoin());
    expect(issuer.issue(response)).toEqual(refusedBy("join-proof"));
    expect(issuer.issue(respond(host))).toEqual(credential);
    expect(host.finishJoin(withField(credential, "entropy", counting(32)))).toEqual(refusedBy("credential"));
  });

  test("a host that writes its own commitment cannot get a second pseudonym", async () => {
    await startGroup();
    const { pseudonyms } = await load();
    const [x, r] = [5n, 7n];
    const [X, R] = [x, r].map((k) => G1.BASE.multiply(k).toBytes());
    function ask() {
      const { commitment } = pseudonyms.commit();
      const signed = join(publicKey.bytes, X, R, issuer.request(X).bytes, commitment);
      const [[h]] = hash_to_field(signed, 1, {
        DST: "attestlab/bbs/join",
        p: ORDER,
        m: 1,
        k: 128,
        expand: "xmd",
        hash: sha256,
      });
      return issuer.issue(join(X, commitment, bigEndian(h, 32), bigEndian((r + h * x) % ORDER, 32)));
    }
    issuer.admit(X);
    expect([ask().accepted, ask()]).toEqual([true, refusedBy("one-credential-per-host")]);
  });
});
