// The plain-TypeScript rows, which stand where the code-based paper has Java.
import type { Scheme } from "../shared/definition.js";
import { noModule } from "../shared/script/role.js";
import { CODE_IDENTIFICATIONS } from "./definition.js";
import type { PlainProtocol } from "./plain/roles.js";

const TWINNED: PlainProtocol[] = ["stern", "veron", "cve"];

const OWN_PARTS = {
  "Key Generation": "Expands a 32-byte seed into the matrix and a secret of weight w, and computes y.",
  "Key Import": "Expands the matrix from the public key's seed.",
  Commitment: "Draws a permutation and a mask, and hashes the slots.",
};

function plainTwin(protocol: PlainProtocol): Scheme {
  const original = CODE_IDENTIFICATIONS.find(({ binding }) => binding.scheme === protocol);
  if (!original) throw new Error(`There is no scheme "${protocol}".`);
  const { binding, notes } = original;
  const name = `${protocol}-ts`;
  const twin: typeof original = {
    ...original,
    binding: { ...binding, scheme: name, files: () => noModule(name) },
    firmware: () => undefined,
    script: {
      implementation: (choice) => (binding.code(choice).primitives === "fsb" ? "TypeScript" : "TypeScript, js-sha3"),
      async load(choice) {
        const { loadRoles } = await import("./plain/roles.js");
        return loadRoles(protocol, binding.code(choice), String(binding.params(choice).label));
      },
    },
    title: `${original.title} in TypeScript`,
    summary: `${original.summary} It sends the same bytes as ${protocol}, from plain TypeScript.`,
    notes: { ...notes, parts: { ...notes.parts, ...OWN_PARTS } },
  };
  return twin;
}

export const PLAIN_TWINS = TWINNED.map(plainTwin);
