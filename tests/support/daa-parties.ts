import * as daaOpt from "attestlab/daa-opt";
import * as ecdaa from "attestlab/ecdaa";
import * as eccDaa from "attestlab/ecc-daa";

async function issuerAndVerifier({ Issuer, Verifier }, choice) {
  let made = 0;
  const create = (Role) => Role.create({ ...choice, seed: `party ${made++}`, onWarning: () => {} });
  const [issuer, verifier] = [await create(Issuer), await create(Verifier)];
  const publicKey = issuer.generateKey();
  verifier.trust(publicKey);
  return { issuer, verifier, publicKey, create };
}

function withMembers(parties, platform) {
  async function member() {
    const joining = await platform();
    return { ...joining, ...joining.join() };
  }
  return { ...parties, platform, member };
}

/** An issuer and a verifier of ECC-DAA, with helpers that take platforms through it by the typed roles. */
export async function daaParties(choice) {
  const parties = await issuerAndVerifier(eccDaa, choice);
  const { issuer, verifier, publicKey, create } = parties;

  async function platform({ admit = true } = {}) {
    const [tpm, host] = [await create(eccDaa.Tpm), await create(eccDaa.Host)];
    host.trust(publicKey);
    host.attach(tpm.generateKey());
    if (admit) issuer.admit(tpm.endorsementKey());

    const respond = (options) =>
      host.forwardResponse(tpm.respond(host.forwardRequest(issuer.request(host.startJoin()), options)));
    function join() {
      const credential = issuer.issue(respond());
      const D = tpm.open(host.forwardCredential(credential));
      return { credential, D, outcome: host.finishJoin(D) };
    }
    function attest(message, basename) {
      const nonce = verifier.challenge();
      return {
        signature: host.finishSign(tpm.sign(host.startSign(nonce, basename), message, basename)),
        nonce,
        message,
      };
    }
    return { tpm, host, respond, join, attest, leak: () => tpm.leakSecret() };
  }

  return withMembers(parties, platform);
}

/** The same for a scheme whose host writes TPM 2.0's commands. */
async function commandingParties(scheme, choice) {
  const parties = await issuerAndVerifier(scheme, choice);
  const { issuer, verifier, publicKey, create } = parties;

  async function platform({ admit = true } = {}) {
    const [host, tpm] = [await create(scheme.Host), await create(scheme.Tpm)];
    host.attach(tpm.generateKey());
    host.trust(publicKey);
    if (admit) issuer.admit(tpm.publicKey());

    const signCommand = (command, chip = tpm) =>
      host.forwardDigest(chip.hash(host.forwardCommitment(chip.commit(command))));
    const prove = (command, chip = tpm) => chip.sign(signCommand(command, chip));
    const respond = (chip) => host.forwardResponse(prove(host.forwardRequest(issuer.request(host.startJoin())), chip));
    const join = () => ({ outcome: host.finishJoin(issuer.issue(respond())) });
    function attest(message, basename, chip) {
      const nonce = verifier.challenge();
      return { signature: host.finishSign(prove(host.startSign(nonce, message, basename), chip)), nonce, message };
    }
    function quote(message, pcrs, basename) {
      const nonce = verifier.challenge();
      const command = host.forwardCommitment(tpm.commit(host.startQuote(nonce, message, pcrs, basename)));
      return { quote: host.finishReport(tpm.quote(command)), nonce, message };
    }
    const leak = () => host.leakSecret?.(tpm.leakSecret()) ?? tpm.leakSecret();
    return { tpm, host, signCommand, respond, join, attest, quote, leak };
  }

  return withMembers(parties, platform);
}

export const optParties = (choice) => commandingParties(daaOpt, choice);
export const ecdaaParties = (choice) => commandingParties(ecdaa, choice);
