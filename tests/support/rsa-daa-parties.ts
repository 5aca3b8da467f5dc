// RSA-DAA's roles on a recorded core. Set-up is slow, so it is played once, and each test starts from its saved states.
import { FIXTURE_PRIMES } from "../../dist/schemes/rsa-daa/fixture.js";
import { RecordedCore } from "./builds.ts";
import { counting, text } from "./bytes.ts";
import { rsaDaaModel } from "./rsa-daa-model.ts";

export const ISSUER_NAME = text("issuer");

let rolesMade = 0;

/** Its steps are its methods. `save` gives its state. */
export function actor(recorded, role, state, coins) {
  const { step, save } = recorded.player({ role, state, coins, seed: counting(32, rolesMade++) });
  const call = (name, inputs) => step(name, ...inputs.filter((input) => input !== undefined));
  return new Proxy({ save }, { get: (own, name) => own[name] ?? ((...inputs) => call(name, inputs)) });
}

/** Plays Join as far as the host's response. */
export function respond({ tpm, host, issuer }, counter) {
  const request = host.forwardRequest(tpm.startJoin(host.startJoin(ISSUER_NAME, counter)));
  const challenge = issuer.request(host.endorsementKey(), request);
  if (!challenge.accepted) return { request, challenge };
  const response = host.forwardResponse(tpm.respond(host.forwardChallenge(challenge, tpm.commitJoin())));
  return { request, challenge, response };
}

export function sign({ tpm, host }, nonce, message, basename) {
  return host.finishSign(tpm.sign(host.forwardCommitment(tpm.commit(host.startSign(nonce, basename))), message));
}

export const TPM_SEED = counting(32, 200);

/** One issuer, and two platforms that have joined it. */
export async function prepareParties() {
  const recorded = await RecordedCore.open("rsa-daa");
  const [issuer, checker] = [actor(recorded, "issuer"), actor(recorded, "host")];
  const publicKey = issuer.generateKey(ISSUER_NAME, FIXTURE_PRIMES[2048]).bytes;
  const emptyIssuer = issuer.save();
  checker.trust(publicKey);
  const keyCheck = checker.checkKey(issuer.proveKey());

  const platforms = [TPM_SEED, undefined].map((coins) => {
    const [tpm, host] = [actor(recorded, "tpm", undefined, coins), actor(recorded, "host", checker.save())];
    host.attach(tpm.generateKey());
    issuer.admit(tpm.endorsementKey());
    const { request, response } = respond({ tpm, host, issuer });
    tpm.finishJoin(host.finishJoin(issuer.issue(response)));
    return { request, tpm: tpm.save(), host: host.save() };
  });

  async function open() {
    const own = await RecordedCore.open("rsa-daa");
    const platform = (index) => ({
      tpm: actor(own, "tpm", platforms[index].tpm),
      host: actor(own, "host", platforms[index].host),
    });
    const verifier = actor(own, "verifier");
    verifier.trust(publicKey);
    return {
      recorded: own,
      ...platform(0),
      other: () => platform(1),
      issuer: actor(own, "issuer", issuer.save()),
      verifier,
    };
  }
  return { publicKey, keyCheck, emptyIssuer, firstRequest: platforms[0].request, model: rsaDaaModel(publicKey), open };
}
