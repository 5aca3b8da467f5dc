// The platform: a TPM and its host, in the page.
import { Party } from "attestlab";

const button = document.querySelector("button");
const status = document.querySelector("[role=status]");
const platform = await Party.open("ecc-daa", { as: "tpm,host" });

/** @type {(phases: string, success: string) => Promise<void>} */
async function playWithServer(phases, success) {
  button.disabled = true;
  try {
    const { rejection } = await platform.play(new WebSocket(`ws://${location.host}`), { phases });
    status.textContent = rejection ? `Rejected by the check "${rejection.failedCheck}".` : success;
  } catch (error) {
    status.textContent = error.message;
  }
  button.disabled = false;
}

button.addEventListener("click", () => playWithServer("sign,verify", "The server accepted the attestation."));
await playWithServer("setup,join", "Joined.");
