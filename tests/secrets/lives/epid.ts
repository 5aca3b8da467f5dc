// The issuer's revocations, and the functions of `load` that take a secret key.
import { counting, join, text } from "../../support/bytes.ts";
import { gammaIn, plainJoinRequest } from "../../support/epid-parties.ts";
import { afterRun } from "./after-run.ts";

export async function furtherLivesOf(target) {
  const { states, sent, live, lives } = await afterRun(target);
  const issuer = live("issuer", states.issuer);
  issuer.step("revokeSigner", sent("signature"), sent("nonce"), text("attestlab"));
  issuer.step("pardonSigner", sent("signature"));
  if (target.choice.options.includes("split")) return lives;

  const [library, groupKey, nonce] = [live("library"), sent("public-key"), counting(32)];
  const { request, f } = plainJoinRequest(groupKey, nonce);
  library.step("trust", groupKey);
  const credential = library.step(
    "join",
    request,
    nonce,
    join(groupKey.subarray(0, 16), gammaIn(states.issuer, groupKey)),
  );
  library.step("checkMemberKey", join(credential, f));
  return lives;
}
