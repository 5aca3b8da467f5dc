import type { JSX } from "react";
import { formatStrength } from "../../bench/format.js";
import type { Target } from "../../schemes/targets.js";

export function StrengthBadge({ target: { scheme, choice } }: { target: Target }): JSX.Element | null {
  const strength = scheme.strength(choice);
  return strength && <span className={`badge ${strength.level}`}>{formatStrength(strength)}</span>;
}
