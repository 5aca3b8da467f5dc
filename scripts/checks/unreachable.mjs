/** No input can make these checks fail. @type {import("./verdict.mjs").Excuse[]} */
export const UNREACHABLE = [
  {
    name: "subgroup",
    modules: /^schnorr-/,
    reason: "It is in the reader of G2, which comes with that of G1. Schnorr's messages hold no point of G2.",
  },
  {
    name: "length",
    modules: /^integers$/,
    reason:
      "It is in the reader of messages that every module is compiled with. These steps take numbers of any length.",
  },
];
