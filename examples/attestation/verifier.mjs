// Pins the issuer's key, and then checks attestations: node verifier.mjs [ISSUER_PORT] [PORT]
import { connect } from "node:net";
import { openStateFile, Party } from "attestlab/play";
import { serve } from "./serve.mjs";

const [issuerPort = 7002, port = 7003] = process.argv.slice(2).map(Number);
const verifier = await Party.open("ecc-daa", { as: "verifier", state: await openStateFile("verifier.state") });

if (verifier.keyId === null) await verifier.play(connect(issuerPort, "127.0.0.1"), { phases: "setup" });
await serve(verifier, port, { message: "boot log", basename: "shop.example" });
