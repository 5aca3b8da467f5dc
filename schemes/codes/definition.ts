// The code-based schemes that Cayrel, Günther, Rother and Hoffmann measured (2011), and their signatures.
import { KEYGEN, signaturePhases } from "../shared/card-flows.js";
import type { Actor, Exemption, Phase, Scheme } from "../shared/definition.js";
import type { Code, CodeBinding } from "./binding.js";
import * as cveSig from "./entries/cve-sig.js";
import * as cve from "./entries/cve.js";
import * as sternSig from "./entries/stern-sig.js";
import * as stern from "./entries/stern.js";
import * as veronJkptSig from "./entries/veron-jkpt-sig.js";
import * as veronJkpt from "./entries/veron-jkpt.js";
import * as veronSig from "./entries/veron-sig.js";
import * as veron from "./entries/veron.js";
import { codeFirmware } from "./firmware.js";
import { identificationGuide, signatureGuide } from "./guide.js";
import { identificationNotes, signatureNotes } from "./notes.js";
import { CVE, STERN, VERON, VERON_JKPT, type Relation } from "./relations.js";
import type { MatrixOption } from "./sets.js";
import { codeFacts, codeStrength } from "./strength.js";

export interface CodeScheme extends Scheme<string, MatrixOption> {
  binding: CodeBinding;
}

/** A three-pass card has all of these steps but `blend`, and its reader all but `scale`. */
interface Identifying {
  card: Actor<cve.Card>;
  reader: Actor<cve.Reader>;
}

async function identify({ card, reader }: Identifying, { m, rounds }: Code): Promise<void> {
  let proof = await card.commit();
  for (let round = 0; round < rounds; round++) {
    // The reader's first step of a round checks the previous response.
    if (m > 1) proof = await card.blend(await reader.scale(proof));
    proof = await card.respond(await reader.challenge(proof)); // carries the next commitments
  }
  await reader.finish(proof);
}

function identificationPhases(code: Code): Phase<Identifying>[] {
  return [KEYGEN, { name: "identify", repeats: true, flow: (actors) => identify(actors, code) }];
}

function closedSlot(slotCount: number): Exemption {
  return {
    reason: "This round's challenge left the commitment closed.",
    applies(messages, index, field) {
      const b = messages.slice(index).find(({ name }) => name === "challenge")?.bytes[0];
      return b !== undefined && field === `C${slotCount - 1 - b}`;
    },
  };
}

function common(
  binding: CodeBinding,
  { usesGenerator }: Relation,
): Pick<CodeScheme, "binding" | "roles" | "quickestSet" | "strength" | "facts"> {
  return {
    binding,
    roles: ["card", "reader"],
    quickestSet: binding.sets.find((set) => set.startsWith("paper")) ?? binding.sets[0],
    strength: (choice) => codeStrength(binding.code(choice), binding.warning(choice)),
    facts(choice) {
      const code = binding.code(choice);
      return codeFacts(code, usesGenerator ? code.n : code.n / 2);
    },
  };
}

function identification(binding: CodeBinding, relation: Relation): CodeScheme {
  return {
    ...common(binding, relation),
    family: "identification",
    title: relation.title,
    summary: `A card proves that it knows ${relation.knows}. Post-quantum.`,
    inputs: [],
    traits: () => ({
      assumption: relation.assumption,
      postQuantum: true,
      zeroKnowledge: relation.isZeroKnowledge ? "yes" : "no",
    }),
    phases: (choice) => identificationPhases(binding.code(choice)),
    exemptions: [closedSlot(Object.keys(relation.slots).length)],
    firmware: (choice) => codeFirmware(binding.base, binding.code(choice).n),
    notes: identificationNotes(relation),
    guide: identificationGuide(relation.openings),
  };
}

function signature(binding: CodeBinding, relation: Relation): CodeScheme {
  return {
    ...common(binding, relation),
    family: "signature",
    title: `${relation.title} signature`,
    summary: `The identification of ${relation.title}, with a hash of the message in place of the reader. Post-quantum.`,
    inputs: ["message"],
    traits: () => ({ assumption: relation.assumption, postQuantum: true, zeroKnowledge: null }),
    phases: signaturePhases,
    notes: signatureNotes(relation),
    guide: signatureGuide(relation.openings),
  };
}

export const CODE_IDENTIFICATIONS = [
  identification(stern.Card.binding, STERN),
  identification(veron.Card.binding, VERON),
  identification(veronJkpt.Card.binding, VERON_JKPT),
  identification(cve.Card.binding, CVE),
];

export const CODE_SIGNATURES = [
  signature(sternSig.Card.binding, STERN),
  signature(veronSig.Card.binding, VERON),
  signature(veronJkptSig.Card.binding, VERON_JKPT),
  signature(cveSig.Card.binding, CVE),
];
