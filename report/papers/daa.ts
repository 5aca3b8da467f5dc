// Chen, Page and Smart: ECC-DAA against RSA-DAA.
import { sum } from "simple-statistics";
import { formatBytes, formatMs, plural } from "../../common/format.js";
import { cyclesToMs, totalCycles, type PhaseCycles } from "../../workers/chips/specification.js";
import { estimatedBits, plainFigure, rowOf, strengthOf, timeOfWork } from "./counterparts.js";
import rows from "./published/daa.json" with { type: "json" };
import type { Claim, Counterpart, Evidence, Job, OurFigure, Paper, Published } from "./types.js";
import { formatFactor, isFaster, meanMs, verdictOf } from "./verdicts.js";

const RSA: Job = { target: "rsa-daa/2048" };
const ECC: Job = { target: "ecc-daa/bn-cps" };
const BATCHED: Job = { target: "primitive/credential-batched-bn-cps" };
const SEPARATE: Job = { target: "primitive/credential-separate-bn-cps" };

const ROGUES = 100;
const CLAIMED_BITS = 128;

/** Our TPM's cycles are scaled to the clock of the paper's. */
const ARM7_CLOCK_HZ = 33e6;

const SHARED_SQUARINGS = "Its powers share their squarings, which the paper's TPM does not do.";
const TABLES = "It takes powers from tables that were built in Setup or Join. The paper has none.";
const PAIRINGS = "Three optimal ate pairings with precomputed lines, where the paper has four plain ate pairings.";
const ADDED_CHECK = "It includes a check that the 2004 scheme lacks.";

/** These say where a step's work differs from the paper's, by the name of its part. */
const REMARKS: Record<string, string> = {
  "Join 2": SHARED_SQUARINGS,
  "Join 3": ADDED_CHECK,
  "Join 4.a": SHARED_SQUARINGS,
  "Join 4.g": ADDED_CHECK,
  "Join 6.c": ADDED_CHECK,
  "Sign 2.a": TABLES,
  "Sign 3.a.i": TABLES,
  "Sign 3.a.ii": TABLES,
  "Verify 1": TABLES,
  "Verify 4": `The mean over a list of ${ROGUES}, whose entries share one table of powers.`,
  "Start Sign": TABLES,
  "Host Verify": PAIRINGS,
  Verify: PAIRINGS,
};

function cyclesOnChip(evidence: Evidence, { target }: Job, phase: string): PhaseCycles {
  const cycles = evidence.emulated(target).phases[phase];
  if (!cycles) throw new Error(`the TPM of ${target} does not fit on the emulated chip`);
  return cycles;
}

function timeOnChip(job: Job, phase: string, part: string): Counterpart {
  const figure = plainFigure(job.target, "ms", "emulated", (evidence) => {
    const cycles = cyclesOnChip(evidence, job, phase).parts[part];
    if (cycles === undefined) throw new Error(`the TPM of ${job.target} has no part "${part}" in the phase "${phase}"`);
    return cyclesToMs(cycles, ARM7_CLOCK_HZ);
  });
  return { emulations: [job.target], figure, remark: REMARKS[part] };
}

/** An operation reads "Sign, step 1.a, no basename". */
function step({ scheme, operation, role }: Published): Counterpart | undefined {
  const [, phase, name, mode] = /^(Join|Sign|Verify), step ([^,]+)(?:, (.*))?$/.exec(operation) ?? [];
  if (phase === undefined || name === undefined) return undefined;
  const isRsa = scheme === "RSA-DAA";
  const part = isRsa ? `${phase} ${name}` : name;
  if (role === "TPM") return timeOnChip(isRsa ? RSA : ECC, phase.toLowerCase(), part);
  const isPerRogue = part === "Verify 4";
  const options = { ...(mode === "no basename" && { basename: null }), ...(isPerRogue && { revoked: ROGUES }) };
  const work = { phase: phase.toLowerCase(), role: role?.toLowerCase(), part, divisor: isPerRogue ? ROGUES : 1 };
  return timeOfWork({ ...(isRsa ? RSA : ECC), options }, work, REMARKS[part]);
}

function savingFromBatching(evidence: Evidence): OurFigure {
  const share = rowOf(evidence, BATCHED, "run").meanMs / rowOf(evidence, SEPARATE, "run").meanMs;
  return { target: BATCHED.target, value: 100 * (1 - share), unit: "percent", origin: "measured" };
}

function counterpart(row: Published): Counterpart | undefined {
  if (row.operation === "claimed security") return strengthOf(ECC.target);
  if (row.operation.startsWith("saving from batched")) return { jobs: [BATCHED, SEPARATE], figure: savingFromBatching };
  return step(row);
}

const DUTIES = [
  { label: "the TPM's Join", role: "tpm", phases: ["join"] },
  { label: "the TPM's Sign", role: "tpm", phases: ["sign"] },
  { label: "the host's Join", role: "host", phases: ["join"] },
  { label: "the host's Sign", role: "host", phases: ["sign"] },
  { label: "the issuer's Join", role: "issuer", phases: ["join"] },
  { label: "Verify", role: "verifier", phases: ["verify"] },
];

const isFasterForAll: Claim = {
  claim: "ECC-DAA is faster than RSA-DAA for every role, even for the verifier with its pairings.",
  jobs: [RSA, ECC],
  test(evidence) {
    const factors = DUTIES.map(({ label, ...scope }) => {
      return `${formatFactor(meanMs(evidence, RSA, scope) / meanMs(evidence, ECC, scope))} for ${label}`;
    });
    return {
      verdict: verdictOf(DUTIES.map(({ role, phases }) => isFaster(evidence, ECC, RSA, { role, phases }))),
      evidence: `RSA-DAA's time over ECC-DAA's is ${factors.join(", ")}.`,
    };
  },
};

const sparesTheTpm: Claim = {
  claim: "On a small processor, ECC-DAA's TPM joins and signs many times faster than RSA-DAA's.",
  emulations: [RSA.target, ECC.target],
  test(evidence) {
    const duties = ["join", "sign"].map((phase) => {
      const [rsa = 0, ecc = 0] = [RSA, ECC].map((job) => totalCycles(cyclesOnChip(evidence, job, phase).mean));
      const [rsaTime, eccTime] = [rsa, ecc].map(
        (cycles) => `${(cycles / 1e6).toFixed(1)} million cycles (${formatMs(cyclesToMs(cycles, ARM7_CLOCK_HZ))})`,
      );
      return { isFaster: rsa > 2 * ecc, text: `To ${phase}, RSA-DAA's takes ${rsaTime}, and ECC-DAA's ${eccTime}.` };
    });
    return {
      verdict: verdictOf(duties.map((duty) => duty.isFaster)),
      evidence: duties.map(({ text }) => text).join(" "),
    };
  },
};

const communicatesLess: Claim = {
  claim: "RSA-DAA's many steps suggest that it communicates more.",
  jobs: [RSA, ECC],
  test(evidence) {
    const compare = (label: string, phases: string[]): { isMore: boolean; text: string } => {
      const total = (job: Job, key: "sentBytes" | "passes"): number =>
        sum(phases.map((phase) => rowOf(evidence, job, phase)[key]));
      const describe = (job: Job): string =>
        `${formatBytes(total(job, "sentBytes"))} in ${plural(total(job, "passes"), "message")}`;
      const isMore = total(RSA, "sentBytes") > total(ECC, "sentBytes");
      return { isMore, text: `${label} takes ${describe(RSA)}, against ${describe(ECC)}.` };
    };
    const uses = [compare("Its Join", ["join"]), compare("An attestation", ["sign", "verify"])];
    return { verdict: verdictOf(uses.map(({ isMore }) => isMore)), evidence: uses.map(({ text }) => text).join(" ") };
  },
};

const isStronger: Claim = {
  claim: `ECC-DAA has ${CLAIMED_BITS} bits of security, more than RSA-DAA.`,
  test() {
    const [ecc, rsa] = [estimatedBits(ECC.target), estimatedBits(RSA.target)];
    return {
      verdict: verdictOf([ecc >= CLAIMED_BITS, ecc > rsa]),
      evidence: `Attacks found after the paper put its curve at about ${ecc} bits, and RSA-DAA has about ${rsa}.`,
    };
  },
};

export const daaPaper: Paper = {
  id: "daa",
  title: "ECC-DAA against RSA-DAA",
  citation: "Chen, Page and Smart (2010)",
  preface:
    "The paper simulates its TPM as a 33 MHz ARM7. Ours is an emulated Cortex-M0+ at the same clock, which has no long " +
    "product and works in constant time. The other roles are software on this machine. The paper leaves out drawing " +
    "random numbers, and here that is timed, with decoding and checking each message. RSA-DAA's step numbers are " +
    "reconstructed. A step with one figure is timed with a basename.",
  tableTitles: {
    "Table 1(a)": "RSA-DAA, Join",
    "Table 1(b)": "RSA-DAA, Sign and Verify",
    "Table 1(c)": "ECC-DAA, Join",
    "Table 1(d)": "ECC-DAA, Sign and Verify",
    text: "figures in the text",
  },
  rows,
  seconds: 4,
  counterpart,
  claims: [isFasterForAll, sparesTheTpm, communicatesLess, isStronger],
};
