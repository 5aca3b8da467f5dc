import { messageSigning, nonceSigning, type SignerDescription } from "../shared/signer-schemes.js";
import { ecdsaGuide } from "./guide.js";
import { ecdsaNotes } from "./notes.js";
import { Card } from "./roles.js";
import * as signing from "./signing.js";

const ECDSA: SignerDescription = {
  assumption: "discrete logarithm",
  postQuantum: false,
  notes: ecdsaNotes,
  guide: ecdsaGuide,
  facts: () => ({ publicKeyBytes: 33 }),
};

export const ecdsa = nonceSigning(
  {
    binding: Card.binding,
    title: "ECDSA",
    summary: "What a card or a TPM runs today: it signs the reader's nonce with ECDSA on P-256. Not post-quantum.",
  },
  ECDSA,
);

export const ecdsaSig = messageSigning(
  {
    binding: signing.Card.binding,
    title: "ECDSA signature",
    summary: "The signature of FIPS 186-5, on P-256 with SHA-256. Not post-quantum.",
  },
  ECDSA,
);
