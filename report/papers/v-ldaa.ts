// Lesaignoux and Carmona: V-LDAA, and V-LDAA against DAA_OPT.
import { formatBytes, formatMs } from "../../common/format.js";
import { plainFigure, rowOf, sizeOfMessages, strengthOf, timeOfWork } from "./counterparts.js";
import rows from "./published/v-ldaa.json" with { type: "json" };
import type { Claim, Counterpart, Evidence, Job, Paper, Published } from "./types.js";
import { formatFactor, isFaster, meanMs, verdictOf } from "./verdicts.js";

/** Each key is the start of a parameter set's description. */
const TARGETS = {
  "d=128": "v-ldaa/toy",
  "VLDAA-128": "v-ldaa/128",
  "VLDAA-256": "v-ldaa/256",
  BN_P256: "daa-opt/bn-p256",
  BN_P638: "daa-opt/bn-p638",
};

const PUBLISHED: Job = { target: TARGETS["VLDAA-128"] };
const SOUND: Job = { target: "v-ldaa/sound" };
const SMALL_CURVE: Job = { target: TARGETS.BN_P256 };
const LARGE_CURVE: Job = { target: TARGETS.BN_P638 };

const PACKED = "Ours is packed to the bit. The paper's figures probably measure a generic serialisation.";
const AUXILIARY_PRIMES = "Our products use transforms modulo auxiliary primes, which moves every share.";
const AS_SENT = "Ours is what the issuer sends. The quoted size fits what the host keeps.";
const SOFTWARE_TPM = "Our TPM is software on this machine, and theirs is a chip.";
const FORGEABLE =
  "With the printed bounds, anyone can forge a credential. That concerns the parameters, not the design.";

const REMARKS: Record<string, string> = {
  Join: "Ours includes the endorsement channel, and samples its perturbation in the FFT domain.",
  Create: "Ours includes the revocation signature, and the host's check of the certificate.",
  Verify: "Ours is of a certificate not seen before, and also checks the revocation signature.",
  Revoke: "The paper does not list the steps. Ours is an order with its confirmation, signed and not encrypted.",
};

/** The keys are the paper's words for our parts. Verify's products are in three parts. */
const SHARES: Record<string, RegExp> = {
  "error sampling": /^Error Sampling$/,
  "rejection sampling": /^Rejection Sampling$/,
  hashing: /^Hashing$/,
  multiplication: /Multiplication$/,
};

/** Gives the mean time of the matching parts, over all roles. */
function partsMs(evidence: Evidence, job: Job, phase: string, names: RegExp): number {
  const { results, target } = evidence.timed(job);
  const steps = results.results.flatMap((row) => (row.id === target.id && row.phase === phase ? row.steps : []));
  const matching = steps.filter(({ name }) => names.test(name));
  if (matching.length === 0) throw new Error(`${job.target} has no part ${names} in the phase "${phase}"`);
  return matching.reduce((total, { meanMs: ms }) => total + ms, 0);
}

function timeOfParts(job: Job, phase: string, names: RegExp): Counterpart {
  const figure = plainFigure(job.target, "ms", "measured", (evidence) => partsMs(evidence, job, phase, names));
  return { jobs: [job], figure };
}

function shareOfParts(job: Job, phase: string, names: RegExp): Counterpart {
  const percentOf = (evidence: Evidence): number =>
    100 * (partsMs(evidence, job, phase, names) / rowOf(evidence, job, phase).meanMs);
  return { jobs: [job], figure: plainFigure(job.target, "percent", "measured", percentOf), remark: AUXILIARY_PRIMES };
}

function daaOpt({ operation }: Published, target: string): Counterpart | undefined {
  if (operation === "credential size") return sizeOfMessages(target, ["credential"], AS_SENT);
  if (operation === "signature size") return sizeOfMessages(target, ["signature"], "Ours is with a basename.");
  if (operation === "Sign") return timeOfWork({ target }, { phase: "sign" }, SOFTWARE_TPM);
  return operation === "Verify" ? timeOfWork({ target }, { phase: "verify" }) : undefined;
}

const MESSAGES: Record<string, string[]> = {
  "credential size": ["credential"],
  "signature size": ["certificate", "signature"],
  "message signature size": ["signature"],
  "attestation signature size": ["certificate"],
};

function counterpart(row: Published): Counterpart | undefined {
  const { scheme, parameterSet, operation, platform } = row;
  const [, target] = Object.entries(TARGETS).find(([start]) => parameterSet.startsWith(start)) ?? [];
  if (target === undefined) return undefined;
  if (scheme !== "V-LDAA") return daaOpt(row, target);
  if (operation === "claimed security") return strengthOf(target, FORGEABLE);
  const messages = MESSAGES[operation];
  if (messages) {
    const extra = messages.includes("certificate") ? " Ours also has the pseudonym and the revocation signature." : "";
    return sizeOfMessages(target, messages, PACKED + extra);
  }
  const [name = "", share] = operation.split(", share of ");
  const phase = name.toLowerCase();
  if (share !== undefined) return SHARES[share] && shareOfParts({ target }, phase, SHARES[share]);
  const isEarlierWork = platform?.includes("Chen et al.") === true;
  if (isEarlierWork && name === "Create") return timeOfParts({ target }, phase, /^BlindSign/);
  if (isEarlierWork && name === "Verify") return timeOfParts({ target }, phase, /^BlindVerify/);
  return timeOfWork({ target }, { phase }, REMARKS[name]);
}

/** The published set meets the curve that the paper uses, and the two of about 128 bits meet each other. */
const PAIRS = [
  { lattice: PUBLISHED, curve: SMALL_CURVE },
  { lattice: SOUND, curve: LARGE_CURVE },
];
const PAIRED_JOBS = PAIRS.flatMap(({ lattice, curve }) => [lattice, curve]);

const isLarger: Claim = {
  claim: "V-LDAA's signatures are far larger than DAA_OPT's.",
  transcripts: PAIRED_JOBS.map(({ target }) => target),
  test(evidence) {
    const sizes = PAIRS.map(({ lattice, curve }) => {
      const bytes =
        evidence.messageBytes(lattice.target, "certificate") + evidence.messageBytes(lattice.target, "signature");
      const factor = bytes / evidence.messageBytes(curve.target, "signature");
      return { factor, text: `${lattice.target} takes ${formatBytes(bytes)}, ${formatFactor(factor)} ${curve.target}` };
    });
    return {
      verdict: verdictOf(sizes.map(({ factor }) => factor > 10)),
      evidence: `With its certificate, ${sizes.map(({ text }) => text).join(", and ")}.`,
    };
  },
};

/** The verdict is on the paper's own pair. */
function speedClaim(
  claim: string,
  phase: string,
  isLatticeFaster: boolean,
  caveat: (evidence: Evidence) => string,
): Claim {
  const scope = { phases: [phase] };
  return {
    claim,
    jobs: PAIRED_JOBS,
    test(evidence) {
      const time = (job: Job): string => `${job.target} ${formatMs(meanMs(evidence, job, scope))}`;
      const times = PAIRS.map(({ lattice, curve }) => `${time(lattice)} against ${time(curve)}`);
      const [first, second] = isLatticeFaster ? [PUBLISHED, SMALL_CURVE] : [SMALL_CURVE, PUBLISHED];
      return {
        verdict: verdictOf([isFaster(evidence, first, second, scope)]),
        evidence: `Here, in software and with a basename: ${times.join("; and at about 128 bits, ")}. ${caveat(evidence)}`,
      };
    },
  };
}

const phaseMs = (evidence: Evidence, phase: string): string =>
  formatMs(meanMs(evidence, PUBLISHED, { phases: [phase] }));

const joinIsSlowest: Claim = {
  claim: "Join is V-LDAA's slowest step, because of its Gaussian sampler.",
  jobs: [PUBLISHED],
  test(evidence) {
    const phases = ["join", "setup", "create", "sign", "verify", "revoke"];
    const [join, ...others] = phases.map((phase) => rowOf(evidence, PUBLISHED, phase).interval);
    const isAbove = others.map((other) => {
      if (!join || !other) return null;
      return join.lowMs > other.highMs || (join.highMs < other.lowMs ? false : null);
    });
    return {
      verdict: isAbove.includes(false) ? "does not hold" : verdictOf(isAbove),
      evidence: `On ${PUBLISHED.target}: ${phases.map((phase) => `${phase} ${phaseMs(evidence, phase)}`).join(", ")}. The cause is not tested.`,
    };
  },
};

export const vLdaaPaper: Paper = {
  id: "v-ldaa",
  title: "V-LDAA, and its comparison with DAA_OPT",
  citation: "Lesaignoux and Carmona (2024)",
  preface:
    "The paper's code is SageMath. The ECC-DAA of its Table 4 is DAA_OPT, which is reconstructed here. Its sets are " +
    "forgeable as published, so the conclusions also show v-ldaa/sound, whose strength is estimated, unreviewed.",
  tableTitles: { "Table 3": "V-LDAA's steps", "Table 4": "V-LDAA against DAA_OPT", text: "figures in the text" },
  rows,
  seconds: 3,
  counterpart,
  claims: [
    isLarger,
    speedClaim("V-LDAA signs faster than DAA_OPT.", "sign", true, (evidence) => {
      return `That leaves out Create, which takes ${phaseMs(evidence, "create")} on ${PUBLISHED.target} for each basename.`;
    }),
    speedClaim("V-LDAA verifies more slowly than DAA_OPT.", "verify", false, (evidence) => {
      return `Under a cached certificate, ${PUBLISHED.target} takes ${phaseMs(evidence, "verify-cached")}.`;
    }),
    joinIsSlowest,
  ],
};
