// EPID's list of revoked signatures between parties, beyond the story in operator.test.ts.
import { expect, test } from "vitest";
import { meet, openParty } from "../support/sides.ts";

async function openAll(target, ...names) {
  const [issuer, ...others] = await Promise.all(["issuer", ...names].map((as) => openParty(target, as)));
  for (const party of others.filter(({ roles }) => roles.includes("verifier"))) await party.trust(issuer.exportKey());
  return [issuer, ...others];
}

test.each(["epid", "epid+split"])("%s: a platform with no store still remembers the newest version", async (target) => {
  const [issuer, informed, stale, platform] = await openAll(target, "verifier", "verifier", "tpm,host");
  await meet(issuer, platform);
  const [{ attestation }] = await meet(informed, platform);
  await issuer.revokeSigner(attestation);
  await informed.revoke(issuer.revocationList());
  const checks = [];
  for (const verifier of [informed, stale]) checks.push((await meet(verifier, platform))[1].rejection?.failedCheck);
  expect(checks).toEqual(["revoked-signature", "list-version"]);
});

test("a list that pardons one signer and revokes another counts as one addition", async () => {
  const [issuer, verifier, platform] = await openAll("epid", "verifier", "tpm,host");
  await meet(issuer, platform);
  const [[first], [second]] = [await meet(verifier, platform), await meet(verifier, platform)];
  await issuer.revokeSigner(first.attestation);
  await verifier.revoke(issuer.revocationList());
  await expect(issuer.remove(second.attestation)).rejects.toThrow("not on the list");
  await issuer.remove(first.attestation);
  await issuer.revokeSigner(second.attestation);
  const list = issuer.revocationList();
  expect(await verifier.revoke(list)).toEqual({ accepted: true, added: 1, listed: 1 });
  expect(await issuer.revoke({ ...list, entries: [{ ...list.entries[0], parts: ["00"] }] })).toMatchObject({
    accepted: false,
  });
});
