// Conformance: an altered message is refused by the very check that is there for it, and not merely by a later one.
// `npm run test:checks` shows which checks have no such test.
import { describe, expect, test } from "vitest";
import { SCHEMES } from "../../dist/schemes/catalog/list.js";
import { quickestSetOf, resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { castRoles } from "../../dist/workers/cast.js";
import { curveModel } from "../support/bn-model.ts";
import { moduleNameOf, RecordedCore } from "../support/builds.ts";
import { bigEndian, fieldOf, flipBit, join, withField } from "../support/bytes.ts";
import { playOn } from "../support/play.ts";

const changing = (field, change) => (message) => withField(message, field, change(fieldOf(message, field)));
const flipLast = (field) => changing(field, (bytes) => flipBit(bytes, 8 * bytes.length - 8));
const flipFirst = (field) => changing(field, (bytes) => flipBit(bytes, 0));
const filled = (field, byte, from = 0, to = undefined) => changing(field, (bytes) => bytes.fill(byte, from, to));

/** A TPM's header says the truth, and only its last field is a byte shorter than it claims. */
const cutUnderItsSize = (message) => withField(message, "size", bigEndian(message.bytes.length - 1, 4)).slice(0, -1);

/** With its own four bytes, this length comes to 0 in 32 bits, and the digest would then fill the message. */
const wrappingLength = () => join(Uint8Array.of(0xfc, 0xff, 0xff, 0xff), new Uint8Array(28));

/** A Join's commitment has no basename, and so no y either. */
function withAByteOfY(message) {
  const longer = withField(message, "size", bigEndian(message.bytes.length + 1, 4));
  return join(longer.subarray(0, -2), bigEndian(1, 2), Uint8Array.of(7));
}

const [, OUTSIDE_G2] = curveModel("bn-p256").badG2.find(([check]) => check === "subgroup");

const SIGNATURE_CASES = [["weight", "signature", flipFirst("t")]];

const ECDSA_CASES = [
  ["point-prefix", "public-key", filled("Q", 4, 0, 1)],
  ["coordinate-range", "public-key", filled("Q", 0xff, 1)],
  ["on-curve", "public-key", () => join(Uint8Array.of(2), bigEndian(1, 32))],
  ["scalar-range", "signature", filled("r", 0xff)],
  ["low-s", "signature", filled("s", 0xf0, 0, 1)],
  ["signature", "signature", flipLast("s")],
];

const ML_DSA_CASES = [
  ["hint-encoding", "signature", filled("h", 1, 79, 80)],
  ["response-bound", "signature", filled("z", 0, 0, 3)],
  ["signature", "signature", flipLast("c")],
];

const EPID_CASES = [
  ["length", "nonce", ({ bytes }) => join(bytes, Uint8Array.of(0))],
  ["length", "credential", ({ bytes }) => join(bytes, Uint8Array.of(0))],
  ["point-prefix", "join-response", filled("tpk", 4, 0, 1)],
  ["scalar-range", "signature", filled("sx", 0xff)],
  ["basename", "signature", (message) => withField(message, "B", fieldOf(message, "K"))],
];

const TPM_CASES = [
  ["tpm-format", "commit-command", flipLast("tag")],
  ["length", "commit-command", flipLast("size")],
  ["tpm-handle", "commit-command", flipLast("handle")],
  ["length", "commit-response", filled("parameterSize", 0xff)],
  ["coordinate-range", "commit-response", filled("E", 0xff, 4, 36)],
  ["on-curve", "commit-response", flipLast("E")],
  ["length", "hash-response", cutUnderItsSize],
  ["tpm-digest", "hash-response", flipLast("digest")],
  ["length", "sign-command", filled("digest", 31, 1, 2)],
];

/** For each target: the check, the first message of a name, and what happens to it. */
const CASES = {
  schnorr: [
    ["equation", "response", flipLast("s")],
    ["scalar-range", "response", filled("s", 0xff)],
    ["not-identity", "public-key", filled("X", 0)],
    ["point-prefix", "public-key", filled("X", 4, 0, 1)],
    ["coordinate-range", "public-key", filled("X", 0xff, 1)],
    ["on-curve", "public-key", () => join(Uint8Array.of(2), bigEndian(0, 32))],
  ],
  "ecc-daa/bn-p256": [
    ["length", "nonce", ({ bytes }) => join(bytes, Uint8Array.of(0))],
    ["key-proof", "public-key", flipLast("sx")],
    ["ecies-tag", "join-request", flipLast("body")],
    ["join-mac", "join-response", flipLast("γ")],
  ],
  "daa-opt/bn-p256": [["key-proof", "public-key", flipLast("s")], ...TPM_CASES],
  "ecdaa/bn-p256": [
    ...TPM_CASES,
    ["key-proof", "public-key", flipLast("sx")],
    ["point-prefix", "public-key", filled("Y", 3, 0, 1)],
    ["not-identity", "public-key", filled("X", 0, 1)],
    ["subgroup", "public-key", changing("X", (bytes) => join(bytes.subarray(0, 1), OUTSIDE_G2))],
    ["on-curve", "commit-command", flipLast("P1")],
    ["length", "commit-command", withAByteOfY],
    ["point-prefix", "join-response", filled("Q", 2, 0, 1)],
    ["coordinate-range", "join-response", filled("Q", 0xff, 1)],
    ["on-curve", "join-response", flipLast("Q")],
    ["join-proof", "join-response", flipLast("s")],
    ["credential-proof", "credential", flipLast("s")],
    ["credential", "credential", (message) => withField(message, "C", fieldOf(message, "A"))],
    ["signature-proof", "signature", flipLast("k")],
    ["credential", "signature", (message) => withField(message, "T", fieldOf(message, "R"))],
    ["scalar-range", "signature", filled("k", 0xff)],
    ["ticket", "sign-command", flipLast("ticket")],
    ["commit-counter", "sign-command", flipLast("counter")],
  ],
  epid: EPID_CASES,
  "epid+split": [
    ...EPID_CASES,
    ...TPM_CASES,
    ["group-id", "public-key", filled("gid", 1, 1, 2)],
    ["tpm-code", "commit-command", flipLast("code")],
    ["ticket", "sign-command", flipLast("ticket")],
    ["commit-counter", "sign-command", flipLast("counter")],
  ],
  bbs: [
    ["join-proof", "join-response", flipLast("s")],
    ["credential", "credential", flipLast("e")],
    ["signature-proof", "signature", flipLast("c")],
  ],
  "v-ldaa/toy": [
    ["set", "public-key", flipLast("set")],
    ["length", "pseudonym-command", filled("bsn", 0xff, 0, 4)],
    ["length", "sign-command", wrappingLength],
    ["order-signature", "order", flipLast("c")],
  ],
  ecdsa: ECDSA_CASES,
  "ecdsa-sig": ECDSA_CASES,
  "ml-dsa": ML_DSA_CASES,
  "ml-dsa-sig": ML_DSA_CASES,
  "cross/rsdp-128-balanced": [
    ["encoding", "public-key", filled("s", 0xff, 0, 1)],
    ["encoding", "signature", filled("y", 0xff, 0, 1)],
    ["encoding", "signature", changing("d", (bytes) => bytes.with(-1, bytes.at(-1) | 0x80))],
    ["unused-slots", "signature", flipLast("path")],
    ["unused-slots", "signature", flipLast("proof")],
    ["responses", "signature", flipFirst("path")],
    ["commitments", "signature", flipFirst("proof")],
  ],
  "stern-sig/toy": SIGNATURE_CASES,
  "veron-sig/toy": SIGNATURE_CASES,
  "veron-jkpt-sig/toy": SIGNATURE_CASES,
  "cve-sig/toy": [
    ["weight", "signature", flipFirst("support")],
    ["nonzero-values", "signature", filled("values", 0)],
  ],
};

describe.each(Object.entries(CASES))("%s", (name, cases) => {
  const target = resolveTarget(name);

  test.each(cases)("%s refuses an altered %s (%#)", async (check, altered, alter) => {
    let isDone = false;
    const tamper = (message) => {
      if (message.name !== altered || isDone) return undefined;
      isDone = true;
      return alter(message);
    };
    const { rejection } = await playOn(await RecordedCore.open(moduleNameOf(target)), target, { tamper });
    expect(rejection?.failedCheck).toBe(check);
  });
});

const withQuickKeys = SCHEMES.map((scheme) =>
  resolveTarget(`${scheme.binding.scheme}/${quickestSetOf(scheme)}`),
).filter(({ scheme }) => scheme.binding.scheme !== "rsa-daa");

test.each(withQuickKeys)("$name takes a public key only at its length, and then no other", async (target) => {
  const recorded = await RecordedCore.open(moduleNameOf(target));
  const player = (role, seed) => recorded.player(castRoles(target, seed, (setup) => setup)[role]);
  const [maker, taker] = target.scheme.family === "daa" ? ["issuer", "verifier"] : ["card", "reader"];
  const [key, another] = ["one", "another"].map((seed) => player(maker, seed).step("generateKey").bytes);
  const { step } = player(taker, "taker");
  const offered = [key.slice(0, -1), join(key, Uint8Array.of(0)), key, another, key];
  expect(offered.map((each) => step("trust", each).failedCheck)).toEqual([
    "length",
    "length",
    undefined,
    "pinned-key",
    undefined,
  ]);
});
