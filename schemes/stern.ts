import { Card } from "../wasm/bindings/schemes/stern.js";
import type { BinaryCode, MatrixOption } from "../wasm/bindings/three-pass.js";
import type { Scheme } from "./definition.js";
import { closedSlot, threePassNotes, threePassPhases, threePassStrength } from "./three-pass.js";

const { binding } = Card;

export const stern: Scheme<BinaryCode, MatrixOption> = {
  binding,
  family: "identification",
  title: "Stern",
  summary: "A card proves that it knows a light solution of a linear system, over many short rounds. Post-quantum.",
  roles: ["card", "reader"],
  inputs: [],
  quickestSet: "paper-768",
  phases: threePassPhases,
  strength: (choice) => threePassStrength(choice, binding.warning(choice)),
  exemptions: [closedSlot],
  notes: threePassNotes({
    target: "The syndrome Hs of the secret s.",
    slots: {
      C0: "Commits to the permutation σ and to Hu, where u = σ⁻¹(v).",
      C1: "Commits to the random mask v.",
      C2: "Commits to v + σ(s), the masked and shuffled secret.",
    },
    challenge: "0 asks for σ and v, 1 for σ and u + s, and 2 for v and σ(s).",
    replies: {
      z: "u + s: the secret under a mask that stays hidden.",
      t: "σ(s): the secret in an order that stays hidden. It shows only the weight.",
    },
  }),
};
