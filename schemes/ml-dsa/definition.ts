import { messageSigning, nonceSigning, type SignerDescription } from "../shared/signer-schemes.js";
import { mlDsaGuide } from "./guide.js";
import { mlDsaNotes } from "./notes.js";
import { Card } from "./roles.js";
import { PUBLIC_KEY_BYTES } from "./sets.js";
import * as signing from "./signing.js";

const ML_DSA: SignerDescription = {
  assumption: "module-LWE, module-SIS",
  postQuantum: true,
  notes: mlDsaNotes,
  guide: mlDsaGuide,
  facts: ({ set }) => ({ publicKeyBytes: PUBLIC_KEY_BYTES[set] ?? 0 }),
};

export const mlDsa = nonceSigning(
  {
    binding: Card.binding,
    title: "ML-DSA",
    summary: "Today's post-quantum standard: a card signs the reader's nonce with ML-DSA (FIPS 204).",
  },
  ML_DSA,
);

export const mlDsaSig = messageSigning(
  {
    binding: signing.Card.binding,
    title: "ML-DSA signature",
    summary: "The lattice signature of FIPS 204, which descends from GLP. Post-quantum.",
  },
  ML_DSA,
);
