// The load of many senders that sign what they broadcast, on the channel that they share and on each receiver.
import { sum } from "simple-statistics";
import { refuseArgument } from "../../common/errors.js";
import { formatMs } from "../../common/format.js";
import { obstacleTo, ramNeeded } from "../devices/ability.js";
import type { Device } from "../devices/device.js";
import { SOFTWARE } from "../devices/presets.js";
import type { Origin } from "../devices/time.js";
import { FRAMINGS, linkEnds, linkUse, type LinkUse } from "../links/frames.js";
import type { Link } from "../links/link.js";
import { phasesOfUse, type FitMeasurement, type PhaseSample } from "./measurement.js";
import { meanOver, requirePositive, roleTime, verdictOf, type FitResult } from "./model.js";

export const MOST_SENDERS = 1_000_000;

const CERTIFICATE = "certificate";

/** In a scheme with certificates, this phase sends and checks a message under one that the verifier knows. */
const CACHED_PHASE = "verify-cached";

export const LOAD_NAMES = ["channel", "verifier", "signer"] as const;

export const VEHICLE_DEFAULTS = { messagesPerSecond: 10, certificateEveryMs: 1000, payloadBytes: 0 };

export interface VehicleQuestion {
  link: Link;
  /** The device plays each sender's TPM or card. The default is this machine. */
  device?: Device | undefined;
  senders: number;
  /** Each sender sends this many. */
  messagesPerSecond?: number | undefined;
  /** This interval matters to schemes that send a certificate apart from their signatures. */
  certificateEveryMs?: number | undefined;
  /** Each message carries this many bytes beside its signature. */
  payloadBytes?: number | undefined;
}

export interface Load {
  /** The load is the share of the time spent busy, where 1 is all of it. It is null if the device has no figure. */
  load: number | null;
  perMessageMs: number | null;
  perCertificateMs: number;
  origin: Origin | null;
}

type KnownLoad = Load & { load: number };

export interface VehicleResult extends Pick<
  FitResult,
  "target" | "settings" | "strength" | "implementation" | "ramBytes" | "verdict" | "reason"
> {
  signatureBytes: number;
  certificateBytes: number;
  /** All senders together offer this rate, with the frames' headers. */
  bitsPerSecond: number;
  channel: Load;
  /** The verifier is one core of this machine, which checks every message and every certificate. */
  verifier: Load;
  /** The signer is one sender, which makes its certificates beforehand. */
  signer: Load;
  dominant: (typeof LOAD_NAMES)[number];
  /**
   * The channel and the verifier can both bear this many senders. It is 0 if one sender cannot sign at the rate, and an
   * upper bound if the signer's load is unknown.
   */
  mostSenders: number;
}

export function checkVehicleQuestion(question: VehicleQuestion): Record<keyof typeof VEHICLE_DEFAULTS, number> {
  const {
    link,
    messagesPerSecond = VEHICLE_DEFAULTS.messagesPerSecond,
    certificateEveryMs = VEHICLE_DEFAULTS.certificateEveryMs,
    payloadBytes = VEHICLE_DEFAULTS.payloadBytes,
  } = question;
  requirePositive("senders", question.senders);
  requirePositive("messagesPerSecond", messagesPerSecond);
  requirePositive("certificateEveryMs", certificateEveryMs);
  if (payloadBytes !== 0) requirePositive("payloadBytes", payloadBytes);
  if (!FRAMINGS[link.framing].broadcasts) {
    refuseArgument(`Vehicles cannot share the link "${link.name}". Use 802.11p or a plain rate.`);
  }
  return { messagesPerSecond, certificateEveryMs, payloadBytes };
}

export function refuseInteractive(target: string, family: string): void {
  if (family === "identification") refuseArgument(`${target} is interactive, so it cannot sign a broadcast.`);
}

/** A broadcast has no round trips, and the signed message stands in for the verifier's nonce. */
export function modelVehicles(measurement: FitMeasurement, question: VehicleQuestion): VehicleResult {
  const { messagesPerSecond, certificateEveryMs, payloadBytes } = checkVehicleQuestion(question);
  const { senders, device = SOFTWARE } = question;
  const { target, settings, strength, implementation, family, roles, samples } = measurement;
  refuseInteractive(target, family);
  const link = { ...question.link, roundTripMs: 0 };
  const ends = linkEnds(link, roles);
  const { command: verifier, response: sender } = ends;
  const bytesIn = (phases: PhaseSample[], ofCertificates: boolean): number =>
    meanOver(phases, (messages) => {
      const sent = messages.filter(({ from, to }) => from === sender && to === verifier);
      return sum(sent.filter(({ name }) => (name === CERTIFICATE) === ofCertificates).map(({ size }) => size));
    });

  // Every message is signed and checked, whichever phases were measured for a budget.
  const everyday = phasesOfUse(target, samples);
  const use = samples.filter(({ name }) => everyday.includes(name));
  const cached = samples.filter(({ name }) => name === CACHED_PHASE);
  const everyMessage = cached.length > 0 ? cached : use;
  const signatureBytes = Math.round(bytesIn(everyMessage, false));
  const certificateBytes = Math.round(bytesIn(use, true));
  const perSecond = (message: number, certificate: number): number =>
    messagesPerSecond * message + (1000 / certificateEveryMs) * certificate;
  const loadOf = (count: number, perMessageMs: number, perCertificateMs: number, origin: Origin | null): KnownLoad => ({
    load: (count * perSecond(perMessageMs, perCertificateMs)) / 1000,
    perMessageMs,
    perCertificateMs,
    origin,
  });

  const onAir = (size: number): LinkUse => linkUse(link, [{ from: sender, to: verifier, size }], ends);
  const [message, certificate] = [onAir(signatureBytes + Math.ceil(payloadBytes)), onAir(certificateBytes)];
  const channel = loadOf(senders, message.ms, certificate.ms, "modelled");
  const checkingMs = (phases: PhaseSample[]): number => roleTime(measurement, phases, verifier, device).ms ?? 0;
  const messageMs = checkingMs(everyMessage);
  const checking = loadOf(senders, messageMs, Math.max(0, checkingMs(use) - messageMs), "measured");
  const signing = roles.filter((role) => role !== verifier).map((role) => roleTime(measurement, use, role, device));
  const obstacle = obstacleTo(device, measurement) ?? signing.find((role) => role.obstacle)?.obstacle;
  const signer = loadOf(1, sum(signing.map(({ ms }) => ms ?? 0)), 0, signing[0]?.origin ?? null);

  const loads = { channel: channel.load, verifier: checking.load, signer: signer.load };
  const highest = Math.max(...Object.values(loads));
  const canSign = signer.load <= 1 && (obstacle?.kind ?? "no figure") === "no figure";
  const overload =
    signer.load > 1
      ? `one sender needs ${formatMs(signer.perMessageMs ?? 0)} for a signature, and has ${formatMs(1000 / messagesPerSecond)}`
      : null;
  return {
    target,
    settings,
    strength,
    implementation,
    signatureBytes,
    certificateBytes,
    bitsPerSecond: senders * link.bitsPerByte * perSecond(message.lineBytes, certificate.lineBytes),
    channel,
    verifier: checking,
    signer: obstacle ? { load: null, perMessageMs: null, perCertificateMs: 0, origin: null } : signer,
    dominant: (["verifier", "signer"] as const).find((name) => loads[name] === highest) ?? "channel",
    mostSenders: canSign ? Math.floor(senders / Math.max(channel.load, checking.load)) : 0,
    ramBytes: ramNeeded(device, measurement),
    verdict: verdictOf(highest > 1, obstacle),
    reason: obstacle?.reason ?? overload,
  };
}
