// The code-based schemes that Cayrel, Günther, Rother and Hoffmann measured (2011), and their signatures.
import type { CodeBinding } from "../../wasm/bindings/codes/binding.js";
import type { MatrixOption } from "../../wasm/bindings/codes/sets.js";
import * as cveSig from "../../wasm/bindings/schemes/cve-sig.js";
import * as cve from "../../wasm/bindings/schemes/cve.js";
import * as sternSig from "../../wasm/bindings/schemes/stern-sig.js";
import * as stern from "../../wasm/bindings/schemes/stern.js";
import * as veronJkptSig from "../../wasm/bindings/schemes/veron-jkpt-sig.js";
import * as veronJkpt from "../../wasm/bindings/schemes/veron-jkpt.js";
import * as veronSig from "../../wasm/bindings/schemes/veron-sig.js";
import * as veron from "../../wasm/bindings/schemes/veron.js";
import type { Exemption, Scheme } from "../definition.js";
import { identificationGuide, signatureGuide } from "../guides/codes.js";
import { identificationPhases, signaturePhases } from "./flows.js";
import { identificationNotes, signatureNotes } from "./notes.js";
import { CVE, STERN, VERON, VERON_JKPT, type Relation } from "./relations.js";
import { codeFacts, codeStrength } from "./strength.js";

export interface CodeScheme extends Scheme<string, MatrixOption> {
  binding: CodeBinding;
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
    phases: ({ settings }) => signaturePhases(settings?.messageSize),
    exemptions: [],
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
