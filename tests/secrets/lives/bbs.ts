// The functions of `load`, whose keys, signatures and hidden messages are secret inputs.
import { functionsOn } from "../../../dist/schemes/bbs/library.js";
import { counting } from "../../support/bytes.ts";
import { afterRun } from "./after-run.ts";

export async function furtherLivesOf(target) {
  const { live, lives } = await afterRun(target);
  const bbs = functionsOn(live("library").take, target.choice.set);
  const keys = bbs.generateKey({ keyMaterial: counting(32) });
  const signed = { publicKey: keys.publicKey, messages: ["a", "b"] };
  const held = { ...signed, signature: bbs.sign({ ...keys, ...signed }) };
  bbs.verify(held);
  bbs.prove({ ...held, disclosedIndexes: [1] });

  const committed = { committedMessages: ["c"] };
  const { commitment, proverBlind, proverNyms } = bbs.pseudonyms.commit({ ...committed, nymCount: 2 });
  const { signature, entropy } = bbs.pseudonyms.sign({ ...keys, ...signed, commitment, nymCount: 2 });
  const heldBlindly = { ...signed, ...committed, signature, proverBlind };
  const { nymSecrets } = bbs.pseudonyms.verify({ ...heldBlindly, proverNyms, entropy });
  bbs.pseudonyms.prove({ ...heldBlindly, nymSecrets, context: "shop" });
  return lives;
}
