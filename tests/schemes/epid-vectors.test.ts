// What Intel's SDK made, through the functions of `load`.
import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { load } from "attestlab/epid";
import { describe, expect, test } from "vitest";
import { BUILDS, onCore } from "../support/builds.ts";
import { bigEndian, flipBit, fromHex, hex, join } from "../support/bytes.ts";
import { EPID_G2 } from "../support/epid-parties.ts";
import { hasOutsideVectors, readOutside, readOutsideBytes } from "../support/outside-vectors.ts";

const HASHES = ["sha256", "sha384", "sha512", "sha512_256"];
const VERDICTS = { valid: undefined, "revoked by privRl": "rogue", "revoked by sigRl": "revoked-signature" };

const read = (name) => JSON.parse(readOutside(`epid/${name}.json`));
const file = (...path) => new Uint8Array(readOutsideBytes(["epid", ...path].join("/")));
const bytes = (digits) => (typeof digits === "string" ? fromHex(digits) : undefined);
const signedIn = (each) => ({
  signature: bytes(each.signature),
  message: bytes(each.message),
  basename: bytes(each.basename),
});

describe.runIf(hasOutsideVectors).each(BUILDS)("$label", (build) => {
  const loading = () => load("bn-p256", { simd: build.variant === "simd" });

  test("pairings and hashes to G1", () =>
    onCore("epid-bn-p256", build, (recorded) => {
      const [known, { P, Q, e }] = [read("known-answers"), read("pairing_BN_P256")];
      const numbers = (all) => join(...all.map((each) => bigEndian(BigInt(each), 32)));
      const { step } = recorded.player({ role: "library" });
      expect(step("pair", numbers([...P, ...Q])).bytes).toEqual(numbers(e));
      expect(hex(step("pair", join(numbers([1, 2]), EPID_G2)).bytes)).toBe(known.pairingOfGenerators);
      for (const { hash, message, point } of known.hashToG1) {
        const hashing = recorded.player({ role: "library", params: `hash=${HASHES.indexOf(hash)}` });
        expect(hex(hashing.step("hashToPoint", bytes(message)).bytes)).toBe(point);
      }
    }));

  test("the keys, requests and signatures of its unit tests, under all four hashes", async () => {
    const [epid, known] = [await loading(), read("known-answers")];
    const under = ({ hash }) => ({ groupKey: bytes(known.groupPublicKey), hash: hash.replace("_", "-") });
    for (const each of known.memberKeys) {
      expect(epid.checkMemberKey({ ...under(each), memberKey: bytes(each.key) })).toEqual({
        accepted: true,
        split: each.split,
      });
    }
    for (const each of known.joinRequests) {
      const joining = { ...under(each), request: bytes(each.request), nonce: bytes(each.nonce) };
      expect(epid.checkJoinRequest(joining), each.name).toEqual({ accepted: true, F: joining.request.subarray(0, 64) });
      expect(epid.issue({ ...joining, issuerKey: bytes(known.issuerPrivateKey) }).credential).toHaveLength(112);
      expect(epid.checkJoinRequest({ ...joining, nonce: flipBit(joining.nonce, 0) }).failedCheck).toBe("join-proof");
    }
    for (const each of known.signatures) {
      const lists = { revokedSignatures: bytes(each.sigRl), revokedKeys: bytes(each.privRl) };
      expect(epid.verify({ ...under(each), ...signedIn(each), ...lists }).failedCheck, each.name).toBe(
        VERDICTS[each.result],
      );
    }
    expect([known.memberKeys, known.joinRequests, known.signatures].map(({ length }) => length)).toEqual([6, 20, 43]);
  });

  test("its example signatures against its signed files, with and without the authority's key", async () => {
    const { verify } = await loading();
    for (const each of read("signatures")) {
      const top = each.folder.split("/")[0];
      const given = {
        ...signedIn(each),
        groupKey: file(each.folder, "pubkey.bin"),
        revokedKeys: file(each.folder, each.privRl),
        revokedSignatures: each.sigRl ? file(each.folder, each.sigRl) : undefined,
        revokedGroups: file(top, "grprl.bin"),
        revokedPseudonyms: file(each.folder, "verifierrl_empty.dat"),
      };
      for (const authority of [file(top, "cacert.bin"), undefined]) {
        expect(verify({ ...given, authority }).failedCheck).toBe(VERDICTS[each.result]);
        expect(verify({ ...given, authority, revokedKeys: flipBit(given.revokedKeys, 8 * 30) }).failedCheck).toBe(
          "authority",
        );
      }
    }
  });

  test.each(["data", "split_data"])("every member's key and every list of %s is read", async (top) => {
    const [epid, authority] = [await loading(), file(top, "cacert.bin")];
    for (const folder of [top, `${top}/groupa`, `${top}/groupb`]) {
      const group = { authority, groupKey: file(folder, "pubkey.bin") };
      for (const name of readdirSync(resolve(process.env.ATTESTLAB_VECTORS, "epid", folder))) {
        if (/member|mprivkey/.test(name)) {
          const memberKey = name.endsWith(".dat") ? file(folder, name) : file(folder, name, "mprivkey.dat");
          expect(epid.checkMemberKey({ ...group, memberKey }), name).toEqual({ accepted: true, split: top !== "data" });
        }
        const kind = { privrl: "revokedKeys", sigrl: "revokedSignatures", grprl: "revokedGroups" }[
          name.split(/[._]/)[0]
        ];
        if (!kind) continue;
        const verdict = epid.verify({
          ...group,
          [kind]: file(folder, name),
          signature: new Uint8Array(360),
          message: "",
        });
        expect(verdict.failedCheck, name).toBe("not-identity"); // so the list has passed
      }
    }
  });
});
