import type { JSX } from "react";
import { formatStrength } from "../../bench/format.js";
import type { Strength } from "../../schemes/definition.js";

export function StrengthBadge({ strength }: { strength: Strength | null }): JSX.Element | null {
  return strength && <span className={`badge ${strength.level}`}>{formatStrength(strength)}</span>;
}
