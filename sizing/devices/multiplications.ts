// Counts a TPM's point multiplications from a run, in which its module tallies the products of the curve's field.
import { median } from "simple-statistics";
import type { OperationCount } from "../../wasm/bindings/probes.js";

export const POINT_MULTIPLICATION = "point-multiplication";

const ON_THE_CURVE = ["Field product", "Field square"];

/** Only the extension fields of a pairing leave products unreduced. */
const IN_A_PAIRING = "Field product, not reduced";

/** A role tallied these operations in so many steps or runs. */
export interface Tallied {
  operations: OperationCount[];
  times: number;
}

function productsEach({ operations, times }: Tallied): number {
  const products = operations.filter(({ name }) => ON_THE_CURVE.includes(name));
  return products.reduce((total, { count }) => total + count, 0) / times;
}

/** A host now and then asks its TPM to prove again, which would sway the mean of a few runs. */
function typicalProducts(tallies: Tallied[]): number {
  const products = tallies.filter(({ times }) => times > 0).map(productsEach);
  return products.length > 0 ? median(products) : 0;
}

/**
 * Each step of a TPM's set-up computes its public key, which is one multiplication. That takes constant time, and so
 * is the unit. Square roots and subgroup checks count for the products that they take. The result is null if the TPM
 * has no curve, or also computes pairings.
 */
export function countMultiplications(setUpSteps: Tallied[], runs: Tallied[]): number | null {
  const hasPairings = [...setUpSteps, ...runs].some(({ operations }) =>
    operations.some(({ name }) => name === IN_A_PAIRING),
  );
  const unit = typicalProducts(setUpSteps);
  return unit > 0 && !hasPairings ? Math.round(typicalProducts(runs) / unit) : null;
}
