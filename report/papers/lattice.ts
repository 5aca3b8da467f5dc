// Boorghany and Jalili: GLP, BLISS and Dousti–Jalili on a Java Card and on an AVR.
import { NORMAL_95 } from "../../bench/results/statistics.js";
import { formatMs } from "../../common/format.js";
import { cyclesToMs, totalCycles, type ChipFigures } from "../../workers/chips/specification.js";
import { inOurUnits } from "./cells.js";
import { estimatedBits, plainFigure, rowOf, strengthOf, timeOfWork } from "./counterparts.js";
import rows from "./published/lattice.json" with { type: "json" };
import type { Absence, Claim, Counterpart, Evidence, OurFigure, Paper, Published } from "./types.js";
import {
  formatFactor,
  isFaster,
  meanMs,
  measuredOrder,
  publishedOrder,
  testOrder,
  verdictOf,
  type Ranked,
} from "./verdicts.js";

const CARDS: Record<string, string> = {
  GLP: "glp/paper",
  BLISS: "bliss/paper",
  "Dousti-Jalili": "dousti-jalili/paper",
};

const RSA = { target: "primitive/rsa-3072-decrypt" };
const LP_LWE = { target: "primitive/lp-lwe-decrypt" };

const NO_JAVA_CARD = "A Java Card cannot be emulated, so ours is this machine's time for the same work.";
const CALL_INCLUDED = "It includes the call into WebAssembly, which is much of a time near 1 µs.";
const SHAKE_ON_AVR = "Ours includes SHAKE256 in software, where the paper draws random bits from its chip's AES unit.";
const FITTED = "The link's one constant was fitted to this table, so the agreement confirms only the sizes.";

/** Our cycles are scaled to the clock of the paper's chip. */
const XMEGA_CLOCK_HZ = 32e6;

/** Emulated means rest on one seeded run, and another seed moves them by less than this. */
const LEAST_EMULATED_FACTOR = 1.05;

export const isOnAvr = ({ platform }: Published): boolean => platform?.startsWith("AVR") === true;
export const linkOf = ({ platform }: Published): string =>
  platform?.endsWith("contactless") ? "contactless" : "contact";

function chipMs(evidence: Evidence, target: string): number {
  const { identify, run = identify } = evidence.emulated(target).phases;
  if (!run) throw new Error(`${target} does not fit on the emulated chip`);
  return cyclesToMs(totalCycles(run.mean), XMEGA_CLOCK_HZ);
}

function timeOnChip(target: string, remark?: string): Counterpart {
  const figure = plainFigure(target, "ms", "emulated", (evidence) => chipMs(evidence, target));
  return { emulations: [target], figure, remark };
}

function primitive(row: Published): Counterpart {
  const { scheme, operation, parameterSet } = row;
  const name = scheme === "FFT" ? `ntt-${/\d+/.exec(parameterSet)?.[0]}` : `lp-lwe-${operation}`;
  const target = `primitive/${name}`;
  const modulus = parameterSet === "n=128" ? "Ours is modulo 257, as the commitment needs it." : undefined;
  if (isOnAvr(row)) return timeOnChip(target, operation === "encrypt" ? SHAKE_ON_AVR : modulus);
  return timeOfWork({ target }, { phase: "run" }, [NO_JAVA_CARD, CALL_INCLUDED, modulus].filter(Boolean).join(" "));
}

function overallMs(evidence: Evidence, target: string, row: Published): number {
  const timeOfRole = (role: string): number => rowOf(evidence, { target }, "identify", role).meanMs;
  const cardMs = isOnAvr(row) ? chipMs(evidence, target) : timeOfRole("card");
  return cardMs + evidence.linkMs(target, linkOf(row)) + timeOfRole("reader");
}

function protocolTime(row: Published, target: string): Counterpart {
  const { operation, role } = row;
  const remark = isOnAvr(row) ? SHAKE_ON_AVR : NO_JAVA_CARD;
  if (role === "reader") return timeOfWork({ target }, { phase: "identify", role });
  if (role === "card" && isOnAvr(row)) return timeOnChip(target, remark);
  if (role === "card") return timeOfWork({ target }, { phase: "identify", role }, remark);
  if (operation === "communication") {
    const figure = plainFigure(target, "ms", "modelled", (evidence) => evidence.linkMs(target, linkOf(row)));
    return { traffic: [target], figure, remark: FITTED };
  }
  const origin = isOnAvr(row) ? "emulated, modelled" : "measured, modelled";
  const figure = plainFigure(target, "ms", origin, (evidence) => overallMs(evidence, target, row));
  return { jobs: [{ target }], emulations: [target], traffic: [target], figure, remark };
}

const EXPANDED = "Our card stores a seed, and expands its keys from it into RAM.";

const MEMORY: Record<string, { bytesOf: (figures: ChipFigures) => number | null; remark?: string }> = {
  RAM: {
    bytesOf: ({ ramBytes }) => ramBytes,
    remark: "Ours keeps keys and messages in RAM, of which its chip has 16 KiB.",
  },
  "EEPROM: lookup tables": { bytesOf: ({ flash }) => flash.lookupTableBytes },
  "EEPROM: system parameters": { bytesOf: ({ flash }) => flash.systemParameterBytes },
  "EEPROM: private key": { bytesOf: ({ flash }) => flash.privateKeyBytes, remark: EXPANDED },
  "EEPROM: public key": { bytesOf: ({ flash }) => flash.publicKeyBytes, remark: EXPANDED },
  "EEPROM: total": { bytesOf: ({ flash }) => flash.totalBytes, remark: "Ours is flash, and includes key generation." },
};

function memory({ operation, platform }: Published, target: string): Counterpart | Absence | undefined {
  if (!platform?.includes("AVR")) return { reason: "There is no Java Card program here whose size could be counted." };
  const kind = MEMORY[operation];
  if (!kind) return undefined;
  const figure = (evidence: Evidence): OurFigure => {
    const value = kind.bytesOf(evidence.emulated(target));
    if (value === null) throw new Error(`${target} does not start on the emulated chip`);
    return { target, value, unit: "bytes", origin: "emulated" };
  };
  return { emulations: [target], figure, remark: kind.remark };
}

function meanAttempts(target: string): Counterpart {
  const figure = (evidence: Evidence): OurFigure => {
    const { attempts, runs } = rowOf(evidence, { target }, "identify");
    const value = attempts?.mean ?? 1;
    const margin = NORMAL_95 * Math.sqrt((value * (value - 1)) / runs); // attempts are geometric
    const interval = { low: value - margin, high: value + margin };
    return { target, value, unit: "attempts", origin: "measured", interval };
  };
  return { jobs: [{ target }], figure };
}

function counterpart(row: Published): Counterpart | Absence | undefined {
  const { table, scheme, operation } = row;
  const card = CARDS[scheme];
  if (operation === "claimed security") return strengthOf(card ?? "dousti-jalili/paper");
  if (scheme === "FFT" || scheme === "LP-LWE") return primitive(row);
  if (scheme === "RSA") {
    return timeOfWork(RSA, { phase: "run" }, "Ours is this machine's time: RSA is not built for the emulated chip.");
  }
  if (scheme === "integer arithmetic")
    return { reason: "It times the compiler's own routines, and no part of a scheme." };
  if (card === undefined) return undefined;
  if (operation === "mean repetitions") return meanAttempts(card);
  return table === "Table 3" ? memory(row, card) : protocolTime(row, card);
}

type AvrEntry = Ranked & { target: string; row: Published };

function entriesOnAvr(operation: string): AvrEntry[] {
  const chosen = rows.filter((row) => row.table === "Table 2" && row.operation === operation && isOnAvr(row));
  return chosen.map((row) => {
    return { label: row.scheme, publishedMs: inOurUnits(row).value, target: CARDS[row.scheme] ?? "", row };
  });
}

function emulatedOrder(
  subject: string,
  operation: string,
  timeMs: (evidence: Evidence, entry: AvrEntry) => number,
): Claim {
  const entries = entriesOnAvr(operation);
  const targets = entries.map(({ target }) => target);
  return {
    claim: `${subject}, fastest first: ${publishedOrder(entries)}.`,
    jobs: targets.map((target) => ({ target })),
    emulations: targets,
    traffic: targets,
    test(evidence) {
      const timeOfEntry = (entry: AvrEntry): number => timeMs(evidence, entry);
      return testOrder(entries, timeOfEntry, (first, second) => {
        const factor = timeOfEntry(second) / timeOfEntry(first);
        return Math.max(factor, 1 / factor) < LEAST_EMULATED_FACTOR ? null : factor > 1;
      });
    },
  };
}

const RSA_3072_BITS = 128;

const beatsRsa: Claim = {
  claim: `LP-LWE decrypts much faster than RSA-3072, at the same ${RSA_3072_BITS} bits of security.`,
  jobs: [RSA, LP_LWE],
  test(evidence) {
    const scope = { phases: ["run"] };
    const [rsaMs, latticeMs] = [meanMs(evidence, RSA, scope), meanMs(evidence, LP_LWE, scope)];
    const bits = estimatedBits("dousti-jalili/paper");
    return {
      verdict: verdictOf([isFaster(evidence, LP_LWE, RSA, scope), bits >= RSA_3072_BITS]),
      evidence:
        `On this machine RSA takes ${formatMs(rsaMs)} and LP-LWE ${formatMs(latticeMs)}, ` +
        `${formatFactor(rsaMs / latticeMs)} less. Today's core-SVP estimate for that set of LP-LWE is ${bits} bits.`,
    };
  },
};

export const latticePaper: Paper = {
  id: "lattice",
  title: "Lattice-based identification on smart cards",
  citation: "Boorghany and Jalili (2014)",
  preface:
    "The paper's AVR is an ATxmega64A3 with an AES unit. Ours is an emulated ATmega1284P, whose cycles are scaled to " +
    "the same 32 MHz. Times are means over retries. The three sets are not equally strong, and none has 128 bits today.",
  tableTitles: {
    "Table 1": "building blocks",
    "Table 2": "protocols",
    "Table 3": "memory",
    text: "figures in the text",
  },
  rows,
  seconds: 0.5,
  counterpart,
  claims: [
    emulatedOrder("The cards on an AVR (emulated)", "processing", (evidence, { target }) => chipMs(evidence, target)),
    emulatedOrder("The same with reader and contact link (modelled)", "overall", (evidence, { target, row }) =>
      overallMs(evidence, target, row),
    ),
    measuredOrder(
      "The AVR's order of the cards, if carried over to this machine",
      entriesOnAvr("processing").map((entry) => ({ ...entry, job: { target: entry.target } })),
      { phases: ["identify"], role: "card" },
    ),
    beatsRsa,
  ],
};
