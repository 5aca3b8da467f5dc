// Gives out credentials, and remembers to whom. Start it first: node issuer.mjs [PORT]
import { openStateFile, Party } from "attestlab/play";
import { serve } from "./serve.mjs";

const issuer = await Party.open("ecc-daa", { as: "issuer", state: await openStateFile("issuer.state") });

// A real issuer calls issuer.admit(key) for the endorsement keys that a chip's maker vouches for.
await serve(issuer, Number(process.argv[2] ?? 7002), { admitAnyone: true });
