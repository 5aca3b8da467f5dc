// An issuer and a verifier of EPID, with helpers that take platforms through it by the typed roles.
import { Host, Issuer, Tpm, Verifier } from "attestlab/epid";
import { curveModel, sha256 } from "./bn-model.ts";
import { fromHex, join, toNumber } from "./bytes.ts";

export const EPID_G2 = fromHex(
  "e20171c54aa3da0521670413743ccf22d25d52683d32470ef6021343bf282394592d1ef653a85a8046ccdc254fbb565643433bf6289653e27df7b212baa189be" +
    "ae60a4e751ffd350c621e703312826bd55e8b59a4d916838414db822dd2335ae1ab442f989afe5adf80274f87645e2532cdc61819093d6132c90fe8951b92421",
);

/** Makes Intel's plain request on BigInt, and gives the member's f with it. */
export function plainJoinRequest(groupKey, nonce) {
  const { P1, q, multiply, scalar } = curveModel("bn-p256");
  const whole = (point) => join(...point.map(scalar));
  const [f, r, h1] = [11n, 13n, [16, 48].map((at) => toNumber(groupKey.subarray(at, at + 32)))];
  const [F, R] = [f, r].map((k) => whole(multiply(k, h1)));
  const c = toNumber(sha256(scalar(q), whole(P1), EPID_G2, groupKey.subarray(16), F, R, nonce)) % q;
  return { request: join(F, scalar(c), scalar((r + c * f) % q)), f: scalar(f) };
}

/** In an issuer's saved state, its secret follows the group's key. */
export const gammaIn = (saved, groupKey) =>
  saved.subarray(Buffer.from(saved).indexOf(groupKey) + groupKey.length).slice(0, 32);

export async function epidParties(options = [], seed = "epid") {
  let made = 0;
  const create = (Role) => Role.create({ options, seed: `${seed} ${made++}`, onWarning() {} });
  const [issuer, verifier] = [await create(Issuer), await create(Verifier)];
  const publicKey = issuer.generateKey();
  const isSplit = options.includes("split");
  verifier.trust(publicKey);

  async function platform() {
    const [tpm, host] = [await create(Tpm), await create(Host)];
    const holder = isSplit ? host : tpm;
    holder.trust(publicKey);
    host.attach(tpm.generateKey());

    function drive(first, finish) {
      let next = first;
      while (next.name === "commit-command") {
        next = finish(tpm.sign(host.forwardDigest(tpm.hash(host.forwardCommitment(tpm.commit(next))))));
      }
      return next;
    }
    function respond() {
      const command = host.forwardRequest(issuer.request(host.startJoin()));
      return isSplit
        ? drive(command, (proof) => host.forwardResponse(proof))
        : host.forwardResponse(tpm.respond(command));
    }
    const keep = (credential) => (isSplit ? host.finishJoin(credential) : tpm.open(host.finishJoin(credential)));
    function sign(nonce, message, basename) {
      const command = host.startSign(nonce, message, basename);
      if (isSplit) return drive(command, (proof) => host.finishSign(proof));
      const signed = tpm.attest(command);
      return signed.accepted ? host.finishSign(signed) : signed;
    }
    function attest(message, basename) {
      const taken = holder.takeList(verifier.revokedSignatures());
      const nonce = verifier.challenge();
      return { signature: taken.accepted ? sign(nonce, message, basename) : taken, nonce, message };
    }
    return { tpm, host, holder, respond, keep, sign, attest };
  }

  async function member() {
    const joining = await platform();
    issuer.admit(joining.tpm.publicKey());
    joining.keep(issuer.issue(joining.respond()));
    return joining;
  }
  return { issuer, verifier, publicKey, platform, member };
}
