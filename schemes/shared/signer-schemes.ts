// A signature that exists elsewhere is two schemes here: one signs files, and in the other a card signs a reader's nonce.
import { KEYGEN, signaturePhases } from "./card-flows.js";
import type { NonceReader, NonceSigningCard } from "./card-roles.js";
import type { Actor, Phase, Scheme, Traits } from "./definition.js";
import type { Guide } from "./guide.js";
import { COMMON_CHECKS, type Notes } from "./notes.js";
import type { RatedBinding } from "./sets.js";

/** What a signature's notes must say of its own steps, messages and checks. */
export interface SignerNotes {
  keyGeneration: string;
  keyImport: string;
  signing: string;
  verification: string;
  publicKey: Record<string, string>;
  signature: Record<string, string>;
  checks: Record<string, string>;
}

export interface SignerDescription extends Omit<Traits, "zeroKnowledge" | "constantTime"> {
  notes: SignerNotes;
  guide: Guide;
  facts: NonNullable<Scheme["facts"]>;
}

type Naming = Pick<Scheme, "title" | "summary"> & { binding: RatedBinding<string, never> };

function notesOf(own: SignerNotes, parts: Notes["parts"], messages: Notes["messages"]): Notes {
  return {
    parts: {
      "Key Generation": own.keyGeneration,
      "Key Export": "Computes the public key again.",
      "Key Import": own.keyImport,
      Verification: own.verification,
      ...parts,
    },
    messages: {
      "public-key": { about: "All that the reader needs to check the card's signatures.", fields: own.publicKey },
      ...messages,
    },
    checks: { ...COMMON_CHECKS, ...own.checks },
  };
}

function common(
  naming: Naming,
  { guide, facts }: SignerDescription,
): Naming & Pick<Scheme, "roles" | "guide" | "facts" | "strength" | "images"> {
  return {
    ...naming,
    roles: ["card", "reader"],
    guide,
    facts,
    strength: naming.binding.strength,
    images: ({ set }) => ({ "cortex-m0": `${naming.binding.scheme}-${set}` }),
  };
}

const IDENTIFY: Phase<{ card: Actor<NonceSigningCard>; reader: Actor<NonceReader> }> = {
  name: "identify",
  repeats: true,
  async flow({ card, reader }) {
    await reader.finish(await card.respond(await reader.challenge()));
  },
};

export function nonceSigning(naming: Naming, description: SignerDescription): Scheme {
  const { assumption, postQuantum, notes } = description;
  const messages = {
    nonce: { about: "It is fresh, so no recorded answer fits it.", fields: { nonce: "32 random bytes." } },
    signature: {
      about:
        "Unlike a zero-knowledge proof, it shows anyone later that this card answered this nonce. The card signs any 32 bytes, so its key must serve nothing else.",
      fields: notes.signature,
    },
  };
  return {
    ...common(naming, description),
    family: "identification",
    inputs: [],
    traits: () => ({ assumption, postQuantum, zeroKnowledge: "no" }),
    phases: () => [KEYGEN, IDENTIFY],
    notes: notesOf(notes, { Challenge: "Draws the nonce.", Response: notes.signing }, messages),
  };
}

export function messageSigning(naming: Naming, description: SignerDescription): Scheme {
  const { assumption, postQuantum, notes } = description;
  const parts = { "Message Hash": "Hashes the message, in pieces of any size.", Signing: notes.signing };
  const signature = { about: "Anyone who has the public key can check it, at any time.", fields: notes.signature };
  return {
    ...common(naming, description),
    family: "signature",
    inputs: ["message"],
    traits: () => ({ assumption, postQuantum, zeroKnowledge: null }),
    phases: signaturePhases,
    notes: notesOf(notes, parts, { signature }),
  };
}
