// ECDAA's steps with secrets that no default run takes: quotes, certifications, long messages, and the issuer of `load`.
import { counting, fromHex, text } from "../../support/bytes.ts";
import { afterRun } from "./after-run.ts";

export async function furtherLivesOf(target) {
  const { states, sent, live, lives } = await afterRun(target);
  const [host, tpm] = [live("host", states.host), live("tpm", states.tpm)];
  const committed = (...start) => host.step("forwardCommitment", tpm.step("commit", host.step(...start)));
  for (const basename of [[text("shop")], []]) {
    host.step(
      "finishReport",
      tpm.step("quote", committed("startQuote", counting(32), text("m"), fromHex("810000"), ...basename)),
    );
  }
  committed("startCertify", counting(32), text("m"), fromHex("81000001"));
  tpm.step("hash", committed("startSign", counting(32), counting(2000)));
  live("issuer", states.issuer).step("requestEndorsed", sent("tpm-key"), counting(32));
  const bare = live("bare-issuer");
  bare.step("generateKey");
  live("bare-issuer", bare.save()).step("issue", sent("join-response"), sent("join-request"));
  return lives;
}
