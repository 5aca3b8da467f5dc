// The issuer, as an HTTP server. It reads its files from the current folder.
import { readFileSync } from "node:fs";
import { createIssuer } from "attestlab/service";
import { openDatabase } from "./database.mjs";
import { serve } from "./http.mjs";

const issuer = await createIssuer({
  secretKey: readFileSync("issuer.key"),
  sealingKey: readFileSync("sealing.key"),
  roots: readFileSync("roots.pem"),
  members: openDatabase("service.db"),
  onWarning() {}, // run.mjs has said it
});

serve(
  new Map(
    Object.entries({
      async "/join/start"(offer) {
        const result = issuer.challenge(offer);
        return result.accepted ? result.challenge : result;
      },
      async "/join/finish"(answer) {
        const result = await issuer.issue(answer);
        return result.accepted ? result.credential : result;
      },
    }),
  ),
);
