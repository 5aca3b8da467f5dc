// Sentences for the names that belong to the core's shared layers.

export const COMMON_CHECKS = {
  length: "The message has exactly the expected length.",
  "pinned-key": "The public key is the one that this role already trusts.",
};

export const CURVE_CHECKS = {
  "scalar-range": "A scalar is below the group order q.",
  "not-identity": "A point is not the identity, which would satisfy every equation.",
  "point-prefix": "A compressed point starts with 02 or 03.",
  "coordinate-range": "A coordinate is below the prime p.",
  "on-curve": "A point satisfies the curve's equation.",
  subgroup: "A point of the twist lies in G2.",
};
