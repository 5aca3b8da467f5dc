// V-LDAA's life cycle on every set: what is accepted, what is refused, linking and both kinds of revocation.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { Verifier } from "attestlab/v-ldaa";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { BUILDS, LONG, onCore, RecordedCore } from "../support/builds.ts";
import { flipBit, text } from "../support/bytes.ts";
import { caught } from "../support/play.ts";
import { field, fieldOf, withField } from "../support/v-ldaa-model.ts";
import {
  BASENAME,
  caster,
  Group,
  MESSAGE,
  ok,
  onModule,
  Platform,
  refused,
  SET_NAMES,
} from "../support/v-ldaa-parties.ts";

const OTHER_BASENAME = text("zone 8");

const SIZES = {
  toy: [432, 1329, 2080, 2336, 21050, 640, 1018],
  128: [832, 2529, 6912, 6944, 75786, 2848, 3434],
  256: [1792, 5409, 14976, 14880, 214090, 6176, 7466],
  sound: [43520, 261153, 126080, 111136, 1231434, 21536, 63018],
};

describe.each(SET_NAMES)("v-ldaa/%s", (set) => {
  let recorded, group, verifier, alice, bob;
  let first, second, bobs, elsewhere;

  beforeAll(async () => {
    // One instance has room for six roles of "sound".
    const cores = await Promise.all(Array.from({ length: set === "sound" ? 4 : 1 }, () => RecordedCore.open("v-ldaa")));
    let cast = 0;
    recorded = { cores, player: (setup) => cores[cast++ % cores.length].player(setup) };
    group = new Group(recorded, set);
    verifier = group.trusting("verifier");
    [alice, bob] = [group.member(), group.member()];
    [first, second] = [alice.signed(ok(alice.create())), alice.signed(ok(alice.create()))];
    bobs = bob.signed(ok(bob.create()));
    elsewhere = alice.signed(ok(alice.create(OTHER_BASENAME)));
  });

  afterAll(() => {
    if (LONG || set === "toy" || set === "128") recorded.cores.forEach((each) => each.expectNativeToAgree());
  });

  /** A role lives only as long as its test, since roles share an instance here. */
  function using(player, work) {
    work(player);
    player.stop();
  }

  test("the life cycle is accepted, with the stated sizes", () => {
    const [certificate, signature] = first;
    expect(ok(verifier.step("verify", ...first, BASENAME)).bytes).toEqual(fieldOf(certificate, "nym").bytes);
    const order = ok(group.issuer.step("order", certificate));
    const sent = [
      alice.endorsementKey,
      group.publicKey,
      alice.joinRequest,
      alice.credential,
      certificate,
      signature,
      order,
    ];
    expect(sent.map(({ bytes }) => bytes.length)).toEqual(SIZES[set]);
  });

  test("another message, basename or issuer is refused", () => {
    const [certificate, signature] = first;
    expect(verifier.step("verify", certificate, signature, text("road clear"), BASENAME)).toEqual(
      refused("message-signature"),
    );
    expect(verifier.step("verify", ...first, OTHER_BASENAME)).toEqual(refused("basename"));
    const relabelled = withField(certificate, "bsn", field(OTHER_BASENAME));
    expect(verifier.step("verify", relabelled, signature, MESSAGE, OTHER_BASENAME)).toEqual(
      refused("revocation-signature"),
    );
    expect(verifier.step("verify", second[0], signature, MESSAGE, BASENAME)).toEqual(refused("message-signature"));

    const strangers = new Group(recorded, set, "strangers");
    strangers.issuer.stop();
    using(strangers.trusting("verifier"), (stranger) => {
      expect(stranger.step("verify", ...first, BASENAME)).toEqual(refused("revocation-signature"));
      expect(stranger.step("trust", group.publicKey)).toEqual(refused("pinned-key"));
    });
  });

  test("a borrowed certificate, a stolen host and a stolen TPM are each of no use", () => {
    expect(verifier.step("verify", ...bob.signed(first[0]), BASENAME)).toEqual(refused("message-signature"));
    using(group.cast("host", { state: alice.host.save() }), (stolenHost) => {
      expect(new Platform(bob.tpm, stolenHost).create()).toEqual(refused("tpm-share"));
    });

    // The thief's host has Alice's TPM and credential, and another e_H.
    const state = alice.host.save();
    const secretAt = 1 + group.publicKey.bytes.length;
    state.set(bob.host.save().subarray(secretAt, secretAt + 64), secretAt);
    const [{ core }] = recorded.cores;
    const slot = core.create({ role: "host", params: `set=${group.publicKey.bytes[0]}`, seed: new Uint8Array(32) });
    expect(caught(() => core.load(slot, state)).code).toBe("BAD_STATE");
    core.destroy(slot);
    using(group.trusting("host"), (thief) => {
      ok(thief.step("attach", alice.endorsementKey));
      thief.step("startJoin");
      ok(thief.step("forwardRequest", new Uint8Array(2 * alice.endorsementKey.bytes.length)));
      ok(thief.step("forwardResponse", alice.joinRequest));
      expect(thief.step("finishJoin", alice.credential)).toEqual(refused("credential-equation"));
    });
  });

  test("a refused Join leaves the issuer able to serve that TPM and the next", () => {
    const { issuer } = group;
    const carol = group.outsider();
    expect(issuer.step("request", carol.endorsementKey)).toEqual(refused("admitted"));
    expect(issuer.step("issue", alice.joinRequest)).toEqual(refused("pending-session"));
    expect(issuer.step("request", alice.endorsementKey)).toEqual(refused("one-credential-per-tpm"));

    ok(issuer.step("admit", carol.endorsementKey));
    const [abandoned, request] = [carol.request(issuer), carol.request(issuer)];
    expect(issuer.step("issue", flipBit(request.bytes, 300))).toEqual(refused("request-mac"));
    const sealed = ok(issuer.step("issue", request));
    expect(issuer.step("issue", abandoned)).toEqual(refused("one-credential-per-tpm"));
    expect(carol.tpm.step("open", flipBit(sealed.bytes, 0))).toEqual(refused("credential-mac"));
    // Her credential is late, so she asks again. That is refused, and must not cost her the only one she will get.
    expect(issuer.step("request", carol.host.step("startJoin"))).toEqual(refused("one-credential-per-tpm"));
    carol.accept(sealed);
    expect(fieldOf(carol.credential, "i").bytes).not.toEqual(fieldOf(alice.credential, "i").bytes);
    [carol.tpm, carol.host].forEach((player) => player.stop());
  });

  test("one member's certificates link under one basename, and no others do", () => {
    expect(first[0].bytes.subarray(-64)).not.toEqual(second[0].bytes.subarray(-64));
    expect([...ok(verifier.step("link", ...first, ...second, BASENAME)).bytes]).toEqual([1]);
    expect([...ok(verifier.step("link", ...first, ...bobs, BASENAME)).bytes]).toEqual([0]);
    expect(verifier.step("link", ...first, ...elsewhere, BASENAME)).toEqual(refused("basename"));
    const [here, there] = [first, elsewhere].map((signed) => ok(verifier.step("verify", ...signed)).bytes);
    expect(here.filter((byte, at) => byte === there[at]).length).toBeLessThan(here.length / 20);
  });

  test("the name that a host drew cannot be asked for again, which would link its certificate", () => {
    const drawn = ok(alice.host.step("startCreate")).bytes.subarray(4);
    expect([drawn.length, ...drawn.subarray(0, 8)]).toEqual([32, 0xff, ...text("random"), 0xff]);
    expect(caught(() => alice.host.step("startCreate", drawn)).code).toBe("BAD_ARGUMENT");
  });

  test("a leaked key is refused under every basename, also with its certificate cached", () => {
    using(group.trusting("verifier"), (careful) => {
      ok(careful.step("revokeRandom", Uint8Array.of(0, 0, 0, 5)));
      ok(careful.step("verify", ...first, BASENAME));
      ok(careful.step("revoke", alice.tpm.step("leakSecret")));
      expect(careful.step("verify", ...first, BASENAME)).toEqual(refused("rogue"));
      expect(careful.step("verify", ...elsewhere, OTHER_BASENAME)).toEqual(refused("rogue"));
      ok(careful.step("verify", ...bobs, BASENAME));
    });
  });

  test("an order stops the TPM that it names and no other, and a forged one erases nothing", () => {
    const { issuer } = group;
    const order = ok(issuer.step("order", first[0]));
    const forged = withField(ok(issuer.step("order", bobs[0])), "nym", fieldOf(order, "nym").bytes);
    const before = alice.tpm.save();
    expect(alice.tpm.step("obey", forged)).toEqual(refused("order-signature"));
    expect(verifier.step("listOrder", forged)).toEqual(refused("order-signature"));
    expect(Buffer.compare(alice.tpm.save(), before)).toBe(0);
    expect(bob.tpm.step("obey", order)).toMatchObject({ name: "not-named", bytes: new Uint8Array() });

    alice.signed(second[0]);
    const short = alice.host.step("shortSignature");
    ok(verifier.step("verify", ...second, BASENAME));
    ok(verifier.step("verifyCached", short, MESSAGE, BASENAME));
    ok(verifier.step("listOrder", order));
    expect(verifier.step("verify", ...second, BASENAME)).toEqual(refused("revoked-pseudonym"));
    expect(verifier.step("verifyCached", short, MESSAGE, BASENAME)).toEqual(refused("revoked-pseudonym"));
    ok(verifier.step("verify", ...bob.signed(bobs[0]), BASENAME));
    ok(verifier.step("verify", ...elsewhere, OTHER_BASENAME));

    const secret = alice.tpm.step("leakSecret").bytes;
    const confirmation = ok(alice.tpm.step("obey", order));
    ok(issuer.step("confirm", order, confirmation));
    expect(issuer.step("confirm", order, first[1])).toEqual(refused("confirmation"));
    expect(alice.tpm.step("sign", alice.host.step("startSign", MESSAGE))).toEqual(refused("not-erased"));
    expect([before, alice.tpm.save()].map((state) => Buffer.from(state).includes(secret))).toEqual([true, false]);
    using(group.cast("tpm", { state: alice.tpm.save() }), (restarted) => {
      expect(restarted.step("pseudonym", field(BASENAME))).toEqual(refused("not-erased"));
    });
  });
});

describe("certificates that an independent implementation made", () => {
  const read = (name) => readFileSync(fromRoot("tests/vectors", name));
  const vectors = [read("vectors-v-ldaa.json"), gunzipSync(read("vectors-v-ldaa-large.json.gz"))].flatMap(
    (file) => JSON.parse(file).vectors,
  );
  const cases = vectors.flatMap((vector) => BUILDS.map((build) => ({ vector, build })));

  test.each(cases)("$vector.parameter_set, $build.label", ({ vector, build }) =>
    onCore("v-ldaa", build, (recorded) => {
      const bytes = (name) => new Uint8Array(Buffer.from(vector[`${name}_base64`], "base64"));
      const cast = caster(recorded, vector.parameter_set.replace("VLDAA-", ""));
      const verifier = cast("verifier");
      const signed = ["certificate", "signature", "message", "basename"].map(bytes);
      ok(verifier.step("trust", bytes("issuer_public_key")));
      ok(verifier.step("verify", ...signed));
      ok(verifier.step("listOrder", bytes("revocation_order")));
      expect(verifier.step("verify", ...signed)).toEqual(refused("revoked-pseudonym"));

      // Checking a confirmation needs only the public half of an issuer's state.
      const template = cast("issuer");
      template.step("generateKey");
      const state = template.save();
      state.set(bytes("issuer_public_key"), 1);
      ok(cast("issuer", { state }).step("confirm", bytes("revocation_order"), bytes("revocation_confirmation")));
    }),
  );
});

test("a TPM can leave many issuers, and then join one and attest", () =>
  onModule("v-ldaa", (recorded) => {
    const [former, group] = ["former", "last"].map((label) => new Group(recorded, "toy", label));
    const platform = group.admitted();
    for (const { publicKey } of [...Array(20).fill(former), group]) {
      ok(platform.tpm.step("distrust"));
      ok(platform.tpm.step("trust", publicKey));
    }
    platform.accept(ok(group.issuer.step("issue", platform.request(group.issuer))));
    ok(group.trusting("verifier").step("verify", ...platform.signed(ok(platform.create()))));
  }));

describe("the verifier's cache", () => {
  test("holds 1,024 certificates, and forgets the oldest first", () =>
    onModule(
      "v-ldaa",
      async (recorded) => {
        const group = new Group(recorded, "toy");
        const [verifier, alice] = [group.trusting("verifier"), group.member()];
        const forger = caster(await RecordedCore.open("v-ldaa-classroom"), "toy")("forger"); // its certificates come quickest
        ok(forger.step("trust", group.publicKey));
        function showAnother() {
          const certificate = forger.step("certificate", text("linear"), BASENAME);
          ok(verifier.step("verify", certificate, forger.step("sign", certificate, MESSAGE), MESSAGE));
        }

        const signed = alice.signed(ok(alice.create()));
        const further = (to = verifier) =>
          to.step("verifyCached", alice.host.step("shortSignature"), MESSAGE, BASENAME);
        expect(further()).toEqual(refused("known-certificate"));
        ok(verifier.step("verify", ...signed));
        for (let count = 1; count < 1024; count++) showAnother();
        ok(further());
        const restarted = group.cast("verifier", { state: verifier.save() });
        ok(further(restarted));
        showAnother();
        expect(further()).toEqual(refused("known-certificate"));
        ok(verifier.step("verify", ...signed));
        ok(further());
      },
      { natively: false },
    ));

  test("a list is capped", async () => {
    const verifier = await Verifier.create({ set: "sound" });
    ok(verifier.revokeRandom(4200));
    expect(caught(() => verifier.revokeRandom(16_000)).code).toBe("LIMIT");
  });
});
