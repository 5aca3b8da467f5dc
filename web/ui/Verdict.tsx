import type { JSX, ReactNode } from "react";
import { Icon } from "./Icon.js";

interface VerdictProps {
  accepted: boolean;
  /** Whether it is bad news, as a refusal is unless a forgery was refused. */
  isAlarming?: boolean;
  title: string;
  /** They go on from the title's sentence. */
  children: ReactNode;
}

/** What a role decided. */
export function Verdict({ accepted, isAlarming = !accepted, title, children }: VerdictProps): JSX.Element {
  const sign = isAlarming ? "warning" : "tick";
  return (
    <div className={`verdict ${isAlarming ? "rejected" : "accepted"}`}>
      <Icon name={accepted ? sign : "close"} />
      <div>
        <strong>{title}</strong> {children}
      </div>
    </div>
  );
}
