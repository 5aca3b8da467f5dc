// A verifier, as an HTTP server. Any number of them can share one sealing key and one database.
import { readFileSync } from "node:fs";
import { createVerifier, parsePcrValues } from "attestlab/service";
import { openDatabase } from "./database.mjs";
import { serve } from "./http.mjs";

const database = openDatabase("service.db");
const verifier = await createVerifier({
  issuerKey: readFileSync("issuer.pub"),
  sealingKey: readFileSync("sealing.key"),
  pcrs: parsePcrValues(readFileSync("good-boot.txt")),
  basename: "shop.example",
  nonces: database,
  isRevoked: database.isRevoked,
  onWarning() {}, // run.mjs has said it
});

serve(
  new Map([
    ["/challenge", async () => verifier.challenge()],
    ["/attest", (answer) => verifier.verifyQuote(answer)],
  ]),
);
