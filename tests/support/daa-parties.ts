import { Host, Issuer, Tpm, Verifier } from "attestlab/ecc-daa";

/** An issuer and a verifier, with helpers that take platforms through the protocol by the typed roles. */
export async function daaParties(choice) {
  let made = 0;
  const create = (Role) => Role.create({ ...choice, seed: `party ${made++}`, onWarning: () => {} });
  const [issuer, verifier] = [await create(Issuer), await create(Verifier)];
  const publicKey = issuer.generateKey();
  verifier.trust(publicKey);

  async function platform({ admit = true } = {}) {
    const [tpm, host] = [await create(Tpm), await create(Host)];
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
    return { tpm, host, respond, join, attest };
  }

  async function member() {
    const joining = await platform();
    return { ...joining, ...joining.join() };
  }

  return { issuer, verifier, publicKey, create, platform, member };
}
