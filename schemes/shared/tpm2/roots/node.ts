// Checks a TPM's endorsement certificate against the certificates that the operator gave, and against no others.
import { createHash, X509Certificate, type KeyObject } from "node:crypto";
import { viewBytesOrText, type BytesOrText } from "../../../../common/bytes.js";
import { AttestlabError, refuseArgument } from "../../../../common/errors.js";
import { decodeText } from "../../../../common/user-file.js";
import type { Rejected } from "../../../../wasm/bindings/outcome.js";
import type { TpmCurve } from "../../definition.js";
import type { Certificates, Endorsed, EndorsementKeyKind, Roots } from "../endorsement.js";
import { daaPointOf, ENDORSEMENT_KINDS, splitSized } from "../structures.js";
import { coordinatesOf, wrapFor, type EndorsementKey } from "../wrapping.js";

const FOR_ENDORSEMENT_KEYS = "2.23.133.8.1";
const KIND_NAMES: Record<string, string> = { "rsa 2048": "rsa", "ec prime256v1": "p256", "ec secp384r1": "p384" };

const refused = (failedCheck: string): Rejected => ({ accepted: false, failedCheck });
const nameOf = ({ subject = "" }: Partial<X509Certificate>): string => `"${subject.replaceAll("\n", ", ")}"`;

export function certificatesIn(given: BytesOrText): X509Certificate[] {
  const bytes = viewBytesOrText(given, "A root");
  const text = decodeText(bytes);
  const blocks = text.split("-----BEGIN CERTIFICATE-----").slice(1);
  const encoded = blocks.map((block) => Buffer.from(block.split("-----END")[0] ?? "", "base64"));
  try {
    return (blocks.length > 0 ? encoded : [bytes]).map((der) => new X509Certificate(der));
  } catch (cause) {
    const reason = blocks.length > 0 ? "a certificate is damaged or cut short" : "that is no certificate in PEM or DER";
    throw new AttestlabError("BAD_ARGUMENT", `Cannot use the roots: ${reason}.`, { cause });
  }
}

const isSignedBy = (certificate: X509Certificate, authority: X509Certificate): boolean =>
  certificate.checkIssued(authority) && certificate.verify(authority.publicKey);

const isInForce = ({ validFrom, validTo }: X509Certificate): boolean =>
  Date.parse(validFrom) <= Date.now() && Date.now() <= Date.parse(validTo);

/** A root signs itself. `authorities` shrinks at each link, so certificates that sign each other end the search. */
function leadsToRoot(certificate: X509Certificate, authorities: X509Certificate[]): boolean {
  return authorities.some((authority) => {
    if (!isSignedBy(certificate, authority)) return false;
    const others = authorities.filter((each) => each !== authority);
    return isSignedBy(authority, authority) || leadsToRoot(authority, others);
  });
}

function parse(der: Uint8Array): { certificate: X509Certificate; publicKey: KeyObject } | undefined {
  try {
    const certificate = new X509Certificate(der);
    return { certificate, publicKey: certificate.publicKey };
  } catch {
    return undefined;
  }
}

function endorsementKeyOf(der: Uint8Array, authorities: X509Certificate[]): EndorsementKey | Rejected {
  const { certificate, publicKey } = parse(der) ?? {};
  if (!certificate || !publicKey) return refused("endorsement-certificate");
  if (!leadsToRoot(certificate, authorities.filter(isInForce))) return refused("endorsement-root");
  const { modulusLength, namedCurve = modulusLength } = publicKey.asymmetricKeyDetails ?? {};
  const kind = ENDORSEMENT_KINDS.find(
    ({ name }) => name === KIND_NAMES[`${publicKey.asymmetricKeyType} ${namedCurve}`],
  );
  // A maker's root may also certify keys that are in no TPM. Node's keyUsage is the extended one, if there is any.
  const isForTpm = !certificate.ca && certificate.keyUsage?.includes(FOR_ENDORSEMENT_KEYS);
  return kind && isForTpm && isInForce(certificate) ? { kind, publicKey } : refused("endorsement-usage");
}

function check(
  authorities: X509Certificate[],
  endorsement: Uint8Array,
  curve: TpmCurve,
  kind: EndorsementKeyKind,
): Endorsed | Rejected {
  const { strings: [der, area] = [], rest } = splitSized(endorsement, 2) ?? {};
  if (!der || !area || rest?.length !== 0) return refused("length");
  const key = endorsementKeyOf(der, authorities);
  if ("failedCheck" in key) return key;
  if (kind !== "any" && kind !== key.kind.name) return refused("endorsement-kind");
  const daaKey = daaPointOf(area, curve);
  if (!daaKey) return refused("key-template");
  const id = createHash("sha256")
    .update(Buffer.concat(coordinatesOf(key.publicKey)))
    .digest();
  return { accepted: true, id, daaKey, wrap: (value) => wrapFor(key, area, value) };
}

/** Takes the roots, and the intermediate certificates below them. One that could never count is an error. */
export function readRoots(given: Certificates): Roots {
  const isList = Array.isArray(given) && typeof given[0] !== "number";
  const found = ((isList ? given : [given]) as BytesOrText[]).flatMap(certificatesIn);
  const authorities = [...new Map(found.map((each) => [each.fingerprint256, each])).values()];
  if (authorities.length === 0) refuseArgument("Cannot use the roots: there is no certificate among them.");
  for (const authority of authorities) {
    if (!authority.ca) refuseArgument(`Cannot use the roots: ${nameOf(authority)} is no authority's certificate.`);
    if (!leadsToRoot(authority, authorities)) {
      const issuer = nameOf({ subject: authority.issuer });
      refuseArgument(`Cannot use the roots: ${nameOf(authority)} leads to no root. Give that of ${issuer} too.`);
    }
  }
  return { pem: authorities.join(""), check: (...given) => check(authorities, ...given) };
}
