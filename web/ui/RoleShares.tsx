import type { CSSProperties, JSX } from "react";
import { colourClass, roleName } from "./labels.js";

interface RoleShare {
  role: string;
  /** The role's position in its scheme gives its colour. */
  lane: number;
  /** This style sizes the role's piece of the bar. */
  style: CSSProperties;
  text: string;
}

export function RoleShares({ shares }: { shares: RoleShare[] }): JSX.Element {
  return (
    <>
      <div className="bar" aria-hidden="true">
        {shares.map(({ role, lane, style }) => (
          <span key={role} className={colourClass(lane)} style={style} />
        ))}
      </div>
      <ul className="legend">
        {shares.map(({ role, lane, text }) => (
          <li key={role} className={colourClass(lane)}>
            {roleName(role)} {text}
          </li>
        ))}
      </ul>
    </>
  );
}
