// The code-based schemes that Cayrel, Günther, Rother and Hoffmann measured (2011), and their signatures.
import { noModule } from "../../wasm/bindings/binding.js";
import { KEYGEN, signaturePhases } from "../shared/card-flows.js";
import type { Actor, Exemption, Images, Phase, Scheme } from "../shared/definition.js";
import * as cveSig from "./entries/cve-sig.js";
import * as cve from "./entries/cve.js";
import * as sternSig from "./entries/stern-sig.js";
import * as stern from "./entries/stern.js";
import * as veronJkptSig from "./entries/veron-jkpt-sig.js";
import * as veronJkpt from "./entries/veron-jkpt.js";
import * as veronSig from "./entries/veron-sig.js";
import * as veron from "./entries/veron.js";
import { identificationGuide, signatureGuide } from "./guide.js";
import * as codeNotes from "./notes.js";
import type { PlainProtocol } from "./plain/roles.js";
import { MATRIX_OPTIONS, type Code, type CodeBinding } from "./roles.js";
import type { CodeOption } from "./sets.js";
import { codeFacts, codeStrength } from "./strength.js";

interface CodeScheme extends Scheme<string, CodeOption> {
  binding: CodeBinding;
}

/** A three-pass card has all of these steps but `blend`, and its reader all but `scale`. */
interface Identifying {
  card: Actor<cve.Card>;
  reader: Actor<cve.Reader>;
}

function identify({ m, rounds, isParallel }: Code): Phase<Identifying> {
  async function flow({ card, reader }: Identifying): Promise<void> {
    let proof = await card.commit();
    for (let left = isParallel ? 1 : rounds; left > 0; left--) {
      // The reader's first step of a round checks the previous response.
      if (m > 1) proof = await card.blend(await reader.scale(proof));
      proof = await card.respond(await reader.challenge(proof)); // carries the next commitments
    }
    await reader.finish(proof);
  }
  return { name: "identify", repeats: true, flow };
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

/** An AVR image is named after the longest code that it has room for. The Cortex-M0+ has room for the last of these. */
const IMAGE_LENGTHS = { binary: [768, 1280], overField: [144, 256] };

function imagesFor(scheme: string, { n, m, purpose, isParallel }: Code): Images {
  const room = IMAGE_LENGTHS[m > 1 ? "overField" : "binary"].find((longest) => n <= longest);
  if (room === undefined) return {};
  // The AVR lacks the memory for all rounds at once.
  if (purpose === "sign") return { "cortex-m0": scheme };
  return isParallel ? { "cortex-m0": `${scheme}-parallel` } : { avr: `${scheme}-${room}`, "cortex-m0": scheme };
}

function common(
  binding: CodeBinding,
  { usesGenerator }: codeNotes.Relation,
): Pick<CodeScheme, "binding" | "roles" | "quickestSet" | "strength" | "facts" | "images"> {
  return {
    binding,
    roles: ["card", "reader"],
    quickestSet: binding.sets.find((set) => set.startsWith("paper")) ?? binding.sets[0],
    strength: (choice) => codeStrength(binding.code(choice), binding.warning(choice)),
    facts: (choice) => codeFacts(binding.code(choice), usesGenerator),
    images: (choice) => imagesFor(binding.scheme, binding.code(choice)),
  };
}

function identification(binding: CodeBinding, relation: codeNotes.Relation): CodeScheme {
  return {
    ...common(binding, relation),
    family: "identification",
    title: relation.title,
    summary: `A card proves that it knows ${relation.knows}. Post-quantum.`,
    inputs: [],
    traits: (choice) => ({
      assumption: relation.assumption,
      postQuantum: true,
      zeroKnowledge: !relation.isZeroKnowledge ? "no" : binding.code(choice).isParallel ? "honest-verifier" : "yes",
    }),
    phases: (choice) => [KEYGEN, identify(binding.code(choice))],
    exemptions: [closedSlot(Object.keys(relation.slots).length)],
    notes: codeNotes.identificationNotes(relation),
    guide: identificationGuide(relation.openings),
  };
}

function signature(binding: CodeBinding, relation: codeNotes.Relation): CodeScheme {
  return {
    ...common(binding, relation),
    family: "signature",
    title: `${relation.title} signature`,
    summary: `The identification of ${relation.title}, with a hash of the message in place of the reader. Post-quantum.`,
    inputs: ["message"],
    traits: () => ({
      assumption: relation.assumption,
      postQuantum: true,
      zeroKnowledge: null,
    }),
    phases: signaturePhases,
    notes: codeNotes.signatureNotes(relation),
    guide: signatureGuide(relation.openings),
  };
}

/** A twin in plain TypeScript stands where the paper has Java. */
function plainTwin(original: CodeScheme): CodeScheme {
  const { binding, notes } = original;
  const protocol = binding.scheme as PlainProtocol;
  const name = `${protocol}-ts`;
  return {
    ...original,
    binding: {
      ...binding,
      scheme: name,
      optionGroups: [MATRIX_OPTIONS],
      files: () => noModule(name),
      isConstantTime: () => false,
    },
    script: {
      implementation: (choice) => (binding.code(choice).primitives === "fsb" ? "TypeScript" : "TypeScript, js-sha3"),
      async load(choice) {
        const { loadRoles } = await import("./plain/roles.js");
        return loadRoles(protocol, binding.code(choice), String(binding.params(choice).label));
      },
    },
    title: `${original.title} in TypeScript`,
    summary: `${original.summary} It sends the same bytes as ${protocol}, from plain TypeScript.`,
    notes: { ...notes, parts: { ...notes.parts, ...codeNotes.PLAIN_PARTS } },
  };
}

export const CODE_IDENTIFICATIONS = [
  identification(stern.Card.binding, codeNotes.STERN),
  identification(veron.Card.binding, codeNotes.VERON),
  identification(veronJkpt.Card.binding, codeNotes.VERON_JKPT),
  identification(cve.Card.binding, codeNotes.CVE),
];

export const CODE_SIGNATURES = [
  signature(sternSig.Card.binding, codeNotes.STERN),
  signature(veronSig.Card.binding, codeNotes.VERON),
  signature(veronJkptSig.Card.binding, codeNotes.VERON_JKPT),
  signature(cveSig.Card.binding, codeNotes.CVE),
];

const TWINNED: string[] = ["stern", "veron", "cve"] satisfies PlainProtocol[];

export const PLAIN_TWINS = CODE_IDENTIFICATIONS.filter(({ binding }) => TWINNED.includes(binding.scheme)).map(
  plainTwin,
);
