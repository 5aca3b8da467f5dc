// What a prover made for one run is of no use in another.
import { describe, expect, test } from "vitest";
import { messagesIn, playAgainst, relayed } from "../support/relay.ts";
import {
  ACCEPTED,
  frame,
  helloOf,
  joinedParties,
  meet,
  mismatch,
  openParty,
  PREAMBLE,
  storeOver,
} from "../support/sides.ts";

const [ECC, VL] = ["ecc-daa/bn-p256", "v-ldaa/toy"];
const SHOP = { basename: "shop" };

/** Plays a run, and returns all that the prover sent. */
async function record(judge, prover, options = {}) {
  const heard = [];
  expect(await relayed(judge, prover, (bytes) => (heard.push(bytes), bytes), options)).toMatchObject(ACCEPTED);
  return heard;
}

describe("nothing of one verifier's run reaches another", () => {
  test.each([
    [VL, "sign,verify"],
    [VL, "verify-cached"],
    [ECC, "sign"],
    [ECC, "verify"],
  ])("%s: a platform does not follow a verifier that names %s", async (target, phases) => {
    const { platform, verifier } = await joinedParties(target);
    expect(await meet(verifier, platform, SHOP)).toMatchObject(ACCEPTED);
    expect(await meet(verifier, platform, { phases }, {})).toMatchObject(mismatch("phases"));
  });

  test.each([ECC, VL])("%s: a signature that was left for one verifier is not handed to another", async (target) => {
    const { issuer, platform, verifier } = await joinedParties(target);
    const other = await openParty(target, "verifier");
    await other.trust(issuer.exportKey());
    expect(await meet(verifier, platform, { phases: target === VL ? "create,sign" : "sign" })).toMatchObject(ACCEPTED);
    const hello = helloOf(target, ["verifier"], { runs: [["verify"]], nonce: "00".repeat(32) });
    const { result, frames } = await playAgainst(platform, [PREAMBLE, frame(1, hello)], { phases: "verify" });
    expect([result.code, messagesIn(frames)]).toEqual(["OUT_OF_ORDER", []]);
    expect(await meet(verifier, platform, { phases: "verify" })).toMatchObject(ACCEPTED);
  });

  test("a certificate is used again only under the basename that it was made for", async () => {
    const { platform, verifier } = await joinedParties(VL);
    const again = async (inputs) => (await meet(verifier, platform, inputs, { ...inputs, phases: "sign,verify" }))[1];
    await meet(verifier, platform, SHOP);
    expect(await again({ basename: "bank" })).toMatchObject({ code: "OUT_OF_ORDER" });
    expect(await again({})).toMatchObject({ code: "OUT_OF_ORDER" });
    expect(await again(SHOP)).toMatchObject({ accepted: true });
    await meet(verifier, platform);
    expect(await again({})).toMatchObject({ code: "OUT_OF_ORDER" });
  });
});

describe("a recorded run", () => {
  test("of V-LDAA is refused by the same verifier and by any other", async () => {
    const { issuer, platform, verifier } = await joinedParties(VL);
    const other = await openParty(VL, "verifier");
    await other.trust(issuer.exportKey());
    const recorded = await record(verifier, platform, SHOP);
    for (const judge of [verifier, other]) {
      expect((await playAgainst(judge, recorded, SHOP)).result.rejection.failedCheck).toBe("message-signature");
    }
  });

  test.each(["stern-sig/toy", "cve-sig/toy"])("of %s is refused", async (target) => {
    const reader = await openParty(target, "reader", undefined, { rounds: 80 });
    const recorded = await record(reader, await openParty(target, "card", undefined, { rounds: 80 }));
    expect((await playAgainst(reader, recorded)).result).toMatchObject({ rejection: { phase: "verify" } });
  });

  test.each([true, false])(
    "finds a verifier's unused nonce in its store only if that is locked: %s",
    async (locked) => {
      const state = storeOver(new Map(), { locked });
      const { platform, verifier } = await joinedParties(ECC, { verifier: { state } });
      await meet(verifier, platform, { phases: "sign" });
      const restarted = await openParty(ECC, "verifier", undefined, { state });
      const [result] = await meet(restarted, platform, { phases: "verify" });
      expect(result).toMatchObject(locked ? { accepted: true } : { code: "OUT_OF_ORDER" });
      expect([...state.entries].filter(([name, bytes]) => /^(seen|left)/.test(name) && bytes.length > 0)).toEqual([]);
    },
  );
});
