// What the guides of the attestation schemes say alike.
import { checked, type Equation, type RoleGuide } from "./guide.js";

export const ISSUER_ABOUT = "It certifies one key for each genuine TPM, and knows every member by name.";

export const VERIFIER_GUIDE: RoleGuide = {
  about: "It holds the issuer's public key and a list of leaked keys.",
  neverSees: "Which TPM signed, or its credential. A pseudonym repeats only under one basename.",
  values: {},
};

export const tpmGuide = (secret: string, values: RoleGuide["values"]): RoleGuide => ({
  about: `The small chip. It alone holds ${secret}, and talks only to its host.`,
  neverSees: "The issuer's secret key.",
  values,
});

export const hostGuide = (secret: string, values: RoleGuide["values"]): RoleGuide => ({
  about: "The computer around the TPM. It keeps the credential, and disguises it anew for each signature.",
  neverSees: `The TPM's ${secret}, so it cannot sign alone.`,
  values,
});

export const issuerGuide = (secret: string, values: RoleGuide["values"]): RoleGuide => ({
  about: ISSUER_ABOUT,
  neverSees: `The ${secret} that it certifies, or the values that disguise a credential.`,
  values,
});

export const keyProofChecks = (equation: string): Equation[] =>
  ["host", "verifier"].flatMap((role) => checked("public-key", role, { "key-proof": equation }));
