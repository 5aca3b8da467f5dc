// What holds alike for ECC-DAA, DAA_OPT and ECDAA: known answers, sizes, nonces and revocation lists.
import { bench, run } from "attestlab";
import { describe, expect, test } from "vitest";
import { resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { curveModel, knownRuns } from "../support/bn-model.ts";
import { BUILDS, LONG, onCore, RecordedCore } from "../support/builds.ts";
import { fieldOf, fromHex, hex, readVectors, withField } from "../support/bytes.ts";
import { daaParties, ecdaaParties, optParties } from "../support/daa-parties.ts";
import { caught, playOn } from "../support/play.ts";

const vectors = readVectors("daa-vectors");

describe.each([
  { scheme: "ecc-daa", inVectors: "ECC-DAA", parties: daaParties, runs: 1, staleNonce: "nonce" },
  { scheme: "daa-opt", inVectors: "DAA_OPT", parties: optParties, runs: 2, staleNonce: "signature-proof" },
  { scheme: "ecdaa", parties: ecdaaParties, staleNonce: "signature-proof" },
])("$scheme", ({ scheme, inVectors, parties, runs, staleNonce }) => {
  const choice = { set: "bn-p256" };
  const cases = resolveTarget(scheme).scheme.binding.sets.flatMap((set) => BUILDS.map((build) => ({ set, build })));

  test.each(inVectors ? cases.filter(({ set }) => set.startsWith("bn-")) : [])(
    "$set, $build.label: the known signatures verify, until their key is listed",
    ({ set, build }) =>
      onCore(`${scheme}-${set}`, build, (recorded) => {
        expect(knownRuns(inVectors, set)).toHaveLength(runs);
        for (const { issuer_key, rogue_entry, signatures } of knownRuns(inVectors, set)) {
          const { step } = recorded.player({ role: "verifier" });
          const verify = ({ signature, basename }) => {
            const inputs = [signature, vectors.nonce, vectors.message, basename].filter((input) => input !== null);
            return step("verifyWithNonce", ...inputs.map(fromHex));
          };
          expect(step("trust", fromHex(issuer_key)).accepted).toBe(true);
          expect(signatures.map((known) => hex(verify(known).bytes))).toEqual(
            signatures.map((known) => known.pseudonym),
          );
          if (rogue_entry === null) continue; // made with swtpm, which keeps its key
          step("revoke", curveModel(set).scalar(rogue_entry));
          expect(signatures.map((known) => verify(known).failedCheck)).toEqual(["rogue", "rogue"]);
        }
      }),
  );

  test("a signature cannot be replayed, and a bad one does not spend the nonce", async () => {
    const { verifier, member } = await parties(choice);
    const { signature } = (await member()).attest("m");
    expect(verifier.verify(signature, "other").accepted).toBe(false);
    expect(verifier.verify(signature, "m").accepted).toBe(true);
    expect(caught(() => verifier.verify(signature, "m")).code).toBe("OUT_OF_ORDER");
    verifier.challenge();
    expect(verifier.verify(signature, "m").failedCheck).toBe(staleNonce);
  });

  test("random entries fill the list up to its limit, and hide no listed key", async () => {
    const { verifier, member } = await parties(choice);
    const [rogue, honest] = [await member(), await member()];
    const emptyLength = verifier.save().length;
    verifier.revokeRandom(40);
    verifier.revoke(rogue.leak());
    verifier.revokeRandom(0);
    expect(verifier.save().length - emptyLength).toBe(41 * 32);
    for (const basename of ["shop", null]) {
      expect(verifier.verifyWithNonce(rogue.attest("m", basename), basename).failedCheck).toBe("rogue");
      expect(verifier.verifyWithNonce(honest.attest("m", basename), basename).accepted).toBe(true);
    }
    expect(caught(() => verifier.revokeRandom(1.5)).code).toBe("BAD_ARGUMENT");
    expect(caught(() => verifier.revokeRandom(100_000 - 40)).code).toBe("LIMIT");
    expect(verifier.revokeRandom(100_000 - 41).accepted).toBe(true);
  });

  // The schemes share this setting's code.
  test.runIf(LONG || scheme === "daa-opt")(
    "the setting revoked adds the list's cost to verify, and no phase to a report",
    async () => {
      const { results } = await bench(scheme, { revoked: [0, 5], seconds: 0.01 });
      const partsWith = (revoked) =>
        results
          .find((row) => row.settings.revoked === revoked && row.phase === "verify" && row.role === "verifier")
          .steps.map(({ name }) => name);
      expect([partsWith(0), partsWith(5)]).toEqual([["Verify"], ["Verify", "Rogue List"]]);
      expect(new Set(results.map(({ phase }) => phase))).toEqual(new Set(["setup", "join", "sign", "verify"]));
      expect((await run(scheme, { revoked: 5 })).accepted).toBe(true);
    },
  );
});

describe.each([
  { scheme: "ecc-daa", parties: daaParties, set: "bn-p256" },
  { scheme: "ecdaa", parties: ecdaaParties, set: "bn-p256" },
  { scheme: "ecdaa", parties: ecdaaParties, set: "bn-p638" },
  { scheme: "ecc-daa", parties: daaParties, set: "bls12-381" },
])("a batch of $scheme/$set", ({ scheme, parties, set }) => {
  const oneByOne = (verifier, signed, basename) =>
    signed.map((each) => {
      const { accepted, bytes, failedCheck } = verifier.verifyWithNonce(each, basename);
      return accepted ? { accepted, pseudonym: bytes.length > 0 ? bytes : null } : { accepted, failedCheck };
    });

  test.each(["shop", null])("under the basename %s, it names each bad signature", async (basename) => {
    const { verifier, member } = await parties({ set });
    const [honest, rogue] = [await member(), await member()];
    verifier.revoke(rogue.leak());
    const signed = Array.from({ length: 13 }, (_, at) => honest.attest(`message ${at}`, basename));
    signed[2].message = "another";
    signed[7] = rogue.attest("m", basename);
    signed[12].signature = signed[12].signature.bytes.slice(1);
    const verdicts = verifier.verifyBatch(signed, basename);
    expect(verdicts).toEqual(oneByOne(verifier, signed, basename));
    expect(verdicts.flatMap(({ accepted }, at) => (accepted ? [] : at))).toEqual([2, 7, 12]);
    expect(verifier.verifyBatch([], basename)).toEqual([]);
    expect(caught(() => verifier.verifyBatch([{ ...signed[0], nonce: [1] }])).code).toBe("BAD_ARGUMENT");
  });

  test("a lone attestation is no list, and a basename inside one is not passed over", async () => {
    const { verifier, member } = await parties({ set });
    const unnamed = (await member()).attest("m");
    expect(caught(() => verifier.verifyBatch(unnamed)).message).toContain("a list of attestations");
    const misplaced = { ...unnamed, basename: "shop" };
    for (const verify of [() => verifier.verifyWithNonce(misplaced), () => verifier.verifyBatch([misplaced])]) {
      expect(caught(verify).message).toContain("as the last argument");
    }
    expect(verifier.verifyWithNonce(misplaced, null).accepted).toBe(true);
  });

  // ECDAA's proof leaves R and T to the pairings. Swapped between two signatures, they have the same plain sum.
  test.runIf(scheme === "ecdaa").each([2, 9, ...(set === "bn-p256" ? [300] : [])])(
    "two errors that cancel are found among %i",
    async (count) => {
      const { verifier, member } = await parties({ set });
      const { attest } = await member();
      const signed = Array.from({ length: count }, () => attest("m"));
      const [first, last] = [signed[0].signature, signed.at(-1).signature];
      signed[0].signature = withField(first, "T", fieldOf(last, "T"));
      signed.at(-1).signature = withField(last, "T", fieldOf(first, "T"));
      const refusals = verifier
        .verifyBatch(signed)
        .flatMap(({ failedCheck }, at) => (failedCheck ? [[at, failedCheck]] : []));
      expect(refusals).toEqual([0, count - 1].map((at) => [at, "credential"]));
    },
  );
});

const ECC_DAA = {
  "public-key": [352, 880, "X Y h sx sy"],
  "endorsement-key": [33, 81, "EK"],
  "join-request": [113, 161, "V body tag nI"],
  "join-response": [145, 289, "Q v w γ nI"],
  signature: [326, 710, "R S T W J K h s nV nT"],
};

const DAA_OPT = {
  "public-key": [192, 480, "W h s"],
  "tpm-key": [33, 81, "tpk"],
  "join-request": [32, 32, "nI"],
  "join-response": [258, 642, "tpk C ct st nT ch sh su"],
  credential: [97, 241, "A x u″"],
};

const ECDAA = {
  "public-key": [354, 882, "X Y h sx sy"],
  "join-response": [161, 321, "Q c s k"],
  credential: [324, 484, "A B C D c s"],
};

describe.each(["bn-p256", "bn-p638"])("the sizes and fields of the specification on %s", (set) => {
  test.each([
    ["ecc-daa", "", {}, { ...ECC_DAA, credential: [99, 243, "A B C"], "sign-command": [98, 242, "c J S"] }],
    [
      "ecc-daa",
      "+hardened",
      {},
      { ...ECC_DAA, credential: [196, 484, "A B C D h z"], "sign-command": [64, 160, "c l"] },
    ],
    ["daa-opt", "", {}, { ...DAA_OPT, signature: [707, 1763, "T1 T2 Y′ K c s sx su s2 s3 nT"] }],
    ["daa-opt", "", { basename: null }, { signature: [389, 965, "T1 T2 Y′ B K c s sx su s2 s3 nT"] }],
    ["ecdaa", "", {}, { ...ECDAA, signature: [421, 645, "c s R S T W k K"] }],
    ["ecdaa", "", { basename: null }, { signature: [356, 564, "c s R S T W k"] }],
  ])("%s%s %j", async (scheme, profile, inputs, layouts) => {
    const { messages } = await playOn(
      await RecordedCore.open(`${scheme}-${set}`),
      resolveTarget(`${scheme}/${set}${profile}`),
      inputs,
    );
    for (const [name, [small, large, fieldNames]] of Object.entries(layouts)) {
      const { size, fields } = messages.find((message) => message.name === name);
      expect([size, fields.map((field) => field.name).join(" ")], name).toEqual([
        set === "bn-p638" ? large : small,
        fieldNames,
      ]);
    }
  });
});
