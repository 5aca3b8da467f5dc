// A dishonest host of ECDAA on bn-p256. It writes a quote's report itself, and has its TPM sign that as plain data.
import { createHash } from "node:crypto";
import { load } from "../../dist/schemes/ecdaa/roles.js";
import { maskOf } from "../../dist/schemes/shared/tpm2/pcrs.js";
import { hex, number, sized } from "../../dist/schemes/shared/tpm2/structures.js";
import { cutIntoFields } from "../../dist/workers/transcript.js";

const ORDER = 0xfffffffffffcf0cd46e5f25eee71a49e0cdc65fb1299921af62d536cd10b500dn;
const MARKER = hex("ff544347");

/** @type {(...parts: Uint8Array[]) => Buffer} */
const sha256 = (...parts) => createHash("sha256").update(Buffer.concat(parts)).digest();

/** @type {(outcome: any) => Record<string, Buffer>} */
const fieldsOf = (outcome) =>
  Object.fromEntries(cutIntoFields(outcome).map(({ name, bytes }) => [name, Buffer.from(bytes)]));

/** @type {(tag: string, code: number, ...parts: Uint8Array[]) => Buffer} */
const framed = (tag, code, ...parts) =>
  Buffer.concat([hex(tag), number(10 + Buffer.concat(parts).length, 4), number(code, 4), ...parts]);

/** @type {(point: Buffer) => Buffer} */
const coordinatesOf = (point) => Buffer.concat([point.subarray(4, 36), point.subarray(38)]);

/**
 * The host and the TPM are typed roles that have joined. With `isGuarded` the TPM gives no ticket, and will not sign.
 * @param {{ host: any, tpm: any, nonce: Uint8Array, basename: string, claimed: Record<number, string>, isGuarded: boolean }} given
 * @returns {Promise<{ accepted: true, quote: Uint8Array } | { accepted: false, failedCheck: string }>}
 */
export async function forgeQuote({ host, tpm, nonce, basename, claimed, isGuarded }) {
  const registers = Object.keys(claimed).map(Number);
  const digest = sha256(...Object.values(claimed).map(hex));
  const selection = Buffer.concat([hex("00000001 000b 03"), maskOf(registers)]);
  const attest = Buffer.concat([MARKER, hex("8018 0000 0000"), Buffer.alloc(25), selection, sized(digest)]);

  const asking = host.startQuote(nonce, "", registers, basename);
  const committed = await tpm.commit(asking);
  host.forwardCommitment(committed);
  // Any response makes the honest host show its blinded credential.
  const filler = Buffer.concat([
    sized(attest),
    hex("001a 000b"),
    sized(Buffer.alloc(32, 1)),
    sized(Buffer.alloc(32, 1)),
  ]);
  /** @type {any} */
  const [shown, asked, made] = [
    host.finishReport(framed("8002", 0, number(filler.length, 4), filler, hex("0000 01 0000"))),
    asking,
    committed,
  ].map(fieldsOf);
  const RSTW = Buffer.concat(["R", "S", "T", "W"].map((name) => shown[name].subarray(1)));
  const J = Buffer.concat([sha256(asked.s2.subarray(2)), asked.y2.subarray(2)]);
  const commitment = sha256(sha256(nonce), RSTW, J, ...[made.K, made.L, made.E].map(coordinatesOf));
  const q = isGuarded ? Buffer.concat([MARKER, commitment.subarray(0, 28)]) : commitment;

  /** @type {any} */
  const hashed = fieldsOf(await tpm.hash(framed("8001", 0x17d, sized(q, sha256(attest)), hex("000b 40000001"))));
  const parameters = [hashed.digest, hex("001a 000b"), made.counter, hashed.ticket];
  const signed = await tpm.sign(framed("8002", 0x15d, asked.handle, asked.session, ...parameters));
  if (!signed.accepted) return signed;
  /** @type {any} */
  const { nT, s } = fieldsOf(signed);
  const k = nT.subarray(2);
  const h = hex(
    (BigInt(`0x${sha256(k, hashed.digest.subarray(2)).toString("hex")}`) % ORDER).toString(16).padStart(64, "0"),
  );
  const parts = { attest, RSTW, h, s: s.subarray(2), k, K: coordinatesOf(made.K) };
  return { accepted: true, quote: (await load()).encodeReport(parts) };
}
