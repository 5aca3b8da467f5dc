import type { JSX } from "react";
import { formatStrength } from "../../schemes/catalog/describe.js";
import type { Strength } from "../../schemes/shared/definition.js";

interface StrengthBadgeProps {
  strength: Strength | null;
  /** A signature with too few rounds can be forged, whatever its key. */
  isForgeable?: boolean | undefined;
}

export function StrengthBadge({ strength, isForgeable }: StrengthBadgeProps): JSX.Element | null {
  if (!strength) return null;
  return (
    <span className={`badge ${isForgeable ? "broken" : strength.level}`}>
      {formatStrength(strength)}
      {isForgeable && ", forgeable"}
    </span>
  );
}
