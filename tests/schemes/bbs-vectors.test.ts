// The vectors of the three BBS drafts and of RFC 9380's expand_message, through the functions of `load`.
import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { functionsOn } from "../../dist/schemes/bbs/library.js";
import { ORDER } from "../support/bls-model.ts";
import { BUILDS, RecordedCore } from "../support/builds.ts";
import { bigEndian, fromHex, hex, join, text, toNumber } from "../support/bytes.ts";
import { hasOutsideVectors, readOutside } from "../support/outside-vectors.ts";

const SUITES = {
  "bls12-381-sha-256": "BBS_BLS12381G1_XMD:SHA-256_SSWU_RO_",
  "bls12-381-shake-256": "BBS_BLS12381G1_XOF:SHAKE-256_SSWU_RO_",
};
const SEED = text("3.141592653589793238462643383279");

const read = (path) => JSON.parse(readOutside(path));
const bytes = (digits) => (digits === null || digits === undefined ? undefined : fromHex(digits));
const list = (all) => (all ?? []).map(fromHex);
const scalar = (digits, length = 32) => bigEndian(BigInt(`0x${digits}`), length);
const keysOf = ({ secretKey, publicKey }) => ({ secretKey: scalar(secretKey), publicKey: fromHex(publicKey) });
const indexesOf = (revealed) => Object.keys(revealed ?? {}).map(Number);

const cases = Object.keys(SUITES).flatMap((set) => BUILDS.map((build) => ({ set, build })));

describe.runIf(hasOutsideVectors).each(cases)("$set, $build.label", ({ set, build }) => {
  const params = `shake=${Number(set.includes("shake"))}`;
  const API = `${SUITES[set]}H2G_HM2S_`;

  /** Gives `work` a library whose randomness starts with the given coins, and the mocked coins of the drafts. */
  const withLibrary = (work) => async () => {
    const recorded = await RecordedCore.open("bbs-bls12-381", build);
    const { step } = recorded.player({ role: "library", params });
    const expand = (tag, message, length) => step("expand", tag, message, bigEndian(length, 4)).bytes;
    const drawing = (coins) => functionsOn(recorded.player({ role: "library", params, coins }).step, set);
    work({ bbs: functionsOn(step, set), drawing, expand, mocked: (tag, count) => expand(text(tag), SEED, 48 * count) });
  };

  function casesIn(draft, kind) {
    const folder = `${draft}/${set}/${kind}`;
    const names = readdirSync(resolve(process.env.ATTESTLAB_VECTORS, folder));
    expect(names.length).toBeGreaterThan(0);
    return names.map((name) => read(`${folder}/${name}`));
  }

  test(
    "expand_message",
    withLibrary(({ expand }) => {
      const files = set.includes("shake") ? ["xof_SHAKE256_36"] : ["xmd_SHA256_38", "xmd_SHA256_256"];
      for (const { DST, tests } of files.map((name) => read(`hash-to-curve/expand_message_${name}.json`))) {
        for (const each of tests) {
          expect(hex(expand(text(DST), text(each.msg), Number(each.len_in_bytes)))).toBe(each.uniform_bytes);
        }
      }
    }),
  );

  test(
    "keys, hashes to scalars and the mocked scalars",
    withLibrary(({ bbs, expand }) => {
      const reduced = (wide) => hex(bigEndian(toNumber(wide) % ORDER, 32));
      const { keyMaterial, keyInfo, keyDst, keyPair } = read(`bbs/${set}/keypair.json`);
      const from = { keyMaterial: bytes(keyMaterial), keyInfo: bytes(keyInfo), keyDst: bytes(keyDst) };
      expect(bbs.generateKey(from)).toEqual(keysOf(keyPair));
      const [one, many] = ["h2s", "MapMessageToScalarAsHash"].map((name) => read(`bbs/${set}/${name}.json`));
      for (const { dst, message, scalar: expected } of [one, ...many.cases.map((each) => ({ ...many, ...each }))]) {
        expect(reduced(expand(bytes(dst), bytes(message), 48))).toBe(expected);
      }
      const { dst, seed, count, mockedScalars } = read(`bbs/${set}/mockedRng.json`);
      const coins = expand(bytes(dst), bytes(seed), 48 * count);
      expect(mockedScalars.map((_, at) => reduced(coins.subarray(48 * at, 48 * (at + 1))))).toEqual(mockedScalars);
    }),
  );

  // No step gives generators out. With the blind 1 and other values 0, though, a commitment is Q2 itself.
  test(
    "the prover's generators, of which the signatures below check the signer's too",
    withLibrary(({ drawing }) => {
      const { Q1, MsgGenerators } = read(`bbs-pseudonyms/${set}/generators.json`).blindGenerators;
      for (const [at, expected] of [...MsgGenerators, Q1].entries()) {
        const coins = join(...[...MsgGenerators, Q1].map((_, place) => bigEndian(Number(place === at), 48)));
        const { commitment } = drawing(coins).pseudonyms.commit({ nymCount: MsgGenerators.length });
        expect(hex(commitment.subarray(0, 48))).toBe(expected);
      }
    }),
  );

  test(
    "signatures",
    withLibrary(({ bbs }) => {
      for (const each of casesIn("bbs", "signature")) {
        const { secretKey, publicKey } = keysOf(each.signerKeyPair);
        const signed = { publicKey, header: bytes(each.header), messages: list(each.messages) };
        expect(bbs.verify({ ...signed, signature: bytes(each.signature) }).accepted, each.caseName).toBe(
          each.result.valid,
        );
        if (each.result.valid) expect(hex(bbs.sign({ ...signed, secretKey }))).toBe(each.signature);
      }
    }),
  );

  const shownBy = (each) => ({
    publicKey: bytes(each.signerPublicKey),
    header: bytes(each.header),
    presentationHeader: bytes(each.presentationHeader),
  });

  test(
    "proofs",
    withLibrary(({ bbs, drawing, mocked }) => {
      for (const each of casesIn("bbs", "proof")) {
        const [messages, { disclosedIndexes }] = [list(each.messages), each];
        const shown = { ...shownBy(each), disclosedIndexes };
        const disclosedMessages = disclosedIndexes.map((at) => messages[at]);
        const verdict = bbs.verifyProof({ ...shown, proof: bytes(each.proof), disclosedMessages });
        expect(verdict.accepted, each.caseName).toBe(each.result.valid);
        if (!each.result.valid) continue;
        const coins = mocked(`${API}MOCK_RANDOM_SCALARS_DST_`, 5 + messages.length - disclosedIndexes.length);
        expect(hex(drawing(coins).prove({ ...shown, signature: bytes(each.signature), messages }))).toBe(each.proof);
      }
    }),
  );

  const heldBy = (each) => ({
    signature: bytes(each.signature),
    messages: list(each.messages),
    committedMessages: list(each.committedMessages),
    proverBlind: each.proverBlind ? scalar(each.proverBlind) : undefined,
  });

  const disclosedBy = (each) => ({
    ...shownBy(each),
    disclosedIndexes: indexesOf(each.revealedMessages),
    disclosedCommittedIndexes: indexesOf(each.revealedCommittedMessages),
  });

  const presentedBy = (each) => ({
    ...disclosedBy(each),
    proof: bytes(each.proof),
    signerMessageCount: each.L,
    disclosedMessages: list(Object.values(each.revealedMessages ?? {})),
    disclosedCommittedMessages: list(Object.values(each.revealedCommittedMessages ?? {})),
  });

  const proofCoins = (mocked, each) => mocked(each.mockRngParameters.proof.DST, 5 + (each.proof.length / 2 - 272) / 32);

  test(
    "blind issuance",
    withLibrary(({ bbs: { blind }, drawing, mocked }) => {
      for (const each of casesIn("bbs-blind", "commit")) {
        const committedMessages = list(each.committedMessages);
        const coins = mocked(each.mockRngParameters.commit.DST, committedMessages.length + 2);
        const expected = { commitment: bytes(each.commitmentWithProof), proverBlind: scalar(each.proverBlind) };
        expect(drawing(coins).blind.commit({ committedMessages })).toEqual(expected);
      }
      for (const each of casesIn("bbs-blind", "signature")) {
        const [keys, held, header] = [keysOf(each.signerKeyPair), heldBy(each), bytes(each.header)];
        const made = blind.sign({
          ...keys,
          header,
          messages: held.messages,
          commitment: bytes(each.commitmentWithProof),
        });
        expect(made).toEqual({ accepted: true, signature: held.signature });
        expect(blind.verify({ ...held, header, publicKey: keys.publicKey })).toEqual({ accepted: true });
      }
      const all = read("bbs-blind/messages.json");
      for (const each of casesIn("bbs-blind", "proof")) {
        expect(blind.verifyProof(presentedBy(each)), each.caseName).toEqual({ accepted: true });
        const held = heldBy({ ...all, ...each, ...(!each.commitmentWithProof && { committedMessages: [] }) });
        expect(hex(drawing(proofCoins(mocked, each)).blind.prove({ ...held, ...disclosedBy(each) }))).toBe(each.proof);
      }
    }),
  );

  test(
    "pseudonyms",
    withLibrary(({ bbs: { pseudonyms }, drawing, mocked }) => {
      const scalars = (all) => all.map((each) => scalar(each));
      for (const each of casesIn("bbs-pseudonyms", "nymCommit")) {
        const [committedMessages, nymCount] = [list(each.committedMessages), each.proverNyms.length];
        const masks = mocked(each.mockRngParameters.commit.DST, committedMessages.length + nymCount + 2);
        const coins = join(...each.proverNyms.map((nym) => scalar(nym, 48)), masks);
        expect(drawing(coins).pseudonyms.commit({ committedMessages, nymCount })).toEqual({
          commitment: bytes(each.commitmentWithProof),
          proverBlind: scalar(each.proverBlind),
          proverNyms: scalars(each.proverNyms),
        });
      }
      for (const each of casesIn("bbs-pseudonyms", "nymSignature")) {
        const [keys, held, header] = [keysOf(each.signerKeyPair), heldBy(each), bytes(each.header)];
        const [entropy, proverNyms] = [scalar(each.signer_nym_entropy), scalars(each.proverNyms)];
        const asked = { commitment: bytes(each.commitmentWithProof), nymCount: proverNyms.length };
        const signer = drawing(scalar(each.signer_nym_entropy, 48)).pseudonyms;
        const made = signer.sign({ ...keys, ...asked, header, messages: held.messages });
        expect(made).toEqual({ accepted: true, signature: held.signature, entropy });
        const verdict = pseudonyms.verify({ ...held, header, publicKey: keys.publicKey, proverNyms, entropy });
        expect(verdict).toEqual({ accepted: true, nymSecrets: scalars(each.nym_secrets) });
      }
      for (const each of casesIn("bbs-pseudonyms", "nymProof")) {
        const [context, pseudonym, nymSecrets] = [
          bytes(each.context_id),
          bytes(each.pseudonym),
          scalars(each.nym_secrets),
        ];
        const presented = { ...presentedBy(each), context, pseudonym, nymCount: nymSecrets.length };
        expect(pseudonyms.verifyProof(presented), each.caseName).toEqual({ accepted: true });
        const prover = drawing(proofCoins(mocked, each)).pseudonyms;
        const made = prover.prove({ ...heldBy(each), ...disclosedBy(each), context, nymSecrets });
        expect(made).toEqual({ proof: presented.proof, pseudonym });
      }
    }),
  );
});
