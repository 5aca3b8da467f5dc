import { checked, SENTENCES, type Guide } from "../shared/guide.js";

export const schnorrGuide: Guide = {
  roles: {
    card: {
      about: "It alone holds the secret x.",
      neverSees: SENTENCES.earlyChallenge,
      values: { x: "The secret key.", r: "The one-time mask. Two responses under one r give x away." },
    },
    reader: {
      about: SENTENCES.holdsPublicKey,
      neverSees: "x and r. The response s is uniform whatever x is.",
      values: {},
    },
  },
  secrets: { card: ["x", "r"] },
  equations: checked("response", "reader", { equation: "[s]P_1 = R + [c]X" }),
};
