// The device makes one request and ends: node device.mjs STEP TPM URL. What it receives goes to a file.
import { readFileSync, writeFileSync } from "node:fs";
import { openStateFile } from "attestlab/play";
import { withRealTpm } from "attestlab/real-tpm";
import { openDevice } from "attestlab/service";

const [step, where, url] = process.argv.slice(2);

/** Prints a verdict, and returns any other answer. @type {(path: string, body?: Uint8Array) => Promise<Uint8Array | undefined>} */
async function post(path, body) {
  const response = await fetch(url + path, { method: "POST", body });
  if (response.ok && path !== "/attest") return new Uint8Array(await response.arrayBuffer());
  console.log(await response.text());
}

/** @type {(name: string, bytes: Uint8Array | undefined) => void} */
const keep = (name, bytes) => bytes && writeFileSync(name, bytes);

// A state file is private to its owner on every system, and a crash never leaves half of one.
const store = await openStateFile("device.state");

await withRealTpm(where, async (tpm) => {
  const state = (await store.read()).get("device");
  const device = await openDevice({ tpm, issuerKey: readFileSync("issuer.pub"), state, onWarning() {} });
  if (step === "start-join") keep("challenge", await post("/join/start", await device.startJoin()));
  if (step === "finish-join") {
    const credential = await post("/join/finish", await device.answerJoin(readFileSync("challenge")));
    if (credential) await store.write(new Map([["device", await device.finishJoin(credential)]]), { erase: false });
  }
  if (step === "ask") keep("challenge", await post("/challenge"));
  // The device itself names the service and the registers, so that no service can link it or learn more.
  if (step === "attest") {
    await post("/attest", await device.quote(readFileSync("challenge"), { pcrs: [0, 7], basename: "shop.example" }));
  }
});
await store.close();
