// Joins the first time, and attests every time: node platform.mjs [ISSUER_PORT] [VERIFIER_PORT]
import { connect } from "node:net";
import { openStateFile, Party } from "attestlab/play";

const [issuerPort = 7002, verifierPort = 7003] = process.argv.slice(2).map(Number);
const platform = await Party.open("ecc-daa", { as: "tpm,host", state: await openStateFile("platform.state") });

try {
  if (!platform.completed.includes("join")) {
    const joined = await platform.play(connect(issuerPort, "127.0.0.1"));
    console.log(joined.accepted ? "Joined." : `Refused by the check "${joined.rejection.failedCheck}".`);
  }
  const inputs = { message: "boot log", basename: "shop.example" };
  const attested = await platform.play(connect(verifierPort, "127.0.0.1"), inputs);
  console.log(attested.accepted ? "Attested." : `Rejected by the check "${attested.rejection.failedCheck}".`);
} finally {
  await platform.close();
}
