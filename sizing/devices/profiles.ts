// Devices that cannot be emulated, in the form of a device profile.
import type { Cost, DeviceFile } from "./device.js";

/** The card's times are from Table 2. The set that the paper lacks counts its transforms, at the costs in Table 1. */
function latticeCosts([glp, bliss, doustiJalili]: [string, string, string]): Cost[] {
  return [
    { target: "glp/paper", phase: "identify", time: glp },
    { target: "bliss/paper", phase: "identify", time: bliss },
    { target: "dousti-jalili/paper", phase: "identify", time: doustiJalili },
    { target: "dousti-jalili/exact", phase: "identify", counts: { "fft-128": 20, "fft-512": 4 } },
  ];
}

const LATTICE_TABLES =
  "Tables 1 and 2 of Boorghany and Jalili (2014). Counting transforms alone gives their Dousti-Jalili times within 7%, " +
  "and is used for the set that they lack. Runs are taken to differ only in their attempts.";

export const PROFILES: Record<string, DeviceFile> = {
  "java-card": {
    title: "Feitian FT-Java/H10CR Java Card, by contact",
    source: LATTICE_TABLES,
    role: "card",
    ram: "3 KiB",
    steady: true,
    operations: { "fft-128": "570 ms", "fft-256": "1200 ms", "fft-512": "2610 ms" },
    costs: latticeCosts(["93 s", "42 s", "16 s"]),
  },
  "java-card-contactless": {
    title: "Feitian FT-Java/H10CR Java Card, contactless",
    source: LATTICE_TABLES,
    role: "card",
    ram: "3 KiB",
    steady: true,
    operations: { "fft-128": "730 ms", "fft-256": "1450 ms", "fft-512": "3375 ms" },
    costs: latticeCosts(["123 s", "55.5 s", "21 s"]),
  },
  xmega: {
    title: "ATxmega64A3 with its AES unit, running the lattice paper's code",
    source: `${LATTICE_TABLES} A transform modulo 257 takes "less than 2 ms" in their section 6.2.`,
    role: "card",
    clock: "32 MHz",
    ram: "4 KiB",
    steady: true,
    operations: { "fft-128": "2 ms", "fft-256": "38 ms", "fft-512": "86 ms" },
    costs: latticeCosts(["2.7 s", "604 ms", "206 ms"]),
  },
  "tpm-33mhz": {
    title: "A TPM as a simulated 33 MHz ARM7TDMI",
    source:
      "Table 1 of Chen, Page and Smart (2010), with each phase's steps added up. A point multiplication is their step " +
      '"TPM Open", and three of them give their "TPM Sign" within 1%. Runs are taken to be alike.',
    role: "tpm",
    clock: "33 MHz",
    curves: ["bn-cps", "bn-p256"],
    steady: true,
    operations: { "point-multiplication": "1.12 s" },
    costs: [
      { target: "rsa-daa/2048", phase: "join", time: "73.14 s" },
      { target: "rsa-daa/2048", phase: "sign", time: "33.54 s" },
      { target: "rsa-daa/2048", phase: "sign", time: "33.54 s", basename: false },
      { target: "ecc-daa/bn-cps", phase: "join", time: "3.89 s" },
      { target: "ecc-daa/bn-cps", phase: "sign", time: "3.34 s" },
      { target: "ecc-daa/bn-cps", phase: "sign", time: "3.34 s", basename: false },
    ],
  },
  tpm2: {
    title: "A hardware TPM 2.0",
    source:
      "A P-256 signature, which is one point multiplication, took 200 ms at the median and 600 ms at the 95th " +
      "percentile in a study by Chrome (second hand). That is taken to hold for BN_P256 too, and to be log-normal. " +
      "Chips differ widely: Yang et al. (2021) report 144 ms for a whole signature on an Infineon.",
    role: "tpm",
    commands: "tpm2",
    curves: ["bn-p256"],
    operations: { "point-multiplication": "200 ms" },
    p95: { "point-multiplication": "600 ms" },
  },
};
