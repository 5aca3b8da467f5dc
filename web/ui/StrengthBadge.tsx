import type { JSX } from "react";
import { formatStrength } from "../../schemes/catalog/describe.js";
import type { Strength } from "../../schemes/shared/definition.js";

export function StrengthBadge({ strength }: { strength: Strength | null }): JSX.Element | null {
  return strength && <span className={`badge ${strength.level}`}>{formatStrength(strength)}</span>;
}
